// Telling the text around puzzles from garbled puzzles.
#pragma once

#include <string_view>

#include "query/input/record.hpp"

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

/// Is it empty, or what data sets write for a value that they lack?
bool is_missing(std::string_view field);

/// Nothing but separators: `,,,` or `]`.
bool is_empty_row(std::string_view text);

/// `-----`, `/////`, `+--+--+`, or the same in box-drawing characters.
bool is_rule(std::string_view text);

/// Does it hold nearly all of a board's digits in a row, with at most one stray character among them?
bool resembles_board(std::string_view text, Shape shape);

/// That, for a 3x3; or any six digits in a row, separators aside.
bool looks_like_puzzle(std::string_view text);

/// No fewer letters than digits, and nothing that looks like a puzzle.
bool is_prose(std::string_view text);

/// What a label, heading or column name calls its board. "Moves to goal" and "target depth" call it nothing.
Role role_named(std::string_view label);

/// Does it end in a word for a board, such as "puzzle" or "state"?
bool names_board(std::string_view label);

/// Does it say no more than which board comes next, as "Goal" and "Start state 2" do?
bool names_only_a_role(std::string_view label);

}  // namespace tilebase::detail
