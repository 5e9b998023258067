#include "query/verify.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "core/metric.hpp"
#include "core/os/parallel.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

void verify_state(const Table& table, std::span<const Depth> distances, Rank rank) {
    const Board board = table.ranking().unrank(rank);
    const int distance = static_cast<std::uint8_t>(distances[rank]);
    const auto fail = [&](const std::string& but) {
        table.fail(formatted("{} is stored at distance {}, but {}", to_string(board), distance, but));
    };
    if ((distance == 0) != (board == table.goal())) fail(distance == 0 ? "is not the goal" : "is the goal");

    bool has_closer = distance == 0;
    // A single step changes the colour of the blank's cell, and so the parity of the distance.
    const int least_change = table.metric() == Metric::Single ? 1 : 0;
    const int start = board.blank();
    for (const Move move : all_moves) {
        Board next = board;
        for (int blank = start, steps = 0; steps < reach_of(table.metric()); ++steps) {
            const auto cell = neighbour(board.shape(), blank, move);
            if (!cell) break;
            next = next.swapped(std::exchange(blank, *cell), *cell);
            const auto next_rank = table.ranking().rank(next);
            const int next_distance = next_rank ? distances[*next_rank] : unsolvable;
            const int change = std::abs(next_distance - distance);
            if (change < least_change || change > 1) {
                fail(formatted("its neighbour {} at {}", to_string(next), next_distance));
            }
            has_closer |= next_distance < distance;
        }
    }
    if (!has_closer) fail("has no closer neighbour");
}

}  // namespace

void verify(const Table& table, int threads, const std::function<void(Rank)>& progress) {
    const std::span<const Depth> distances = table.all(threads);  // Which checks every hash.
    const Shape shape = table.goal().shape();
    std::mutex mutex;
    Histogram histogram{};
    Rank proved = 0;
    parallel_for(frame_count(shape), threads, [&](std::size_t frame) {
        const std::span<const Depth> part = frame_part(distances.data(), shape, frame);
        Histogram counts{};
        for (const Depth& distance : part) {
            verify_state(table, distances, static_cast<Rank>(&distance - distances.data()));
            ++counts[distance];
        }
        const std::lock_guard lock(mutex);
        std::ranges::transform(histogram, counts, histogram.begin(), std::plus());
        proved += static_cast<Rank>(part.size());
        if (progress) progress(proved);
    });
    for (int depth = 0; depth < table_depth_limit; ++depth) {
        if (histogram[depth] == table.histogram()[depth]) continue;
        table.fail(formatted("the histogram has {} at distance {}, but the table has {}",
                             counted(table.histogram()[depth], "state"), depth,
                             with_commas(histogram[depth])));
    }
}

}  // namespace tilebase::detail
