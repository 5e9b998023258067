#include "query/solver_large.hpp"

#include "core/text.hpp"
#include "query/quick/quick.hpp"

namespace tilebase::detail {

template <class Use>
auto LargeSolver::with_search(Clock& clock, const Use& use) {
    Crew own_crew(crew_ != nullptr ? 1 : thread_count(effort_.threads));
    LargeSearch search(goal_, catalog_.large_guides(), crew_ != nullptr ? *crew_ : own_crew, clock);
    return use(search);
}

Path LargeSolver::meet_bound(const LargeBoard& board, const TimedOut& error) {
    if (clock_.is_settled()) throw TimedOut(error);
    QuickSolution quick = solve_quickly(board, goal_, 1, metric(), catalog_.large_guides(), clock_);
    const int at_least = std::max(error.at_least(), quick.at_least);
    const auto at_most = static_cast<int>(quick.moves.size());
    if (at_least == at_most) return std::move(quick.moves);
    throw TimedOut(formatted("the search ran out of time; the distance is at least {} and at most {}",
                             at_least, at_most),
                   at_least, at_most);
}

Distance LargeSolver::distance(const LargeBoard& board) {
    if (!solvable(board, goal_)) return unsolvable;
    int found = 0;
    try {
        found = with_search(clock_, [&](LargeSearch& search) { return search.distance(board); });
    } catch (const TimedOut& error) {
        found = static_cast<int>(meet_bound(board, error).size());
    }
    if (found > std::numeric_limits<Distance>::max()) {
        throw TimedOut(formatted("the distance is {}, which is more than a Distance holds", found), found,
                       found);
    }
    clock_.settle(found);
    return static_cast<Distance>(found);
}

Distance LargeSolver::distance_if_near(const LargeBoard& board) {
    if (!solvable(board, goal_)) return unsolvable;
    constexpr std::uint64_t work = 10'000'000;  // A node costs as much as a line is long.
    const auto path =
        search_briefly(board, goal_, catalog_.large_guides(), work / (board.rows() + board.columns()),
                       [](std::uint64_t) { return true; })
            .path;
    return path && path->size() <= std::numeric_limits<Distance>::max() ? static_cast<Distance>(path->size())
                                                                        : distance_not_known;
}

std::optional<Path> LargeSolver::first_path(const LargeBoard& board, Fallback fallback) {
    if (!solvable(board, goal_)) return std::nullopt;
    Path path;
    try {
        path = with_search(clock_, [&](LargeSearch& search) { return search.first_path(board); });
    } catch (const TimedOut& error) {
        path = meet_bound(board, error);
        const auto moves = static_cast<int>(path.size());
        try {
            Clock overtime = clock_.overtime();
            path = *with_search(overtime,
                                [&](LargeSearch& search) { return search.first_path_of(board, moves); });
        } catch (const TimedOut& late) {
            if (fallback == Fallback::None) throw TimedOut(late.what(), moves, moves);
        }
    }
    clock_.settle(static_cast<int>(path.size()));
    return path;
}

std::optional<Path> LargeSolver::first_path_of(const LargeBoard& board, int moves) {
    return with_search(clock_, [&](LargeSearch& search) { return search.first_path_of(board, moves); });
}

bool LargeSolver::needs_only(const LargeBoard& board, int moves) {
    return with_search(clock_, [&](LargeSearch& search) { return search.needs_only(board, moves); });
}

}  // namespace tilebase::detail
