// Makes one table of LargePatterns.
#pragma once

#include <functional>

#include "query/solve/search/large_grid.hpp"

namespace tilebase::detail {

/// Fills `table`, which is zero and has a word to spare, for two tiles or more. The first has the lowest
/// digit.
void count_pairs(const SearchGrid& grid, std::span<const int> tiles, std::uint64_t* table,
                 const std::function<void()>& pulse);

}  // namespace tilebase::detail
