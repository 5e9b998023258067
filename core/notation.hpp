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

// The blank as a gap. If a board lacks only its blank, and one gap shows, that is the blank.
//
//     1,,3       | 1 |   | 3 |       1   3       9 10   11

inline constexpr std::string_view no_gap_shows =
    "only the blank is missing, and no gap shows where it is: write it as 0 or _";

/// The whole text of a board, with a blank in its gap. Nothing unless that makes it legal.
std::optional<std::string> fill_gap(std::string_view text, const Spelling& spelling);

/// The cells of that.
inline std::optional<Cells> read_with_gap(std::string_view text, const Spelling& spelling) {
    const auto filled = fill_gap(text, spelling);
    return filled ? std::optional(read_cells(*filled, spelling)) : std::nullopt;
}

/// For a text that is meant as a whole board. A row is never read so: `1,2,3,4,5,6,7,8,` may be half a 2x8.
inline Cells read_board(std::string_view text, const Spelling& spelling) {
    const Cells cells = read_cells(text, spelling);
    return fill_expected(cells, spelling) || shape_of(cells, spelling)
               ? cells
               : read_with_gap(text, spelling).value_or(cells);
}

// Text to a board of more than `compact_cells`, or the reason why it is none.

/// Is more than three quarters of them different? That tells a large board from a list of small ones.
bool mostly_differ(std::span<const WideTile> values);

/// What the code for small boards is told of them. Nothing unless they are `Cells::large`.
std::optional<Cells> summary_of(const LargeCells& cells, const Spelling& spelling);

/// Is the text meant as a large board, even a spoiled one? `cells` are what `read_cells` makes of it.
bool is_meant_as_large(std::string_view text, const Cells& cells, const Spelling& spelling);

struct LargeReading {
    /// Throws the fault as a BoardError, if there is one.
    Board legal() &&;

    /// Nothing unless it is a full one. It is legal unless there is a fault.
    std::optional<Board> grid;
    std::string fault;
};

/// `stated` is the shape of flat cells, if they fit it.
LargeReading large_board_of(const LargeCells& cells, const Spelling& spelling,
                            std::optional<Shape> stated = {});
LargeReading read_large_board(std::string_view text, const Spelling& spelling,
                              std::optional<Shape> stated = {});

/// Of any size. Throws BoardError.
Board parse_board(std::string_view text, const Spelling& spelling);

}  // namespace tilebase::detail
