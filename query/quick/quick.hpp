#pragma once

#include "query/search/large_search.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// An exact search of about so many nodes, which depends on nothing but these arguments unless `go_on` ends
/// it. Its moves are the whole first solution.
Attempt search_briefly(const Board& board, const Board& goal, Metric metric, std::uint64_t nodes,
                       LargeHeuristics& heuristics, Clock& clock, const GoOn& go_on);

/// Each level up to this one in turn: a short exact search, then a beam. The board must be able to reach the
/// goal. Once the time is over, it returns the best so far. Throws Stopped.
QuickSolution solve_quickly(const Board& board, const Board& goal, int level, Metric metric,
                            LargeHeuristics& heuristics, Clock& clock);

}  // namespace tilebase::detail
