// Cells to a board, or the reason why they are none.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "core/cells.hpp"

namespace tilebase::detail {

/// Are they flat, and as many as the expected shape has? Most boards are.
inline bool fill_expected(const Cells& cells, const Spelling& spelling) {
    return cells.count == spelling.expected().cells() && cells.flat();
}

/// The square that is nearest to so many cells.
inline Shape nearest_square(int cells) {
    const auto side = static_cast<int>(std::lround(std::sqrt(cells)));
    return {side, side};
}

inline std::optional<Shape> square_of(int cells) {
    return nearest_square(cells).cells() == cells ? std::optional(nearest_square(cells)) : std::nullopt;
}

/// The shape that the cells state or fill, supported or not.
inline std::optional<Shape> shape_of(const Cells& cells, const Spelling& spelling) {
    if (!cells.stray.empty() || cells.ragged) return std::nullopt;
    if (cells.rows != 0) return Shape{cells.rows, cells.count / cells.rows};
    if (cells.count == spelling.expected().cells()) return spelling.expected();
    // Sixteen digits are more likely a long number than a spoiled board.
    if (cells.count == 16 && !spelling.shape && (!cells.packed || is_legal(cells.values, 16))) {
        return Shape{4, 4};
    }
    return cells.large != Cells::Large::No && !spelling.shape ? square_of(cells.count) : std::nullopt;
}

/// The same, if it is supported and allowed. The tiles may still be repeated or out of range.
inline std::optional<Shape> grid_shape(const Cells& cells, const Spelling& spelling) {
    const auto shape = shape_of(cells, spelling);
    if (!shape || !shape->is_compact() || (spelling.shape && *shape != *spelling.shape)) return std::nullopt;
    return shape;
}

/// The tiles of a grid, where the user has said that a number is its blank. If that is -1 or the highest
/// number, and the others run from 0, the tiles count from 0.
Tiles renumbered(const Cells& cells, std::string_view blank);

inline Tiles tiles_of(const Cells& cells, const Spelling& spelling) {
    return spelling.blank.empty() ? cells.values : renumbered(cells, spelling.blank);
}

inline std::optional<Board> legal_board(const Cells& cells, const Spelling& spelling) {
    const auto shape = grid_shape(cells, spelling);
    if (!shape) return std::nullopt;
    const Tiles tiles = tiles_of(cells, spelling);
    return is_legal(tiles, cells.count) ? std::optional(Board::unchecked(*shape, tiles)) : std::nullopt;
}

/// `grid_shape`, for more than `compact_cells`.
inline std::optional<Shape> large_shape(const Cells& cells, const Spelling& spelling) {
    const auto shape = cells.large != Cells::Large::No ? shape_of(cells, spelling) : std::nullopt;
    return shape && shape->supported() && (!spelling.shape || shape == spelling.shape) ? shape : std::nullopt;
}

/// Of any size.
inline bool is_legal_board(const Cells& cells, const Spelling& spelling) {
    return cells.large == Cells::Large::Legal ? large_shape(cells, spelling).has_value()
                                              : legal_board(cells, spelling).has_value();
}

/// What `renumbered` does to these tiles.
void renumber(std::span<WideTile> tiles, int symbol_at, std::string_view blank);

/// Why the tiles of a full grid are not legal.
std::string explain_tiles(std::span<const WideTile> values, Shape shape);

/// Why the cells are no legal board.
std::string explain(const Cells& cells, const Spelling& spelling);

/// Throws BoardError.
Board board_of(const Cells& cells, const Spelling& spelling);

}  // namespace tilebase::detail
