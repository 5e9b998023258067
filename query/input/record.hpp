// What every reader gives.
#pragma once

#include <optional>
#include <string>

#include "core/notation.hpp"

namespace tilebase::detail {

/// What a label or a column's name calls a board.
enum class Role { None, Start, Goal };

struct Record {
    enum class Kind {
        Puzzle,    ///< A legal board.
        BadTiles,  ///< A full grid with a repeated or out-of-range tile: -1, and a message.
        Invalid,   ///< No grid: `invalid`, and a message.
        Fault,     ///< No record, but a message about the file.
        Hint,      ///< No record, and no fault: a message only for a terminal.
    };

    Kind kind = Kind::Invalid;
    std::uint64_t line = 0;  ///< Where it starts.
    Board board;             ///< Of a Puzzle or BadTiles.
    std::optional<Board> goal;
    std::string answer;  ///< From the answer column, if one was asked for.

    std::string message;
    std::uint64_t message_line = 0;  ///< 0 if it is about no one line.

    Role role = Role::None;
    bool whole = false;      ///< It is a start with its goal, even if one of them is bad.
    bool after_gap = false;  ///< Whole boards may have been passed over just before it.

    /// The reader promises: the bytes that it consumed for this record, repeated with another legal
    /// board in `places`, would read as that board, and leave the reader as it is now.
    bool repeatable = false;
    Places places;

    /// For a table whose rows vary in width, a wider promise: so would any row that has `text` as this field,
    /// if it has no quote outside the field, and no bracket or `#` before it.
    struct Field {
        std::string_view text;
        std::size_t column;
        char delimiter;
    };
    std::optional<Field> field;

    /// Does it get a line of output?
    [[nodiscard]] bool answered() const { return kind < Kind::Fault; }

    /// Forgets the last record.
    void start(std::uint64_t at_line) {
        line = message_line = at_line;
        goal.reset();
        field.reset();
        answer.clear();
        message.clear();
        role = Role::None;
        whole = after_gap = repeatable = false;
    }

    /// Becomes a Puzzle, BadTiles or Invalid.
    void set_board(const Cells& cells, const Spelling& spelling) {
        const auto shape = grid_shape(cells, spelling);
        board.shape = shape.value_or(Shape{});
        board.tiles = cells.values;
        places = cells.places;
        kind = !shape ? Kind::Invalid : board.legal() ? Kind::Puzzle : Kind::BadTiles;
        if (kind != Kind::Puzzle) message = explain(cells, spelling);
    }

    /// Takes the board of `other` as its goal, and the fault of `other` if that is the worse one.
    void set_goal(const Record& other);

    void fail(std::string cause, Kind as = Kind::Invalid);
};

/// The message for a line or record over `record_limit`.
std::string over_the_limit(std::string_view what);

}  // namespace tilebase::detail
