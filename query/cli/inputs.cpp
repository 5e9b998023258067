#include "query/cli/inputs.hpp"

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

void read_file(Session& session, const std::string& path, const std::function<void(Input&)>& use) {
    FileSource source = open_source(session, path);
    Lines lines(source);
    const auto reader = open_reader(lines, session.settings().reading);
    if (!reader) return;
    Input input(session, name_of(path), *reader, &lines);
    use(input);
    if (!input.has_records()) {
        session.complain(Status::BadInput, input.name() + ": there is no puzzle in this text");
    }
}

}  // namespace

std::string Input::place(std::uint64_t line) const { return line == 0 ? name_ : concat(name_, ":", line); }

void Input::tell(const Record& record) {
    const std::string message = concat(place(record.message_line), ": ", record.message);
    if (record.kind != Record::Kind::Hint) {
        session_.complain(Status::BadInput, message);
    } else {
        session_.hint(message);
    }
}

FileSource open_source(Session& session, const std::string& path) {
    session.out().flush();  // Opening a named pipe waits too.
    return {path == "-" ? File::standard_input() : File(path), [&session] { session.out().flush(); }};
}

void for_each_input(Session& session, const std::function<void(Input&)>& use) {
    const Settings& settings = session.settings();
    if (!settings.puzzles.empty()) {
        const auto reader = open_reader(settings.puzzles, settings.reading);
        Input input(session, "argument", *reader, nullptr);
        use(input);
    }
    for (const std::string& path : settings.files) {
        try {
            read_file(session, path, use);
        } catch (const FileError& error) {
            const bool board = error.error_number() == ENOENT && shape_of(read_cells(path, {}), {});
            session.complain(Status::Failure,
                             concat(error.what(), board ? "; to give a puzzle, pass -p" : ""));
        } catch (const NoSuchColumn& error) {
            session.complain(Status::Failure, concat(name_of(path), ": ", error.what()));
        } catch (const NotText& error) {
            session.complain(Status::BadInput, concat(name_of(path), ": ", error.what()));
        }
    }
}

}  // namespace tilebase::detail
