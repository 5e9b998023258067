// tilebase sample: distinct puzzles, uniformly at random.
#include "query/cli/session.hpp"

namespace tilebase::detail {

void run_sample(Session& session) {
    const Settings& settings = session.settings();
    const Format format = settings.format;
    const Shape shape = settings.reading.spelling.expected();
    Output& out = session.out();
    PuzzleColumns fields(format);
    bool headed = format != Format::Csv;
    const auto head = [&] {  // Not before it is known that there are enough.
        if (!std::exchange(headed, true)) out.write("puzzle,goal,distance\n");
    };
    if (!shape.supported()) {
        const LargeBoard goal = large_goal(settings.reading.goal, shape);
        const Selection& selection = settings.selection;
        const Tablebase patient =
            session.tables().with({settings.threads, std::chrono::duration<double>::max()});
        session.tables().sample(goal, selection, [&](const LargeBoard& board) {
            head();
            if (format == Format::Text) return out.write(board.to_string() + "\n");
            int distance = selection.unsolvable ? unsolvable : distance_not_known;
            if (selection.most_depth != Selection().most_depth) {
                distance = patient.distance(board, goal).value();
            }
            const std::string row = fields.text(board, goal, distance);
            out.write(format == Format::Jsonl ? "{" + row + "}\n" : row + "\n");
        });
        return head();
    }
    const Board goal = session.goal();
    session.tables().sample(goal, settings.selection, [&](const Board& board) {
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
