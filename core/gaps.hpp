// The blank as a gap. If a board lacks only its blank, and one gap shows, that is the blank.
//
//     1,,3       | 1 |   | 3 |       1   3       9 10   11
#pragma once

#include "core/notation.hpp"

namespace tilebase::detail {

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

}  // namespace tilebase::detail
