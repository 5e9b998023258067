#include "query/cli/inputs.hpp"

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

std::string place_in(const std::string& input, std::uint64_t line) {
    return line == 0 ? input : formatted("{}:{}", input, line);
}

Worker hire(Session& session, const std::string& input, const Task& task) {
    const Settings& settings = session.settings();
    const auto desk = std::make_shared<Desk>(
        Desk{session, input, Report(settings.format, input, settings.name_files, task.distance_key)});
    return [desk, &task](const Batch& batch, const AwaitTurn& await_turn) {
        desk->out.await_turn = await_turn;
        try {
            task.work(batch, *desk);
        } catch (const Error&) {
            desk->out.flush();  // What was answered so far stands.
            throw;
        }
        desk->out.flush();
    };
}

void work_through_file(Session& session, const std::string& path, bool after_failure, const Task& task) {
    const Settings& settings = session.settings();
    const std::string input = name_of(path);
    FileSource source = open_source(path);
    if (after_failure && task.by_order) {
        throw Error("after a file that could not be read, the answers cannot be matched to the puzzles");
    }
    const Job job{settings.reading, session.tables(), settings.threads, task.needs_boards,
                  [&] { return hire(session, input, task); }};
    read_input(source, job, [&](const Remark& remark) {
        const std::string message = formatted("{}: {}", place_in(input, remark.line), remark.message);
        if (remark.is_fault) return session.complain(Status::BadInput, message);
        session.remark(message);
    });
}

/// Was a puzzle typed where files go, in one word or in many?
bool is_puzzle(const std::string& path, const std::vector<std::string>& paths, const Spelling& spelling) {
    std::string words;
    for (const std::string& word : std::span(paths).first(std::min<std::size_t>(paths.size(), 64))) {
        words += word + " ";
    }
    return shape_of(read_cells(path, spelling), spelling) ||
           (&path == paths.data() && shape_of(read_cells(words, spelling), spelling));
}

}  // namespace

void refuse_own_output(const std::string& path) {
    if (File::standard_output().is_same_as(path))
        throw FileError(name_of(path), "this input file is also the output");
}

FileSource open_source(const std::string& path) {
    refuse_own_output(path);
    return FileSource(path == "-" ? File::standard_input() : File(path));
}

std::string excuse_for(const TimedOut& error) {
    return formatted(
        "{}{}", error.what(),
        error.at_most() ? "; `solve --quick` gives a short solution, and --timeout more time" : "");
}

std::string Desk::place(std::uint64_t line) const { return place_in(input, line); }

void Desk::complain(std::uint64_t line, std::string_view message) {
    out.await_turn();
    const bool shown = session.shows(Status::BadInput);
    if (shown) out.flush();  // So that on a terminal it appears after the answers before it.
    session.complain(Status::BadInput, shown ? formatted("{}: {}", place(line), message) : "");
}

void Desk::note(std::uint64_t puzzles, bool any_solvable) {
    out.await_turn();
    session.note(puzzles, any_solvable);
}

void work_through_inputs(Session& session, const Task& task) {
    const Settings& settings = session.settings();
    session.out().flush();
    if (!settings.puzzles.empty()) {
        Batch batch;
        for (const Puzzle& puzzle : read_arguments(settings.puzzles, settings.reading)) {
            batch.add(puzzle, settings.reading.graded);
        }
        hire(session, "argument", task)(batch, [] {});
    }
    for_each_file(session, [&](const std::string& path, bool after_failure) {
        work_through_file(session, path, after_failure, task);
    });
}

void for_each_file(Session& session, const std::function<void(const std::string&, bool)>& read) {
    const Settings& settings = session.settings();
    bool failed = false;
    for (const std::string& path : settings.files) {
        try {
            read(path, failed);
        } catch (const FileError& error) {
            failed = true;
            const bool puzzle =
                error.error_number() == ENOENT && is_puzzle(path, settings.files, settings.reading.spelling);
            session.complain(
                Status::Failure,
                formatted("{}{}", error.what(),
                          puzzle ? "; to give a puzzle, pass -p, with the puzzle in quotes" : ""));
        } catch (const NoSuchColumn& error) {
            failed = true;
            session.complain(Status::Failure, formatted("{}: {}", name_of(path), error.what()));
        } catch (const NotText& error) {
            session.complain(Status::BadInput, formatted("{}: {}", name_of(path), error.what()));
        }
    }
}

}  // namespace tilebase::detail
