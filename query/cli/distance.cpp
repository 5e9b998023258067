// tilebase: the fewest moves for each puzzle.
#include "query/batch/answer_text.hpp"
#include "query/cli/answerer.hpp"

namespace tilebase::detail {
namespace {

class Distances final : public Answerer {
public:
    explicit Distances(Session& session) : Answerer(session, false, session.settings().threads) {}

    void render(const Run& run, TextBuffer& text) override {
        note(run.answers);
        const std::string_view prefix = report().prefix();
        if (settings().format != Format::Text) {
            for (std::size_t i = 0; i < run.answers.size(); ++i) {
                char* const row = text.room(report().room());
                text.commit(
                    write_row(row, run.line_of(i), run.board(i), run.kernel.lookup(), run.answers[i]));
            }
        } else if (prefix.empty()) {
            text.commit(run.kernel.write(text.room(run.answers.size() * answer_text_size), run.answers));
        } else {
            char* end = text.room(run.answers.size() * (prefix.size() + answer_text_size));
            for (const Distance distance : run.answers) end = write_answer(write_text(end, prefix), distance);
            text.commit(end);
        }
    }

private:
    Distance answer(std::uint64_t line, const Board& board, const Lookup& lookup) override {
        const Distance distance = lookup.distance(board);
        out().commit(write_row(out().room(report().room()), line, board, lookup, distance));
        return distance;
    }

    char* write_row(char* row, std::uint64_t line, const Board& board, const Lookup& lookup,
                    Distance distance) const {
        row = report().write_start(row, line, board, lookup.goal(), distance);
        return settings().format == Format::Text ? write_answer(row, distance) : report().write_end(row);
    }
};

}  // namespace

void run_distance(Session& session) { Distances(session).answer_all(); }

}  // namespace tilebase::detail
