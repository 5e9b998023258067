// A table's row to its fields.
#pragma once

#include <vector>

#include "query/input/lines.hpp"

namespace tilebase::detail {

/// Each keeps its quotes, which cells treat as separators. All point into the buffer.
using Fields = std::vector<std::string_view>;

struct Row {
    Line line;         ///< All of it: a quoted field may span lines.
    bool spans_lines;  ///< Or may have: it has a quote that its first line does not close.
};

/// The row that starts at `from`, as in Lines::peek. A field in quotes or brackets may hold the delimiter.
/// A space as the delimiter stands for any run of spaces.
std::optional<Row> peek_row(Lines& lines, std::size_t from, char delimiter, Fields& fields);

/// A field without its spaces and quotes.
std::string_view bare(std::string_view field);

/// The number of fields, less the empty ones at the end.
std::size_t filled_size(const Fields& fields);

}  // namespace tilebase::detail
