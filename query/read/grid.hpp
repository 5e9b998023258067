// Boards that take a line a row.
#pragma once

#include "query/read/chunk.hpp"
#include "query/read/text_line.hpp"

namespace tilebase::detail {

/// Where the reader is in a grid. Between records it differs from the default only after a row of the wrong
/// length: the rows under that cannot be told apart, so they are passed over.
struct Grid {
    Shape shape;
    int rows = 0;
    int rows_since_rule = 0;
    bool drawn = false;  ///< With bars, so that a rule may follow each row.
    bool passing = false;
    bool lone_words = false;  ///< The fault was one word. More of them are more faults, not its rows.

    bool operator==(const Grid&) const = default;

    /// Has more been passed over than the rest of one grid?
    [[nodiscard]] bool lost_boards() const { return rows > shape.rows + 1; }
};

/// The shape of a grid that starts with this line and states none, or nothing if the line is no row.
/// `below` is the line under it.
std::optional<Shape> starts_grid(const TextLine& line, Cursor below, const Spelling& spelling);

/// Reads the grid at the cursor, whose first line has a label of `label_size` bytes.
/// A row with one spoiled cell keeps its place.
void read_grid(Cursor& cursor, Shape shape, bool stated, std::size_t label_size, const Spelling& spelling,
               Grid& grid, Record& record);

/// Takes the grid at the cursor if it lacks only its blank. It is a board if a gap shows where that is.
bool read_gapped_grid(Cursor& cursor, Shape shape, std::size_t label_size, const Spelling& spelling,
                      Record& record);

/// Fails the record at a fragment that starts no grid. `below` is the line under it.
void fail_at_fragment(const TextLine& line, Cursor below, const Spelling& spelling, Grid& grid,
                      Record& record);

/// Is the line passed over? Any that is not ends the passing, but for a drawn grid's rule.
bool passes_over(const TextLine& line, const Spelling& spelling, Grid& grid);

}  // namespace tilebase::detail
