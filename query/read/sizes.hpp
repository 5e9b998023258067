// Size lines: `3`, `3 3` or `3x3` above a grid.
#pragma once

#include "query/read/chunk.hpp"
#include "query/read/text_line.hpp"

namespace tilebase::detail {

struct SizeLine {
    Shape shape;
    Cursor first_row;  ///< Past any comments and headings.
    Role heading = Role::None;
};

/// Is the line the first row of a grid, though it could be a size or a count? `below` is the line under it.
bool fits_as_row(const TextLine& line, Cursor below, const Spelling& spelling);

/// Nothing unless the line is a size, and a board of that size follows.
/// A lone number above boards on one line each is a count.
std::optional<SizeLine> read_size_line(const TextLine& line, Cursor below, const Spelling& spelling);

/// Takes `count` lines that hold one short word each, as one text. Nothing if there are fewer.
std::optional<std::string_view> take_cell_lines(Cursor& cursor, int count);

/// Is the line all of a large board of this shape, if a spoiled one?
bool is_whole_large(const TextLine& line, Shape shape);

}  // namespace tilebase::detail
