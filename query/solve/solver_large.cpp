#include "query/solve/solver_large.hpp"

#include "platform/text.hpp"
#include "query/solve/quick/quick.hpp"

namespace tilebase::detail {

template <class Use>
auto LargeSolver::with_search(const Use& use) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    const auto pulse = [&](int bound, std::uint64_t nodes) {
        const int proved = std::max(proved_, bound);
        if (effort_.keep_going && !effort_.keep_going({{}, proved, nodes, true})) {
            throw Stopped(formatted("the search was stopped; the distance is at least {}", proved), proved);
        }
        if (spent_ + (Clock::now() - start) > effort_.timeout.value_or(large_timeout)) {
            throw TimedOut(formatted("the search ran out of time; the distance is at least {}", proved),
                           proved);
        }
    };
    Crew own_crew(crew_ != nullptr ? 1 : thread_count(effort_.threads));
    LargeSearch search(goal_, catalog_.large_guides(), crew_ != nullptr ? *crew_ : own_crew, pulse);
    auto result = use(search);
    spent_ += Clock::now() - start;
    return result;
}

TimedOut LargeSolver::with_both_bounds(const LargeBoard& board, const TimedOut& error) const {
    const QuickSolution quick = solve_quickly(board, goal_, 1, metric(), catalog_.large_guides(), effort_);
    const int at_least = std::max(error.at_least(), quick.at_least);
    const auto at_most = static_cast<int>(quick.moves.size());
    return {formatted("the search ran out of time; the distance is at least {} and at most {}", at_least,
                      at_most),
            at_least, at_most};
}

Distance LargeSolver::distance(const LargeBoard& board) {
    if (!solvable(board, goal_)) return unsolvable;
    int found = 0;
    try {
        found = with_search([&](LargeSearch& search) { return search.distance(board); });
    } catch (const TimedOut& error) {
        TimedOut bounds = with_both_bounds(board, error);
        if (bounds.at_least() != bounds.at_most()) throw std::move(bounds);
        found = bounds.at_least();
    }
    if (found > std::numeric_limits<Distance>::max()) {
        throw TimedOut(formatted("the distance is {}, which is more than a Distance holds", found), found,
                       found);
    }
    proved_ = std::max(proved_, found);
    return static_cast<Distance>(found);
}

std::optional<Path> LargeSolver::first_path(const LargeBoard& board) {
    if (!solvable(board, goal_)) return std::nullopt;
    try {
        Path path = with_search([&](LargeSearch& search) { return search.first_path(board); });
        proved_ = std::max(proved_, static_cast<int>(path.size()));
        return path;
    } catch (const TimedOut& error) {
        throw with_both_bounds(board, error);
    }
}

std::optional<Path> LargeSolver::first_path_of(const LargeBoard& board, int moves) {
    return with_search([&](LargeSearch& search) { return search.first_path_of(board, moves); });
}

bool LargeSolver::needs_only(const LargeBoard& board, int moves) {
    return with_search([&](LargeSearch& search) { return search.needs_only(board, moves); });
}

}  // namespace tilebase::detail
