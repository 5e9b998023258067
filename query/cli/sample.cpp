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
    if (*selection.count != 0 && deepest < selection.most_depth) {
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
    const Board goal = settings.goal();
    const bool text = settings.format == Format::Text;
    Output& out = session.out();
    Rows rows(out, settings.format, {"puzzle", "goal", "distance"});
    bool headed = false;
    const auto head = [&] {  // Not before it is known that there are enough.
        if (!std::exchange(headed, true)) rows.head();
    };
    const bool in_reach =
        goal.is_compact() || selection.unsolvable || selection.most_depth != Selection().most_depth;
    const bool measures = in_reach && (!text || selection.per_depth);
    const Tablebase patient = goal.is_compact()
                                  ? session.tables()
                                  : session.tables().with({settings.effort.threads, Seconds::max()});
    std::map<int, std::uint64_t> drawn;  // By depth.
    session.searching(goal);
    session.tables().sample(goal, selection, [&](const Board& board) {
        head();
        const int distance =
            measures ? patient.distance(board, goal).value_or(unsolvable) : distance_not_known;
        if (selection.per_depth) ++drawn[distance];
        if (!text) return rows.puzzle(board, goal, distance).end();
        out.commit(std::fill_n(write_board(out.room(board_text_size(board.shape()) + 1), board), 1, '\n'));
    });
    head();
    tell_of_shortfalls(session, std::move(drawn));
}

}  // namespace tilebase::detail
