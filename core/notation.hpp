// Cells to a board, or the reason why they are none.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/cells.hpp"

namespace tilebase::detail {

/// The shape that the cells state or fill, supported or not.
inline std::optional<Shape> shape_of(const Cells& cells, const Spelling& spelling) {
    if (!cells.stray.empty() || cells.ragged) return std::nullopt;
    if (cells.rows != 0) return Shape{cells.rows, cells.count / cells.rows};
    if (cells.count == spelling.expected().cells()) return spelling.expected();
    return std::nullopt;
}

/// The same, if it is supported and allowed. The tiles may still be repeated or out of range.
inline std::optional<Shape> grid_shape(const Cells& cells, const Spelling& spelling) {
    const auto shape = shape_of(cells, spelling);
    if (!shape || !shape->supported() || (spelling.shape && *shape != *spelling.shape)) return std::nullopt;
    return shape;
}

inline std::optional<Board> legal_board(const Cells& cells, const Spelling& spelling) {
    const auto shape = grid_shape(cells, spelling);
    if (!shape) return std::nullopt;
    const Board board{*shape, cells.values};
    return board.legal() ? std::optional(board) : std::nullopt;
}

/// Are the cells 0..k-1 in some order, and enough for a board of some shape?
bool is_permutation(const Cells& cells);

/// Why the cells are no legal board, and the flag that would help.
std::string explain(const Cells& cells, const Spelling& spelling);

/// Throws BoardError.
Board parse_board(std::string_view text, const Spelling& spelling = {});

}  // namespace tilebase::detail
