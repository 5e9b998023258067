#pragma once

#include "query/search/walk.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// The shorter of a beam from each end, for a board that is known to need `at_least` moves.
Path search_beams(const Board& board, const Board& goal, Metric metric, int level, int at_least, Crew& crew,
                  const GoOn& go_on);

/// An exact search of about so many nodes, which depends on nothing but these arguments unless `go_on` ends
/// it. Its moves are the whole first solution.
Attempt search_briefly(const Board& board, const Board& goal, Metric metric, std::uint64_t nodes,
                       Prunings& prunings, Clock& clock, const GoOn& go_on);

/// Each level up to this one in turn: a short exact search, then the beams. The board must be able
/// to reach the goal. Once the time is over, it returns the best so far. Throws Stopped.
QuickSolution solve_quickly(const Board& board, const Board& goal, int level, Metric metric,
                            Prunings& prunings, Crew& crew, Clock& clock);

}  // namespace tilebase::detail
