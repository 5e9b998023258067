#include "query/lib/path_cache.hpp"

#include <bit>
#include <cstring>

namespace tilebase::detail {
namespace {

/// By a byte of a packed path.
constexpr auto four_moves = [] {
    std::array<std::array<Move, 4>, 256> table{};
    for (int byte = 0; byte < 256; ++byte) {
        for (int i = 0; i < 4; ++i) table[byte][i] = all_moves[byte >> (2 * i) & 3];
    }
    return table;
}();

}  // namespace

PathCache::PathCache(const Lookup& lookup)
    : lookup_(lookup),
      per_blank_(states_per_blank(lookup.goal().shape)),
      distances_(lookup.table().all()),
      paths_(distances_.size()) {
    const Shape shape = goal().shape;
    const Reduction& reduction = lookup.reduction();
    for (int from = 0; from < shape.cells(); ++from) {
        for (std::size_t move = 0; move < all_moves.size(); ++move) {
            for (int to = 0; to < shape.cells(); ++to) {
                if (neighbour(shape, reduction.source(from), all_moves[move]) != reduction.source(to)) {
                    continue;
                }
                steps_[from].push_back({move, to, MoveTable(lookup.table().goal().shape, from, to)});
            }
        }
    }
    const Order solved = reduction.order(goal());
    paths_[rank(solved.blank, solved.index)] = 1;
}

Distance PathCache::first_path(const Board& board, Path& path) {
    const Order order = lookup_.reduction().order(board);
    if (!lookup_.table().ranking().rank(order)) {
        path.clear();
        return Distance::Unsolvable;
    }
    const std::uint64_t packed = packed_path(order.blank, order.index);
    // All 32 and then cut, since a loop of the path's own length would be mispredicted.
    std::array<Move, 32> moves{};
    for (std::size_t i = 0; i < 8; ++i) {
        std::memcpy(&moves[4 * i], four_moves[packed >> (8 * i) & 255].data(), 4);
    }
    path.assign(moves.begin(), moves.begin() + std::bit_width(packed) / 2);
    return static_cast<Distance>(path.size());
}

std::uint64_t PathCache::packed_path(int blank, std::uint32_t order) {
    const Rank here = rank(blank, order);
    if (paths_[here] != 0) return paths_[here];
    for (const Step& step : steps_[blank]) {
        const std::uint32_t next = step.order(order);
        if (to_int(distances_[rank(step.blank, next)]) != to_int(distances_[here]) - 1) continue;
        return paths_[here] = packed_path(step.blank, next) << 2 | step.move;
    }
    fail_on_the_way(lookup_, lookup_.unrank(here));
}

}  // namespace tilebase::detail
