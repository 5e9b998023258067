// One line of free text to fields.
// It is cut at its labels, then at the separators of columns, then at spaces.
//
//     Board: 1 0 3 4 2 5 7 8 6 Cost: 3        Board = 1 0 3 4 2 5 7 8 6, Cost = 3
//     17,867254301,hard                       three fields without names
//     Start 283104765 Goal 123804765          Start = 283104765, Goal = 123804765
#pragma once

#include "query/read/options.hpp"
#include "query/read/record.hpp"

namespace tilebase::detail {

/// What a piece of text has in it. Separators count only outside quotes and brackets.
struct Marks {
    enum : unsigned {
        Colon = 1,  ///< Or `=`.
        Tab = 2,
        Bar = 4,
        Semicolon = 8,
        Comma = 16,
        Space = 32,
        Group = 64,  ///< Quotes or brackets.
        Plus = 128,
        Columns = Tab | Bar | Semicolon | Comma,
    };

    unsigned found = 0;
    int digits = 0;
    int longest_number = 0;
    bool exponent = false;  ///< `e+0`: long numbers may be cells, as numpy writes them.

    [[nodiscard]] bool has(unsigned marks) const { return (found & marks) != 0; }
};

Marks marks_in(std::string_view text);

/// Adds the line's fields to the record.
/// Labels lose their numbers, so that `Case 1` and `Case 2` are one name.
void split_labelled(std::string_view line, const ReadOptions& options, Record& record);

/// A short cut for the commonest such lines, `17,867254301,week 3`: one kind of separator, no labels or
/// groups, a number of six digits or more, and no field that could hold two values.
/// False, and nothing added, for others.
bool split_plain_row(std::string_view line, Record& record);

/// The shape that a record of free text has, by its own fields or else by the text before them.
Stated stated_in(const Record& record);

/// Is one of the line's fields a full grid, legal or not?
bool holds_board(std::string_view line, const Spelling& spelling, Stated above = {});

}  // namespace tilebase::detail
