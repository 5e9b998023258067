#include "query/cli/suggestion.hpp"

#include "core/goal.hpp"
#include "platform/text.hpp"

namespace tilebase::detail {

void Evidence::add(const Board& board, const Board& goal, bool has_goal, std::string_view answer,
                   bool searches) {
    if (is_full() || answer.size() >= 1000) return;
    puzzles_.push_back({.board = board, .goal = goal, .answer = std::string(answer), .has_goal = has_goal});
    weight_ += searches ? 125 : 1;
}

std::string Evidence::better_flags(const Tablebase& tables, const Rubric& rubric, int threads) const {
    // Under a wrong goal an easy puzzle is a hard one, and a hint is not worth waiting for.
    const Tablebase hasty = tables.with({.threads = threads, .timeout = std::chrono::milliseconds(20)});
    const auto right_under = [&](std::optional<GoalName> name, int style) -> std::size_t {
        return std::ranges::count_if(puzzles_, [&](const Puzzle& puzzle) {
            const Board goal =
                name && !puzzle.has_goal ? goal_board(*name, puzzle.board.shape()) : puzzle.goal;
            try {
                return hasty
                           .grade(puzzle.board, puzzle.answer, goal,
                                  {static_cast<MoveStyle>(style), rubric.require_moves, rubric.any,
                                   rubric.max_moves})
                           .verdict == Verdict::Right;
            } catch (const Error&) {
                return false;  // Out of time, or the table does not serve that goal.
            }
        });
    };
    // Of flags that do equally well, the fewest win.
    const int current = static_cast<int>(rubric.moves);
    std::size_t best = puzzles_.size() / 2;
    std::string flags;
    for (const std::string_view goal : {std::string_view(), goal_names[0], goal_names[1], goal_names[2]}) {
        for (const int style : {current, (current + 1) % 3, (current + 2) % 3}) {
            const std::size_t right = right_under(parse_goal_name(goal), style);
            if (right <= best) continue;
            best = right;
            flags = formatted("{}{}{}", goal.empty() ? "" : " --goal ", goal,
                              style == current ? "" : formatted(" --moves {}", move_style_names[style]));
        }
    }
    return flags;
}

}  // namespace tilebase::detail
