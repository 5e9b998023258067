// IDA* for one goal: the bound rises by 2 until a pass finds a solution.
//
// Where any solution will do, each pass keeps its *leads*: the nodes that got within a fixed number of moves
// of its bound. The next looks under those first,
// which mostly spares it the rest of the last and largest tree.
#pragma once

#include "query/search/subtree.hpp"

namespace tilebase::detail {

/// Its boards must be able to reach the goal. Its calls share one timeout, and throw Stopped or TimedOut.
class Search {
public:
    /// The guide must serve the goal. It, the clock and the crew must outlive the search.
    Search(const Guide& guide, const Board& goal, Clock& clock, Crew& crew, bool simd);

    int distance(const Board& board);
    /// The first optimal path in alphabetical order.
    Path first_path(const Board& board);
    /// The same, or nothing if it has more than `moves` moves. The board is known to need no fewer.
    std::optional<Path> first_path_of(const Board& board, int moves);
    bool needs_only(const Board& board, int moves) { return find(board, moves, moves, false).has_value(); }

private:
    struct Found {
        int distance;
        std::uint32_t first_moves;
    };

    [[nodiscard]] std::vector<View> views_of(const Board& board) const;
    /// Tries the bounds from `least` to `most`.
    std::optional<Found> find(const Board& board, int least, int most, bool first);
    std::optional<Node> follow_leads(const Tree& tree, Tree::Outcome& last, int bound);
    Path complete(Board board, Found found);

    const Guide& guide_;
    Board goal_;
    std::vector<Reduction> reductions_;
    Passes passes_;
    bool simd_;
};

}  // namespace tilebase::detail
