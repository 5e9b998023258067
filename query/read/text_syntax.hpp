// The syntax of free text: boards on one line or on several, among titles, headings, comments and labels.
#pragma once

#include "query/read/dialect.hpp"
#include "query/read/grid.hpp"

namespace tilebase::detail {

struct TextState {
    bool has_records = false;
    /// A lone number above the first record, and its line.
    std::optional<std::uint64_t> count;
    std::uint64_t count_line = 0;
    Role heading = Role::None;  ///< What the last heading or title calls the next board.
    Grid grid;
    bool gap = false;  ///< Whole boards have been passed over since the last record.
    bool sized =
        false;  ///< The stated shape is the next grid's: a heading gave it, or the start of a pair had it.
    bool after_large = false;  ///< The last record was a large grid.
    std::size_t labels = 0;    ///< The hash of the last record's labels, if it had any.

    bool operator==(const TextState&) const = default;
};

/// Takes `line`, which the cursor has just passed, and the rest of its record. `start` is where the line
/// starts. False if it is part of none. `stated` is what the lines so far say of later boards.
bool read_text(const Cursor& start, Cursor& cursor, std::string_view line, const Dialect& dialect,
               const ReadOptions& options, TextState& state, Stated& stated, Record& record);

/// Reads one line as one record, whatever it holds.
void read_alone(std::string_view line, const ReadOptions& options, Record& record);

}  // namespace tilebase::detail
