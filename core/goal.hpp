#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <variant>

#include "core/large_board.hpp"

namespace tilebase::detail {

/// The goals that exist for every shape.
enum class GoalName { Last, First, Snail };

/// In the order of GoalName.
inline constexpr std::array<std::string_view, 3> goal_names{"last", "first", "snail"};

std::optional<GoalName> parse_goal_name(std::string_view text);

/// A goal as a user gives it: by name, or as one board, which is a Board if it can be.
using GoalSpec = std::variant<GoalName, Board, LargeBoard>;

/// The goal on this shape. One that is a board already must have that shape.
Board goal_board(const GoalSpec& goal, Shape shape);
LargeBoard large_goal(const GoalSpec& goal, Shape shape);

/// The names of those that the board can reach.
std::vector<std::string_view> reachable_goals(const LargeBoard& board);

}  // namespace tilebase::detail
