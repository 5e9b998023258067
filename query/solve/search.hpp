// IDA* for one goal: the bound rises by 2 until a pass finds a solution.
#pragma once

#include <chrono>

#include "platform/parallel.hpp"
#include "query/solve/subtree.hpp"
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
    std::optional<Node> pass(const Tree& tree, int bound, bool first, std::uint64_t& nodes);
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
