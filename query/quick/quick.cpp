#include "query/quick/quick.hpp"

#include "core/moves.hpp"
#include "query/quick/beam.hpp"
#include "query/search/deepening.hpp"

namespace tilebase::detail {

Attempt search_briefly(const Board& board, const Board& goal, Metric metric, std::uint64_t nodes,
                       LargeHeuristics& heuristics, Clock& clock, const GoOn& go_on) {
    const auto expander = metric == Metric::Multi ? expand_pushes_briefly(board, goal, nodes)
                                                  : expand_briefly(board, goal, heuristics, nodes, go_on);
    return deepen(*expander, metric, 0, no_bound, true, clock);
}

QuickSolution solve_quickly(const Board& board, const Board& goal, int level, Metric metric,
                            LargeHeuristics& heuristics, Clock& clock) {
    // A few hundredths of each level's work.
    constexpr std::array<std::uint64_t, max_quick_level> exact_nodes{20'000, 200'000, 2'000'000, 2'000'000};

    std::optional<Path> best;
    int at_least = 0;
    Clock overtime = clock.overtime();  // For the first solution.
    const GoOn go_on = [&](std::uint64_t nodes) {
        clock.ask(at_least, nodes);
        return !clock.is_over() || (!best && !overtime.is_over());
    };
    const auto try_level = [&](int i) {
        if (i == 0 || exact_nodes[i] > exact_nodes[i - 1]) {
            Attempt attempt = search_briefly(board, goal, metric, exact_nodes[i], heuristics, clock, go_on);
            at_least = std::max(at_least, attempt.at_least);
            if (attempt.moves) return std::move(*attempt.moves);
        }
        return short_path(board, goal, i + 1, go_on);
    };
    clock.run([&] {
        best = overtime.run([&] { return try_level(0); });
        for (int i = 1; i < level && count_moves(*best, metric) > at_least && go_on(0); ++i) {
            Path path = try_level(i);
            const int moves = count_moves(path, metric);
            if (moves < count_moves(*best, metric)) best = std::move(path);
        }
    });
    return {std::move(*best), at_least};
}

}  // namespace tilebase::detail
