// Cells to a board, or the reason why they are none.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "core/cells.hpp"

namespace tilebase::detail {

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
    if (spelling.shape) return std::nullopt;
    // Sixteen digits are more likely a long number than a spoiled board.
    if (cells.count == 16 && (!cells.packed || is_legal(cells.values, 16))) return Shape{4, 4};
    return cells.large ? square_of(cells.count) : std::nullopt;
}

/// The same, if it is supported and allowed. The tiles may still be repeated or out of range.
inline std::optional<Shape> grid_shape(const Cells& cells, const Spelling& spelling) {
    const auto shape = shape_of(cells, spelling);
    if (!shape || (spelling.shape && shape != spelling.shape)) return std::nullopt;
    return (cells.large ? shape->supported() : shape->is_compact()) ? shape : std::nullopt;
}

/// The tiles of a grid, where the user may have said that a number is its blank. If that is -1 or the highest
/// number, and the others run from 0, the tiles count from 0.
WideTiles tiles_of(const Cells& cells, const Spelling& spelling);

std::optional<Board> legal_board(const Cells& cells, const Spelling& spelling);

/// For the rules that no large board takes part in.
inline std::optional<Board> legal_small_board(const Cells& cells, const Spelling& spelling) {
    return cells.large ? std::nullopt : legal_board(cells, spelling);
}

/// `12/03` is a board only where a 2x2 is asked for.
inline bool may_be_date(const Cells& cells, const Spelling& spelling) {
    return cells.packed && cells.count == 4 && !spelling.shape;
}

/// Why the cells are no legal board.
std::string explain(const Cells& cells, const Spelling& spelling);

/// Throws BoardError.
Board parse_board(std::string_view text, const Spelling& spelling);

// The blank as a gap. If a board lacks only its blank, and one gap shows, that is the blank.
//
//     1,,3       | 1 |   | 3 |       1   3       9 10   11

inline constexpr std::string_view no_gap_shows =
    "only the blank is missing, and no gap shows where it is: write it as 0 or _";

/// The cells of a whole board's text, with a blank in its gap. Nothing unless that makes it legal.
std::optional<Cells> read_with_gap(std::string_view text, const Spelling& spelling);

/// For a text that is meant as a whole board. A row is never read so: `1,2,3,4,5,6,7,8,` may be half a 2x8.
inline Cells read_board(std::string_view text, const Spelling& spelling) {
    Cells cells = read_cells(text, spelling);
    if (!shape_of(cells, spelling)) cells = read_with_gap(text, spelling).value_or(cells);
    return cells;
}

/// Is the text meant as a large board, even a spoiled one? `cells` are what `read_cells` makes of it.
bool is_meant_as_large(std::string_view text, const Cells& cells, const Spelling& spelling);

/// Reads such a text as large, whatever it holds, so that `explain` names a large board's fault.
/// `stated` is the shape of flat cells, if they fit it.
Cells read_as_large(std::string_view text, const Spelling& spelling, std::optional<Shape> stated = {});

}  // namespace tilebase::detail
