#pragma once

#include "query/solve/search/large_search.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// Each level up to this one in turn: a short exact search, then a beam. The board must be able to reach the
/// goal. Throws Stopped.
QuickSolution solve_quickly(const LargeBoard& board, const LargeBoard& goal, int level, Metric metric,
                            LargeGuides& guides, const Effort& effort);

}  // namespace tilebase::detail
