// IDA* for boards of any size. It starts on linear conflicts, and takes up better guides between its passes.
// They change only how long it takes: every pass that can succeed has the same first path.
#pragma once

#include <functional>
#include <optional>

#include "query/search/clock.hpp"
#include "query/search/large_guides.hpp"

namespace tilebase::detail {

/// Its boards must be able to reach the goal.
class LargeSearch {
public:
    /// The guides, the crew and the clock must outlive the search.
    LargeSearch(const LargeBoard& goal, LargeGuides& guides, Crew& crew, Clock& clock);

    int distance(const LargeBoard& board);
    /// The first optimal path in alphabetical order.
    Path first_path(const LargeBoard& board);
    /// The same, or nothing if it has more than `moves` moves. The board is known to need no fewer.
    std::optional<Path> first_path_of(const LargeBoard& board, int moves);
    bool needs_only(const LargeBoard& board, int moves);

private:
    /// An optimal path of `most` moves or fewer, for a board that is known to need `least`.
    std::optional<Path> find(const LargeBoard& board, int least, int most, bool first);

    LargeBoard goal_;
    SearchGrid grid_;
    LargeGuides& guides_;
    Crew& crew_;
    Clock& clock_;
};

struct Attempt {
    int at_least;              // Proved, and of the distance's parity. More nodes never lower it.
    std::optional<Path> path;  // The first optimal one.
};

/// On one thread, for about `nodes` nodes at most, with no pattern tables. The board must be able to reach
/// the goal. The result does not depend on what the guides hold, or on the platform, unless `go_on` ends it.
Attempt search_briefly(const LargeBoard& board, const LargeBoard& goal, LargeGuides& guides,
                       std::uint64_t nodes, const GoOn& go_on);

}  // namespace tilebase::detail
