#include "core/goal.hpp"

#include <algorithm>

#include "core/rank.hpp"
#include "core/text.hpp"

namespace tilebase::detail {

std::optional<GoalName> parse_goal_name(std::string_view text) {
    const auto name = std::ranges::find(goal_names, lowercase(text));
    if (name == goal_names.end()) return std::nullopt;
    return static_cast<GoalName>(name - goal_names.begin());
}

Board goal_board(const GoalSpec& goal, Shape shape) {
    if (const auto* board = std::get_if<Board>(&goal)) return *board;
    const GoalName name = std::get<GoalName>(goal);
    if (name == GoalName::Snail) return *LargeBoard::snail(shape.rows, shape.columns).small();
    return in_order(shape, name == GoalName::First ? 0 : shape.cells() - 1);
}

LargeBoard large_goal(const GoalSpec& goal, Shape shape) {
    if (const auto* board = std::get_if<LargeBoard>(&goal)) return *board;
    if (const auto* board = std::get_if<Board>(&goal)) return LargeBoard(*board);
    constexpr std::array makers{LargeBoard::blank_last, LargeBoard::blank_first, LargeBoard::snail};
    return makers.at(static_cast<std::size_t>(std::get<GoalName>(goal)))(shape.rows, shape.columns);
}

std::vector<std::string_view> reachable_goals(const LargeBoard& board) {
    std::vector<std::string_view> names;
    for (const std::string_view name : goal_names) {
        if (solvable(board, large_goal(*parse_goal_name(name), board.shape()))) names.push_back(name);
    }
    return names;
}

}  // namespace tilebase::detail
