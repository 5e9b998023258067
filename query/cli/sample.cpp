// tilebase sample: distinct puzzles, uniformly at random.
#include <map>

#include "core/text.hpp"
#include "query/cli/session.hpp"

namespace tilebase::detail {
namespace {

/// Says at which depths fewer were drawn than were asked for.
void tell_of_shortfalls(Session& session, std::map<int, std::uint64_t> drawn) {
    const Selection& selection = session.settings().selection;
    if (!selection.per_depth || !selection.count) return;
    const int deepest = drawn.empty() ? selection.least_depth - 1 : drawn.rbegin()->first;
    std::string short_of;
    const auto add = [&](const std::string& text) { short_of += (short_of.empty() ? "" : ", ") + text; };
    for (int depth = selection.least_depth; depth <= deepest; ++depth) {
        if (drawn[depth] < *selection.count) add(formatted("{} at depth {}", drawn[depth], depth));
    }
    if (deepest<selection.most_depth&& * selection.count> 0) {
        add(formatted("none from depth {} on", deepest + 1));
    }
    if (short_of.empty()) return;
    session.out().flush();
    session.remark(formatted("fewer than {} could be drawn: {}", *selection.count, short_of));
}

}  // namespace

void run_sample(Session& session) {
    const Settings& settings = session.settings();
    const Selection& selection = settings.selection;
    const Format format = settings.format;
    const Shape shape = settings.reading.spelling.expected();
    Output& out = session.out();
    PuzzleColumns fields(format);
    bool headed = format != Format::Csv;
    const auto head = [&] {  // Not before it is known that there are enough.
        if (!std::exchange(headed, true)) out.write("puzzle,goal,distance\n");
    };
    std::map<int, std::uint64_t> drawn;  // By depth.
    const auto distance_of = [&](const Tablebase& tables, const auto& board, const auto& goal) -> int {
        if (format == Format::Text && !selection.per_depth) return distance_not_known;
        const int distance = tables.distance(board, goal).value_or(unsolvable);
        if (selection.per_depth) ++drawn[distance];
        return distance;
    };
    if (shape.supported()) {
        const Board goal = session.goal();
        session.tables().sample(goal, selection, [&](const Board& board) {
            head();
            const auto distance = static_cast<Distance>(distance_of(session.tables(), board, goal));
            char* row = out.room(PuzzleColumns::room + 3);
            if (format == Format::Text) return out.commit(write_text(write_board(row, board), "\n"));
            row = fields.write(write_text(row, format == Format::Jsonl ? "{" : ""), board, goal, distance);
            out.commit(write_text(row, format == Format::Jsonl ? "}\n" : "\n"));
        });
    } else {
        const LargeBoard goal = large_goal(settings.reading.goal, shape);
        const Tablebase patient =
            session.tables().with({settings.threads, std::chrono::duration<double>::max()});
        const bool in_reach = selection.unsolvable || selection.most_depth != Selection().most_depth;
        session.tables().sample(goal, selection, [&](const LargeBoard& board) {
            head();
            const int distance = in_reach ? distance_of(patient, board, goal) : distance_not_known;
            if (format == Format::Text) return out.write(board.to_string() + "\n");
            const std::string row = fields.text(board, goal, distance);
            out.write(format == Format::Jsonl ? "{" + row + "}\n" : row + "\n");
        });
    }
    head();
    tell_of_shortfalls(session, std::move(drawn));
}

}  // namespace tilebase::detail
