// Telling the text around puzzles from garbled puzzles.
#pragma once

#include <string_view>

#include "query/input/record.hpp"

namespace tilebase::detail {

/// 1 for an opening bracket, -1 for a closing one, else 0.
constexpr int bracket_step(char c) {
    return c == '[' || c == '(' || c == '{' ? 1 : c == ']' || c == ')' || c == '}' ? -1 : 0;
}

int count_digits(std::string_view text);
/// Bytes outside ASCII count as letters, since labels may be in any encoding.
int count_letters(std::string_view text);

/// Nothing but separators: `,,,` or `]`.
bool is_empty_row(std::string_view text);

/// `-----`, `/////`, `+--+--+`, or the same in box-drawing characters.
bool is_rule(std::string_view text);

/// Six digits in a row, separators aside, or most of a board with one stray character in it.
bool looks_like_puzzle(std::string_view text);

/// No fewer letters than digits, and nothing that looks like a puzzle.
bool is_prose(std::string_view text);

Role role_named(std::string_view label);

}  // namespace tilebase::detail
