#include "query/solve/quick/quick.hpp"

#include "core/metric.hpp"
#include "platform/text.hpp"
#include "query/solve/quick/beam.hpp"
#include "query/solve/search/brief_pushes.hpp"

namespace tilebase::detail {

QuickSolution solve_quickly(const LargeBoard& board, const LargeBoard& goal, int level, Metric metric,
                            LargeGuides& guides, const Effort& effort) {
    // A few hundredths of each level's work. The last is no longer, since nothing can stop it.
    constexpr std::array<std::uint64_t, max_quick_level> exact_nodes{20'000, 200'000, 2'000'000, 2'000'000};

    const auto start = std::chrono::steady_clock::now();
    std::optional<Path> best;
    int at_least = 0;
    const auto go_on = [&](std::uint64_t nodes) {
        if (effort.keep_going && !effort.keep_going({{}, at_least, nodes, true})) {
            throw Stopped(formatted("the search was stopped; the distance is at least {}", at_least),
                          at_least);
        }
        return !best || !effort.timeout || std::chrono::steady_clock::now() - start <= *effort.timeout;
    };
    for (int i = 0; i < level && !(best && count_moves(*best, metric) == at_least) && go_on(0); ++i) {
        if (i == 0 || exact_nodes[i] > exact_nodes[i - 1]) {
            Attempt attempt = metric == Metric::Multi ? search_pushes_briefly(board, goal, exact_nodes[i])
                                                      : search_briefly(board, goal, guides, exact_nodes[i]);
            at_least = attempt.at_least;
            if (attempt.path) return {std::move(*attempt.path), at_least};
        }
        auto path = short_path(board, goal, i + 1, go_on);
        if (path && (!best || count_moves(*path, metric) < count_moves(*best, metric))) {
            best = std::move(path);
        }
    }
    return {std::move(*best), at_least};
}

}  // namespace tilebase::detail
