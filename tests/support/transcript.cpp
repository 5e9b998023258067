#include "tests/support/transcript.hpp"

#include "core/text.hpp"
#include "query/solve/batch.hpp"
#include "query/solve/catalog.hpp"

namespace tilebase::detail {
namespace {

class CutSource final : public Source {
public:
    CutSource(std::string_view bytes, const std::function<std::size_t()>& next_cut)
        : bytes_(bytes), next_cut_(next_cut) {}

    std::size_t read(std::span<char> into) override {
        const std::size_t size = bytes_.copy(into.data(), std::min(into.size(), next_cut_()));
        bytes_.remove_prefix(size);
        return size;
    }

private:
    std::string_view bytes_;
    const std::function<std::size_t()>& next_cut_;
};

class Scribe final : public Sink {
public:
    explicit Scribe(Transcript& transcript) : transcript_(transcript) {}

    void note(std::uint64_t line, const Board& board, const Board& goal, Distance distance) const {
        transcript_.text +=
            formatted("{}: {} to {} = {}\n", line, to_string(board), to_string(goal), to_int(distance));
        transcript_.boards.push_back(board);
    }

    void render(const Run& run, TextBuffer& /*text*/) override {
        for (std::size_t i = 0; i < run.answers.size(); ++i) {
            note(run.line_of(i), run.board(i), run.kernel.lookup().goal(), run.answers[i]);
        }
        transcript_.by_kernel += run.answers.size();
    }
    void write(std::string_view /*text*/) override {}

private:
    Transcript& transcript_;
};

void read_all(Lines& lines, Reader& reader, Route route, Transcript& transcript) {
    static const Catalog catalog;
    Scribe scribe(transcript);
    Batch batch(scribe, 1, route == Route::Simd);
    for (Record record; batch.mark(lines), reader.next(record);) {
        if (record.kind != Record::Kind::Puzzle) {
            transcript.text += formatted("{}: fault {} at {}: {}\n", record.line,
                                         static_cast<int>(record.kind), record.message_line, record.message);
            continue;
        }
        const Board goal = record.goal.value_or(catalog.default_goal(record.board.shape()));
        if (goal.shape().cells() > small_cells) {
            scribe.note(record.line, record.board, goal, Distance::Unsolvable);
            continue;
        }
        const Lookup lookup = catalog.lookup(goal);
        scribe.note(record.line, record.board, goal, lookup.distance(record.board));
        if (route != Route::Plain) reader.repeated(batch.follow(lines, record, lookup));
    }
}

}  // namespace

Transcript transcribe(std::string_view input, const ReadOptions& options, Route route,
                      const std::function<std::size_t()>& next_cut) {
    Transcript transcript;
    CutSource source(input, next_cut);
    Lines lines(source);
    try {
        if (const auto reader = open_reader(lines, options)) read_all(lines, *reader, route, transcript);
    } catch (const NotText& error) {
        transcript.text += error.what();
    } catch (const NoSuchColumn& error) {
        transcript.text += error.what();
    }
    return transcript;
}

}  // namespace tilebase::detail
