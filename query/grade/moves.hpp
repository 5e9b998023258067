// Words to moves.
#pragma once

#include "query/grade/answer.hpp"

namespace tilebase::detail {

/// Unreadable unless every word is part of a list of moves. A text with no word is an empty one.
Answer read_moves(std::string_view text, Notation notation);

/// The text up to the first word that is no part of a list of moves.
std::string_view leading_moves(std::string_view text);

/// Does it start as moves do, whether or not they can be read?
bool starts_like_moves(std::string_view text);

/// How many moves one word spells, as `DRD` and `down` do.
std::int64_t moves_in_word(std::string_view word);

}  // namespace tilebase::detail
