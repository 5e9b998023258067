// tilebase sample: distinct puzzles, uniformly at random.
#include "query/cli/session.hpp"

namespace tilebase::detail {

void run_sample(Session& session) {
    const Format format = session.settings().format;
    const Board goal = session.goal();
    Output& out = session.out();
    PuzzleColumns fields(format);
    bool headed = format != Format::Csv;
    const auto head = [&] {  // Not before it is known that there are enough.
        if (!std::exchange(headed, true)) out.write("puzzle,goal,distance\n");
    };
    session.tables().sample(goal, session.settings().selection, [&](const Board& board) {
        head();
        char* row = out.room(PuzzleColumns::room + 3);
        if (format == Format::Text) return out.commit(write_text(write_board(row, board), "\n"));
        const auto distance =
            static_cast<Distance>(session.tables().distance(board, goal).value_or(unsolvable));
        row = fields.write(write_text(row, format == Format::Jsonl ? "{" : ""), board, goal, distance);
        out.commit(write_text(row, format == Format::Jsonl ? "}\n" : "\n"));
    });
    head();
}

}  // namespace tilebase::detail
