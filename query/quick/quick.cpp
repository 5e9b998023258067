#include "query/quick/quick.hpp"

#include "core/metric.hpp"
#include "query/quick/beam.hpp"
#include "query/search/brief_pushes.hpp"

namespace tilebase::detail {

QuickSolution solve_quickly(const LargeBoard& board, const LargeBoard& goal, int level, Metric metric,
                            LargeGuides& guides, Clock& clock) {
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
            Attempt attempt = metric == Metric::Multi
                                  ? search_pushes_briefly(board, goal, exact_nodes[i])
                                  : search_briefly(board, goal, guides, exact_nodes[i], go_on);
            at_least = std::max(at_least, attempt.at_least);
            if (attempt.path) return std::move(*attempt.path);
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
