// What the library does with boards of any size, beyond their public interface.
#pragma once

#include "core/board.hpp"
#include "tilebase/large_board.hpp"

namespace tilebase::detail {

/// Can a LargeBoard have it? `Shape::supported` says whether a Board can.
constexpr bool within_limits(Shape shape) {
    return std::min(shape.rows, shape.columns) >= 2 && std::max(shape.rows, shape.columns) <= max_large_side;
}

/// Can only a LargeBoard have it?
constexpr bool is_large(Shape shape) { return within_limits(shape) && shape.cells() > max_cells; }

/// Why a shape is not within those limits.
std::string large_shape_limit(Shape shape);

inline std::string to_string(const LargeBoard& board) { return board.to_string(); }

/// For tiles that need not be legal.
std::string to_string(Shape shape, std::span<const LargeTile> tiles);

/// Do they hold each number from 0 once?
bool is_legal(std::span<const LargeTile> tiles);

/// For each cell, the cell that its tile has in the goal. So the blank is `goal.blank()`.
std::vector<LargeTile> homes_of(const LargeBoard& board, const LargeBoard& goal);

/// Throws BoardError.
inline void require_same_shape(const LargeBoard& board, const LargeBoard& goal) {
    if (board.shape() != goal.shape()) fail_on_shapes(board.shape(), goal.shape());
}

}  // namespace tilebase::detail
