// Records, which a syntax yields, and what their texts and names say by themselves.
#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "core/notation.hpp"

namespace tilebase::detail {

/// 1 for an opening bracket, -1 for a closing one, else 0.
constexpr int bracket_step(char c) {
    return c == '[' || c == '(' || c == '{' ? 1 : c == ']' || c == ')' || c == '}' ? -1 : 0;
}

/// Just past the bracket that closes the one at `at`, or npos.
std::size_t bracket_end(std::string_view text, std::size_t at);

int count_digits(std::string_view text);
/// Up to three bytes outside ASCII count as one letter, since labels may be in any encoding.
int count_letters(std::string_view text);
int count_words(std::string_view text);

/// A number too small to be a board, such as a distance.
bool is_small_number(std::string_view text);

/// `[]` or `()`: a record that has lost its board.
bool is_empty_group(std::string_view text);

/// `-----`, `/////`, `+--+--+`, or the same in box-drawing characters.
bool is_rule(std::string_view text);

/// A short cut: has it nearly as many different digits as a board, or letters from A to H?
bool has_cells_enough(std::string_view text, const Spelling& spelling);

/// Is the value a legal board, or one but for a cell that is wrong, missing or extra? Any other number is a
/// figure, however many digits it has.
bool is_nearly_board(std::string_view text, const Spelling& spelling);

/// Are there so many different digits in a row, anywhere in a line, that it must not be skipped?
bool looks_like_puzzle(std::string_view text);

/// A missing value, or what a program writes when it has none: `[]`, `error`, `timed out after 5 s`.
bool is_lost(std::string_view text);

/// `[A] [B]` reads as one grid, but of too many cells, or of halves that are legal boards.
bool may_be_two_boards(const Cells& cells);

/// Are they the tiles of a compact board, of whatever shape?
inline bool fill_some_shape(const Cells& cells) {
    return cells.count >= 4 && is_legal(cells.values, cells.count);
}

/// No fewer letters than digits, and nothing that looks like a puzzle.
bool is_prose(std::string_view text);

enum class Role : std::uint8_t { None, Start, Goal };

/// What a name may measure of a board.
enum class Side : std::uint8_t { None, Rows, Columns, Both };

/// Is any word of it the name of a side, or of a goal?
bool mentions_side(std::string_view text);
bool mentions_goal(std::string_view text);

/// What a label, a heading or a column's name says about its value.
struct Name {
    explicit Name(std::string_view text);

    Role role = Role::None;       ///< "Moves to goal" and "target depth" have none.
    bool has_board_word = false;  ///< Such as "puzzle" or "state", anywhere in it.
    bool is_board = false;        ///< It ends in such a word: `start_state`, but not `board_id`.
    bool is_role = false;         ///< It says no more than its role: "Target", "Start state 2".
    bool is_goal = false;         ///< `goal` or `target_board`; not `target`, which may be any answer.
    bool is_time = false;
    Side side = Side::None;  ///< `rows` or `grid_width`, but not `beam_width`.
    bool is_aside = false;   ///< It sets no goal: "Reach the goal", "old goal"; but not "Reach this goal".

    /// What it calls a board that comes after it with no other beside it.
    [[nodiscard]] Role heading() const { return role == Role::Goal && is_aside ? Role::None : role; }
};

using Texts = std::vector<std::string_view>;

/// Texts, each with a name or none.
struct Fields {
    Texts texts;
    /// Each one's name, with a NUL after it. A table's rows leave it empty: their names are the header's.
    std::string names;

    void add(std::string_view name, std::string_view text) {
        if (!name.empty()) names += name.substr(0, name.find('\0'));
        names += '\0';
        texts.push_back(text);
    }

    [[nodiscard]] bool has_names() const { return names.size() > texts.size(); }
};

/// A shape that is stated beside a board, and not by its own rows: in fields, in a label, or in a line above.
/// It holds for flat cells that it fits. A side that is left open is 0.
struct Stated {
    enum class Order : std::uint8_t {
        Known,
        RowsFirst,  ///< `2x8` as a size. --size may say that it is the other way round.
        Either,     ///< `8x2` as a label, which may put the width first. Only --size can tell.
    };

    int rows = 0;
    int columns = 0;
    Order order = Order::Known;
    /// For cells that this does not fit: by their number, a nibble with the rows stated before, or 0.
    std::uint64_t earlier = 0;
    Shape earlier_large{0, 0};  ///< Of more cells, only the last.

    bool operator==(const Stated&) const = default;
    explicit operator bool() const { return rows != 0 || columns != 0; }
    [[nodiscard]] Shape shape() const { return {rows, columns}; }

    /// This, if it states anything; and what was stated before, where this does not fit.
    [[nodiscard]] Stated over(const Stated& before) const;

    /// Takes in a field whose name measures this side. Returns whether it states anything.
    bool add_field(Side side, std::string_view text);
    /// The same for each of these. Returns how many do.
    std::size_t add_fields(const Fields& fields);
    /// The same for a label or a heading, if it has one shape in it: `Level 2 (4x4)` or `rows 2 cols 8`.
    bool add_label(std::string_view label);

    /// With the rows of the stated shape, if they are flat and it fits them.
    [[nodiscard]] Cells shaped(Cells cells, const Spelling& spelling) const;
    /// Could they have that shape either way round?
    [[nodiscard]] bool leaves_doubt(const Cells& cells, const Spelling& spelling) const;

    /// A board's cells, not yet shaped. Letters, packed rows and gaps are read only as a known shape.
    [[nodiscard]] Cells read(std::string_view text, const Spelling& spelling) const;
};

/// A board with nothing beside it, which needs no plan. It may be spoiled.
struct BareBoard {
    std::string_view text;
    Cells cells;
};

/// Why a piece of text is neither.
struct Fault {
    std::string cause;
};

/// Its texts point into the chunk, or into `spare`.
struct Record {
    std::variant<Fields, BareBoard, Fault> content;
    std::uint64_t line = 0;        ///< Where it starts,
    std::uint64_t fault_line = 0;  ///< and where it is spoiled, if it is.

    /// A line of free text, or what is in a JSON array, for messages.
    std::string_view source;
    Role heading = Role::None;  ///< What the text above or before it calls it,
    Stated stated;              ///< and what shape that gives it.
    bool after_gap = false;     ///< Whole boards may have been passed over just before it.

    std::string_view json;  ///< Its text, if it is JSON,
    bool in_list = false;   ///< and whether that lies in a list.
    /// What a comment in this step has stated, until the reader takes it.
    std::string goal;
    bool goal_is_own = false;  ///< That comment ends the record's line, so it speaks of no later one.

    /// JSON's texts, without their escapes.
    std::string spare;
    std::vector<std::pair<std::size_t, std::size_t>> spans;  ///< Where each is in there, while it grows.

    /// Leaves it with no fields, and keeps the room that they had.
    void start(std::uint64_t at_line, Stated above = {}) {
        line = fault_line = at_line;
        if (!has_fields()) content.emplace<Fields>();
        fields().texts.clear();
        fields().names.clear();
        source = json = {};
        heading = Role::None;
        stated = above;
        after_gap = false;
    }

    [[nodiscard]] bool has_fields() const { return std::holds_alternative<Fields>(content); }
    [[nodiscard]] Fields& fields() { return std::get<Fields>(content); }
    [[nodiscard]] const Fields& fields() const { return std::get<Fields>(content); }
    [[nodiscard]] const Texts& texts() const { return fields().texts; }
    [[nodiscard]] const std::string& names() const { return fields().names; }

    /// Null unless it is one.
    [[nodiscard]] const BareBoard* board() const { return std::get_if<BareBoard>(&content); }
    [[nodiscard]] const Fault* fault() const { return std::get_if<Fault>(&content); }

    [[nodiscard]] bool is_legal_board(const Spelling& spelling) const {
        return board() != nullptr && legal_board(board()->cells, spelling);
    }

    void set_board(std::string_view text, Cells cells) { content = BareBoard{text, std::move(cells)}; }
    void fail(std::string cause) { content = Fault{std::move(cause)}; }
};

/// The names in `Fields::names`.
inline Texts split_names(std::string_view names) {
    Texts split;
    for (; !names.empty(); names.remove_prefix(split.back().size() + 1)) {
        split.push_back(names.substr(0, names.find('\0')));
    }
    return split;
}

}  // namespace tilebase::detail
