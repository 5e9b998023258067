#pragma once

#include "query/catalog.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// A board that the metric does not serve. It costs no other board its answer.
class Unserved : public Error {
public:
    using Error::Error;
};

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
    /// If the time is over when the bounds meet, `AnyOptimal` allows another path than the first.
    enum class Fallback { None, AnyOptimal };
    std::optional<Path> first_path(const LargeBoard& board, Fallback fallback = Fallback::None);
    /// By a short search, or else `distance_not_known`.
    Distance distance_if_near(const LargeBoard& board);

    std::optional<Path> first_path_of(const LargeBoard& board, int moves);
    bool needs_only(const LargeBoard& board, int moves);

private:
    template <class Use>
    auto with_search(Clock& clock, const Use& use);
    /// After a timeout, a quick solution that is as short as the bound. Otherwise it throws, with both
    /// bounds.
    Path meet_bound(const LargeBoard& board, const TimedOut& error);

    const Catalog& catalog_;
    LargeBoard goal_;
    const Effort& effort_;
    Crew* crew_;
    Clock clock_{effort_, effort_.timeout.value_or(large_timeout), {.without_tables = true}};
};

}  // namespace tilebase::detail
