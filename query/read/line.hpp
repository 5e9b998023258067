// One line of free text: its fields, and what it is, whatever stands around it.
#pragma once

#include <numeric>

#include "query/read/chunk.hpp"
#include "query/read/options.hpp"
#include "query/read/record.hpp"

namespace tilebase::detail {

/// The first byte of a full-width comma or colon. As a delimiter, it stands for that comma.
inline constexpr char wide_comma = '\xEF';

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
    /// Is there a number too long for a cell? Then the text is no part of a grid.
    [[nodiscard]] bool has_long_number() const { return longest_number >= 6 && !exponent; }
    /// A long number beside a separator of columns is a field, even if the others are empty: `103425786,`.
    [[nodiscard]] bool has_long_field() const { return has(Columns) && has_long_number(); }
};

Marks marks_in(std::string_view text);

/// Adds the line's fields to the record.
/// Labels lose their numbers, so that `Case 1` and `Case 2` are one name.
void split_labelled(std::string_view line, const ReadOptions& options, Record& record);

/// A short cut for the commonest such lines, `17,867254301,week 3`: one kind of separator, no labels or
/// groups, a number of six digits or more, and no field that could hold two values.
/// False, and nothing added, for others.
bool split_plain_row(std::string_view line, Record& record);

struct TextLine {
    enum class Kind {
        Empty,
        Comment,
        Rule,
        Board,    ///< Nothing but the cells of a whole board.
        Numbers,  ///< Nothing but cells: a row, a size, a count, or a fault.
        Other,
    };

    TextLine(std::string_view line, const Spelling& spelling);

    std::string_view text;  ///< Without its comment.
    Cells cells;
    Marks marks;  ///< Of a line that is longer than a packed board.
    Kind kind = Kind::Other;

    [[nodiscard]] bool skipped() const { return kind <= Kind::Rule; }
    [[nodiscard]] bool ends_with_colon() const {
        return trim(text).ends_with(':') || trim(text).ends_with("\uFF1A");
    }

    [[nodiscard]] bool is_row(int width) const { return kind == Kind::Numbers && cells.count == width; }
    /// Where no shape is given, four cells that are not packed are a row of a 4x4.
    [[nodiscard]] bool is_row_of_4x4(const Spelling& spelling) const {
        return !spelling.shape && is_row(4) && !cells.packed;
    }
    /// Is it a row but for one spoiled cell?
    [[nodiscard]] bool is_garbled_row(int width, const Spelling& spelling) const;
    /// Is it mostly cells, and too few for a board, as a row of the wrong length is?
    [[nodiscard]] bool is_fragment(const Spelling& spelling) const;

    /// With bars, so that a rule may follow it.
    [[nodiscard]] bool is_drawn() const;

    /// Opening brackets less closing ones.
    [[nodiscard]] int bracket_balance() const {
        return std::transform_reduce(text.begin(), text.end(), 0, std::plus(), bracket_step);
    }
    /// `[[1 0 3]` or `[1 0 3;`: the first row of a grid whose brackets state its shape.
    [[nodiscard]] bool opens_brackets() const;

    /// The shape, if it could be a size line: `3`, `3 3` or `3x3`.
    [[nodiscard]] std::optional<Shape> as_size() const;
    /// The number, if it could be a count of boards of this shape.
    [[nodiscard]] std::optional<std::uint64_t> as_count(Shape shape) const;

    /// Where a row starts after a label, as in `Start: 1 0 3` or `array([[1, 0, 3],`; or 0.
    [[nodiscard]] std::size_t label_size() const;
};

/// The first line from here on that is not skipped.
Cursor past_skipped(Cursor cursor, const Spelling& spelling);

// Lines of prose, which are no records, and what they say of the boards under them.

/// Is one of the line's fields a full grid, legal or not?
bool holds_board(std::string_view line, const Spelling& spelling, Stated above = {});

/// Has a record of free text one, in the shape that is stated for it?
bool has_legal_board(const Record& record, const Spelling& spelling);

/// The text of the goal that a line states, if a label names one and the line has no other board.
/// It may be spoiled.
std::string goal_in(std::string_view line, const ReadOptions& options);

/// Takes in the shape and the goal that the comment or title at the cursor states.
void hear(Cursor cursor, const ReadOptions& options, Stated& stated, std::string& goal);

/// Is it prose, with no board, no missing value and no row's number in its fields?
bool is_title(std::string_view line, const ReadOptions& options);

/// Does a field hold several boards, or brackets with one among other things?
bool lists_boards(std::string_view text, const Spelling& spelling);

/// --pad-zero, --blank or --size, for a text whose cells are no legal board: a clause that starts with `; `,
/// or nothing.
std::string spelling_advice(std::string_view text, const Cells& cells, const Spelling& spelling);

}  // namespace tilebase::detail
