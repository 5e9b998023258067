#include "query/quick/quick.hpp"

#include "core/moves.hpp"
#include "query/quick/beam.hpp"
#include "query/search/deepening.hpp"

namespace tilebase::detail {
namespace quick {
namespace {

/// Leaves out the lines that are solved, but for a margin to move in.
Jumble unsolved_part(const Jumble& jumble) {
    constexpr int margin = 2;
    const Point end = jumble.point(jumble.shape.cells() - 1);
    Point first = jumble.point(jumble.blank);
    Point last = first;
    for (int cell = 0; cell < jumble.shape.cells(); ++cell) {
        if (jumble.homes[cell] == cell) continue;
        const Point at = jumble.point(cell);
        first = {std::min(first.row, at.row), std::min(first.column, at.column)};
        last = {std::max(last.row, at.row), std::max(last.column, at.column)};
    }
    return jumble.part({std::max(first.row - margin, 0), std::max(first.column - margin, 0)},
                       {std::min(last.row + margin, end.row), std::min(last.column + margin, end.column)});
}

/// If the blank is home and all the work is far away, it walks there, and its home goes with it. Returns
/// those moves, which must be taken back once the work is done.
Path walk_to_work(Jumble& jumble) {
    Path path;
    if (jumble.homes[jumble.blank] != jumble.blank) return path;
    const auto way_to = [&](int cell) { return jumble.point(cell) - jumble.point(jumble.blank); };
    int nearest = -1;
    for (int cell = 0; cell < jumble.shape.cells(); ++cell) {
        const bool is_nearer = nearest < 0 || way_to(cell).steps() < way_to(nearest).steps();
        if (jumble.homes[cell] != cell && is_nearer) nearest = cell;
    }
    while (nearest >= 0 && way_to(nearest).steps() > 3) {
        const auto [down, right] = way_to(nearest);
        path.push_back(std::abs(down) > std::abs(right) ? (down > 0 ? Move::Down : Move::Up)
                                                        : (right > 0 ? Move::Right : Move::Left));
        jumble.blank = *neighbour(jumble.shape, jumble.blank, path.back());
    }
    return path;
}

/// For each of two ends. `level` is 1 to 4.
std::uint32_t beam_width(const Jumble& jumble, int level, int at_least) {
    constexpr std::array<std::uint64_t, 4> nodes{38'000, 260'000, 3'000'000, 45'000'000};
    // A narrower beam loses its way, so very large boards take longer instead.
    constexpr std::array<std::uint64_t, 4> least{8, 18, 150, 1200};
    // The formula is the same for every word size, as the result must be.
    constexpr std::uint64_t memory = 150 << 20;
    // A board's grid, and then its node, field, candidates and hashes.
    const std::uint64_t board_bytes =
        sizeof(Place) * (jumble.shape.rows + 2) * (jumble.shape.columns + 1) + 232;
    const std::uint64_t moves = std::max(jumble.distance(), at_least) * 7 / 5 + 10;
    // Here even the narrowest beam would take as long as the next level.
    if (level == 1 && moves > 400'000) return 0;
    const std::uint64_t width = std::max(nodes[level - 1] / moves, least[level - 1]);
    return static_cast<std::uint32_t>(std::min(width, memory / board_bytes));
}

}  // namespace

Path descend(Jumble jumble, const WeightSets& sets, std::uint32_t width, const GoOn& go_on) {
    Path path = walk_to_work(jumble);
    const Path way_back = reversed(path);
    while (jumble.distance() > 0) {
        if (!go_on(0)) width = 0;
        jumble = unsolved_part(jumble);
        if (width > 0 && jumble.shape.cells() > 4) {
            for (const Move move : search_beam(jumble, sets[weight_set_of(jumble.shape)], width, go_on)) {
                jumble.play(move);
                path.push_back(move);
            }
            if (jumble.distance() == 0) break;
        }
        for (const std::size_t before = path.size(); path.size() == before;) peel_line(jumble, path);
    }
    path.insert(path.end(), way_back.begin(), way_back.end());
    return path;
}

}  // namespace quick

Path search_beams(const Board& board, const Board& goal, Metric metric, int level, int at_least, Crew& crew,
                  const GoOn& go_on) {
    using namespace quick;
    const std::array ends{Jumble::of(board, goal), Jumble::of(goal, board)};  // NOLINT(*-call-argument)
    const std::uint32_t width = beam_width(ends[0], level, metric == Metric::Single ? at_least : 0);
    std::array<Path, 2> paths;
    crew.share(2, [&](std::size_t end) { paths[end] = descend(ends[end], weight_sets, width, go_on); });
    return count_moves(paths[1], metric) < count_moves(paths[0], metric) ? reversed(paths[1]) : paths[0];
}

Attempt search_briefly(const Board& board, const Board& goal, Metric metric, std::uint64_t nodes,
                       Prunings& prunings, Clock& clock, const GoOn& go_on) {
    const auto expander = metric == Metric::Multi ? expand_pushes_briefly(board, goal, nodes)
                                                  : expand_briefly(board, goal, prunings, nodes, go_on);
    return deepen(*expander, metric, 0, no_bound, true, clock);
}

QuickSolution solve_quickly(const Board& board, const Board& goal, int level, Metric metric,
                            Prunings& prunings, Crew& crew, Clock& clock) {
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
            Attempt attempt = search_briefly(board, goal, metric, exact_nodes[i], prunings, clock, go_on);
            at_least = std::max(at_least, attempt.at_least);
            if (attempt.moves) return std::move(*attempt.moves);
        }
        return search_beams(board, goal, metric, i + 1, at_least, crew, go_on);
    };
    clock.run([&] {
        best = overtime.run([&] { return try_level(0); });
        const auto may_improve = [&] { return count_moves(*best, metric) > at_least && go_on(0); };
        for (int i = 1; i < level && may_improve(); ++i) {
            Path path = try_level(i);
            const int moves = count_moves(path, metric);
            if (moves < count_moves(*best, metric)) best = std::move(path);
        }
    });
    return {std::move(*best), at_least};
}

}  // namespace tilebase::detail
