#pragma once

#include <string>

#include "core/board.hpp"

namespace tilebase::detail {

/// Is standard output a terminal, and NO_COLOR not set?
bool wants_colour();

/// A line that says what the moves in a drawing mean.
std::string_view legend(MoveStyle style);

/// Lines that say why the board cannot reach the goal, and which named goals it can.
std::string explain_unsolvable(const Board& board, const Board& goal);

/// The board, and the board after each move with the moved tiles marked, side by side within 80 columns.
/// In place of a drawing that nobody could read through, it says so.
std::string draw_steps(const Board& board, const Path& steps, MoveStyle style, Metric metric, bool colour);

}  // namespace tilebase::detail
