// Lines of free text whose meaning depends on the line below: sizes, counts and labelled first rows.
#pragma once

#include "query/input/text_line.hpp"

namespace tilebase::detail {

/// Could the line be a size or a labelled first row? Only then is it worth waiting for the next.
bool may_start_grid(const TextLine& line, const Spelling& spelling);

/// A line that could be a row of a legal board is a row; a packed one only above another packed row.
bool fits_as_row(const TextLine& line, const TextLine& below, const Spelling& spelling);

/// The shape, if the line is a size line.
std::optional<Shape> size_stated(const TextLine& line, const TextLine& below, const Spelling& spelling);

/// The size of the label, if the line is a label and then the first row of a grid; else 0.
std::size_t label_before_grid(const TextLine& line, const TextLine& below, const Spelling& spelling);

}  // namespace tilebase::detail
