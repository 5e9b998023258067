// IDA* for one goal: the bound rises by 2 until a pass finds a solution.
//
// Where any solution will do, each pass keeps its *leads*: the nodes that got within a fixed number of moves
// of its bound. The next looks under those first,
// which mostly spares it the rest of the last and largest tree.
#pragma once

#include <chrono>

#include "platform/parallel.hpp"
#include "query/solve/search/subtree.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// Its boards must be able to reach the goal. Its calls share one timeout, and throw Stopped or TimedOut.
class Search {
public:
    /// The guide must serve the goal. It, the effort and the crew must outlive the search.
    Search(const Guide& guide, const Board& goal, const Effort& effort, Crew& crew, bool simd);

    int distance(const Board& board);
    /// The first optimal path in alphabetical order.
    Path first_path(const Board& board);
    /// The same, or nothing if it has more than `moves` moves. The board is known to need no fewer.
    std::optional<Path> first_path_of(const Board& board, int moves);
    bool needs_only(const Board& board, int moves) { return find(board, moves, moves, false).has_value(); }

private:
    using Clock = std::chrono::steady_clock;

    struct Found {
        int distance;
        std::uint32_t first_moves;
    };

    [[nodiscard]] std::vector<View> views_of(const Board& board) const;
    /// Tries the bounds from `least` to `most`.
    std::optional<Found> find(const Board& board, int least, int most, bool first);
    /// `size` is the number of nodes that the last pass made.
    Tree::Outcome pass(const Tree& tree, std::vector<Node> stack, Aim aim, std::uint64_t size);
    std::optional<Node> follow_leads(const Tree& tree, Tree::Outcome& last, int bound);
    Path complete(Board board, Found found);
    void report(int bound, std::uint64_t nodes) const;

    const Guide& guide_;
    Board goal_;
    std::vector<Reduction> reductions_;
    const Effort& effort_;
    Crew& crew_;
    bool simd_;

    Clock::duration spent_{};  // Before this call,
    Clock::time_point start_;  // which started then.
    int proved_ = 0;           // The highest bound of any call.
};

}  // namespace tilebase::detail
