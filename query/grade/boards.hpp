// The boards in any text. docs/grading.md has the rules.
#pragma once

#include "core/cells.hpp"

namespace tilebase::detail {

struct ShownBoard {
    std::string_view text;
    std::uint64_t line = 0;
    std::optional<Board> board{};  ///< Nothing if it cannot be read,
    std::string fault{};           ///< for this reason.
    bool is_full_grid = false;     ///< Then only a tile is wrong.
    std::string_view label{};      ///< The words before it, or else the line above.
    bool packed = false;
    bool in_rows = false;  ///< A row to a line.
};

/// In order. Without a shape in `spelling`, flat cells and rows make squares, or boards of these `shapes`.
std::vector<ShownBoard> boards_in(std::string_view text, const Spelling& spelling, std::vector<Shape> shapes,
                                  MoveStyle style);

/// A quicker and looser test: the first line with a legal board, or the second of two rows that could be a
/// board's; or null.
const char* find_board(std::string_view text, MoveStyle style);

/// How many cells the line holds, or 0 if a word stands beside them.
int bare_row_width(std::string_view line);

}  // namespace tilebase::detail
