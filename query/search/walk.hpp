// The expanders that need no table, for boards of any size.
#pragma once

#include "query/search/heuristic.hpp"

namespace tilebase::detail {

/// For the single-tile metric.
std::unique_ptr<Expander> expand_by_conflicts(const Board& board, const Board& goal, const Means& means);

/// On one thread, for about so many nodes in all. What they find does not depend on the platform, unless
/// `go_on` ends it. A push on a large board counts as several nodes.
std::unique_ptr<Expander> expand_briefly(const Board& board, const Board& goal, Prunings& prunings,
                                         std::uint64_t nodes, GoOn go_on);
std::unique_ptr<Expander> expand_pushes_briefly(const Board& board, const Board& goal, std::uint64_t nodes);

}  // namespace tilebase::detail
