#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "query/lib/paths.hpp"

namespace tilebase::detail {

/// Why somebody's answer to a puzzle is wrong, or nothing if it is right.
/// An answer is a distance, a word for "unsolvable", or any optimal path written in `style`.
std::optional<std::string> grade(const Lookup& lookup, const Board& board, std::string_view answer,
                                 MoveStyle style);

/// Is it `-1`, `unsolvable` or `impossible`?
bool says_unsolvable(std::string_view answer);

}  // namespace tilebase::detail
