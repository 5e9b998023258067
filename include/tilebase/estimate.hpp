// The textbook's heuristics, for the single-tile metric. None counts the blank, or exceeds the distance.
#pragma once

#include <span>

#include "tilebase/board.hpp"

namespace tilebase {

struct Estimates {
    int misplaced = 0;  ///< The tiles that are not where the goal has them.
    int manhattan = 0;  ///< Their steps from there, along rows and columns.
    /// That, plus 2 for each tile that must leave its row or column so that the rest there are in order.
    int linear_conflict = 0;

    bool operator==(const Estimates&) const = default;
};

/// The board need not be solvable. Throws BoardError if the shapes differ.
Estimates estimate(const Board& board, const Board& goal);
/// The same for each board, with its own goal. `out` has one place for each.
void estimate(std::span<const Board> boards, std::span<const Board> goals, std::span<Estimates> out);

}  // namespace tilebase
