#include "query/verify.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "core/moves.hpp"
#include "core/os/threads.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// If only the goal is 0 and every other state has a closer neighbour, each stored distance is the length
/// of some path. If neighbours differ by at most 1, no path is shorter.
void verify_state(const TableFile& table, std::span<const char> distances, Rank rank) {
    const TableHead& head = table.head();
    const Ranking& ranking = *head.ranking();
    const Board board = ranking.unrank(rank);
    const int distance = distances[rank];
    const auto fail = [&](const std::string& but) {
        table.fail(formatted("{} is stored at distance {}, but {}", to_string(board), distance, but));
    };
    if ((distance == 0) != (board == head.goal)) fail(distance == 0 ? "is not the goal" : "is the goal");

    bool has_closer = distance == 0;
    // A single step changes the colour of the blank's cell, and so the parity of the distance.
    const int least_change = head.metric == Metric::Single ? 1 : 0;
    const int start = board.blank();
    for (const Move move : all_moves) {
        Board next = board;
        for (int blank = start, steps = 0; steps < reach_of(head.metric); ++steps) {
            const auto cell = neighbour(board.shape(), blank, move);
            if (!cell) break;
            next = next.swapped(std::exchange(blank, *cell), *cell);
            const auto next_rank = ranking.rank(next);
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

void verify_distances(const TableFile& table, int threads, const Proved& proved) {
    const std::span<const char> distances = table.all(threads);  // Which checks every hash.
    std::mutex mutex;
    Histogram histogram{};
    parallel_for(table.frames(), threads, [&](std::size_t frame) {
        const std::size_t first = frame << table.frame_bits();
        const std::size_t end = std::min((frame + 1) << table.frame_bits(), distances.size());
        Histogram counts{};
        for (std::size_t rank = first; rank < end; ++rank) {
            verify_state(table, distances, static_cast<Rank>(rank));
            ++counts[distances[rank]];
        }
        const std::lock_guard lock(mutex);
        std::ranges::transform(histogram, counts, histogram.begin(), std::plus());
        proved(end - first);
    });
    const Histogram& stored = table.head().histograms[0];
    for (int depth = 0; depth < depth_limit; ++depth) {
        if (histogram[depth] == stored[depth]) continue;
        table.fail(formatted("the histogram has {} at distance {}, but the table has {}",
                             counted(stored[depth], "state"), depth, with_commas(histogram[depth])));
    }
}

}  // namespace

void verify(const TableFile& file, int threads, const std::function<void(std::uint64_t)>& progress) {
    std::uint64_t total = 0;
    const Proved proved = [&](std::uint64_t more) {
        if (progress) progress(total += more);
    };
    if (file.head().ranking()) return verify_distances(file, threads, proved);
    for (std::size_t part = 0; part < file.head().histograms.size(); ++part) {
        (file.head().patterns() ? verify_pattern : verify_axis)(file, part, threads, proved);
    }
}

}  // namespace tilebase::detail
