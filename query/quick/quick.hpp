#pragma once

#include "query/search/large_search.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// Each level up to this one in turn: a short exact search, then a beam. The board must be able to reach the
/// goal. Once the time is over, it returns the best so far. Throws Stopped.
QuickSolution solve_quickly(const LargeBoard& board, const LargeBoard& goal, int level, Metric metric,
                            LargeGuides& guides, Clock& clock);

}  // namespace tilebase::detail
