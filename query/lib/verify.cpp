#include "query/lib/verify.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "core/parallel.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

void verify_state(const Table& table, std::span<const Distance> distances, Rank rank) {
    const Board board = table.ranking().unrank(rank);
    const int distance = to_int(distances[rank]);
    const auto fail = [&](const std::string& but) {
        table.fail(concat(to_string(board), " is stored at distance ", distance, ", but ", but));
    };
    if ((distance == 0) != (board == table.goal())) fail(distance == 0 ? "is not the goal" : "is the goal");

    bool has_closer = distance == 0;
    const int blank = board.blank();
    for (const Move move : all_moves) {
        const auto cell = neighbour(board.shape, blank, move);
        if (!cell) continue;
        const Board next = board.swapped(blank, *cell);
        const auto next_rank = table.ranking().rank(next);
        const int next_distance = to_int(next_rank ? distances[*next_rank] : Distance::Unsolvable);
        if (std::abs(next_distance - distance) != 1) {
            fail(concat("its neighbour ", to_string(next), " at ", next_distance));
        }
        has_closer |= next_distance < distance;
    }
    if (!has_closer) fail("has no closer neighbour");
}

}  // namespace

void verify(const Table& table, int threads, const std::function<void(Rank)>& progress) {
    const std::span<const Distance> distances = table.all(threads);  // Which checks every hash.
    const Shape shape = table.goal().shape;
    std::mutex mutex;
    Histogram histogram{};
    Rank proved = 0;
    parallel_for(frame_count(shape), threads, [&](std::size_t frame) {
        const std::span<const Distance> part = frame_part(distances.data(), shape, frame);
        Histogram counts{};
        for (const Distance& distance : part) {
            verify_state(table, distances, static_cast<Rank>(&distance - distances.data()));
            ++counts[to_int(distance)];
        }
        const std::lock_guard lock(mutex);
        std::ranges::transform(histogram, counts, histogram.begin(), std::plus());
        proved += static_cast<Rank>(part.size());
        if (progress) progress(proved);
    });
    for (int depth = 0; depth < depth_limit; ++depth) {
        if (histogram[depth] == table.histogram()[depth]) continue;
        table.fail(concat("the histogram has ", counted(table.histogram()[depth], "state"), " at distance ",
                          depth, ", but the table has ", with_commas(histogram[depth])));
    }
}

}  // namespace tilebase::detail
