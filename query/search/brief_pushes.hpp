// A short exact search in the multi-tile metric, for a board of any size.
#pragma once

#include "query/search/large_search.hpp"

namespace tilebase::detail {

/// As `search_briefly`. It needs no table, and a node of a large board counts as several.
Attempt search_pushes_briefly(const LargeBoard& board, const LargeBoard& goal, std::uint64_t nodes);

}  // namespace tilebase::detail
