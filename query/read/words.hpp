// What a piece of text looks like, and what a name says. Nothing here depends on the text around it.
#pragma once

#include <string_view>

#include "core/cells.hpp"
#include "core/missing.hpp"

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

/// Does it hold nearly all of a board's digits in a row, with at most one stray character among them?
bool resembles_board(std::string_view text, Shape shape);

/// That, for a 3x3; or any six digits in a row, separators aside.
bool looks_like_puzzle(std::string_view text);

/// `[A] [B]` reads as one grid, but of too many cells, or of halves that are legal boards.
bool may_be_two_boards(const Cells& cells);

inline bool is_decimal(std::string_view text) {
    return text.find('.') != std::string_view::npos &&
           text.find_first_not_of("0123456789.") == std::string_view::npos;
}

/// `12/03` is a board only where a 2x2 is asked for.
inline bool may_be_date(const Cells& cells, const Spelling& spelling) {
    return cells.packed && cells.count == 4 && !spelling.shape;
}

/// No fewer letters than digits, and nothing that looks like a puzzle.
bool is_prose(std::string_view text);

enum class Role : std::uint8_t { None, Start, Goal };

/// What a name may measure of a board.
enum class Side : std::uint8_t { None, Rows, Columns, Both };

/// Is any word of it the name of one?
bool mentions_side(std::string_view text);

/// What a label, a heading or a column's name says about its value.
struct Name {
    explicit Name(std::string_view text);

    Role role = Role::None;       ///< "Moves to goal" and "target depth" have none.
    bool has_board_word = false;  ///< Such as "puzzle" or "state", anywhere in it.
    bool is_board = false;        ///< It ends in such a word: `start_state`, but not `board_id`.
    bool is_role = false;         ///< It says no more than its role: "Target", "Start state 2".
    bool is_goal = false;         ///< `goal` or `target_board`; not `target`, which may be any answer.
    bool is_time = false;
    Side side = Side::None;   ///< `rows` or `grid_width`, but not `beam_width`.
    bool is_journey = false;  ///< It speaks of getting somewhere: "Reach the goal", but not "Goal to reach"
                              ///< or "Reach this goal".

    /// What it calls a board that comes after it with no other beside it.
    [[nodiscard]] Role heading() const { return role == Role::Goal && is_journey ? Role::None : role; }
};

}  // namespace tilebase::detail
