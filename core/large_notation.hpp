// Text to a board of more than `compact_cells`, or the reason why it is none.
#pragma once

#include "core/notation.hpp"

namespace tilebase::detail {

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
