// IDA* for one goal in the multi-tile metric: the bound rises by 1 until a pass finds a solution.
#pragma once

#include "query/search/multi_tree.hpp"

namespace tilebase::detail {

/// It has the calls and the contract of a Search. Distances count pushes, and paths are of single steps.
class MultiSearch {
public:
    /// The guides must serve the goal. They, the clock and the crew must outlive the search.
    MultiSearch(AxisGuides& guides, const Board& goal, Clock& clock, Crew& crew, int threads, bool simd)
        : guides_(guides), goal_(goal), passes_(clock, crew), threads_(threads), simd_(simd) {}

    int distance(const Board& board);
    /// The first optimal path, when they are ordered push by push, by letter and then by count.
    Path first_path(const Board& board);
    /// The same, or nothing if it has more than `moves` pushes. The board is known to need no fewer.
    std::optional<Path> first_path_of(const Board& board, int moves);
    bool needs_only(const Board& board, int moves) { return find(board, moves, moves, false).has_value(); }

private:
    struct Found {
        int distance;
        std::uint64_t first_blanks;
    };

    /// Tries the bounds from `least` to `most`.
    std::optional<Found> find(const Board& board, int least, int most, bool first);
    Path complete(Board board, Found found);

    AxisGuides& guides_;
    std::shared_ptr<const AxisGuide> guide_;
    Board goal_;
    Passes passes_;
    int threads_;
    bool simd_;
};

}  // namespace tilebase::detail
