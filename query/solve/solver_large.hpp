#pragma once

#include <chrono>

#include "query/solve/tables/catalog.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// As a Solver, for more than `max_cells`. Its searches share one timeout, and throw Stopped or TimedOut.
class LargeSolver {
public:
    /// Without a crew, searches have the effort's threads to themselves. All must outlive it.
    LargeSolver(const Catalog& catalog, LargeBoard goal, const Effort& effort, Crew* crew)
        : catalog_(catalog), goal_(std::move(goal)), effort_(effort), crew_(crew) {}

    [[nodiscard]] const LargeBoard& goal() const { return goal_; }
    static Metric metric() { return Metric::Single; }

    /// The TimedOut of these two has both bounds.
    Distance distance(const LargeBoard& board);
    std::optional<Path> first_path(const LargeBoard& board);

    std::optional<Path> first_path_of(const LargeBoard& board, int moves);
    bool needs_only(const LargeBoard& board, int moves);

private:
    template <class Use>
    auto with_search(const Use& use);
    [[nodiscard]] TimedOut with_both_bounds(const LargeBoard& board, const TimedOut& error) const;

    const Catalog& catalog_;
    LargeBoard goal_;
    const Effort& effort_;
    Crew* crew_;
    std::chrono::steady_clock::duration spent_{};
    int proved_ = 0;  // The highest distance that any call has found.
};

}  // namespace tilebase::detail
