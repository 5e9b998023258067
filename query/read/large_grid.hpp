// Boards of more than `compact_cells` that take a line a row.
#pragma once

#include "query/read/chunk.hpp"
#include "query/read/text_line.hpp"

namespace tilebase::detail {

/// Takes the grid at the cursor, spoiled or not, if it is a large one: most of its cells differ.
/// Without a shape it is square, or has brackets around it. Its first line has a label of `label_size` bytes.
bool read_large_grid(Cursor& cursor, std::optional<Shape> shape, std::size_t label_size,
                     const Spelling& spelling, Record& record);

/// Does a legal one start at the cursor? It does not wait for lines.
bool at_legal_large_grid(const Cursor& cursor, const Spelling& spelling);

}  // namespace tilebase::detail
