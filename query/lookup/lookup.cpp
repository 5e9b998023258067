#include "query/lookup/lookup.hpp"

#include <bit>
#include <cstring>

#include "core/moves.hpp"
#include "core/text.hpp"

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

[[noreturn]] void fail_at(const Lookup& lookup, const Board& board) {
    lookup.table().fail(formatted("the distance of {} is wrong", to_string(board)));
}

}  // namespace

void Lookup::distances(std::span<const Board> boards, Distance* out, int threads) const {
    constexpr Rank none = ~Rank{0};
    std::vector<Rank> ranks(boards.size());
    std::ranges::transform(boards, ranks.begin(), [&](const Board& board) {
        return ranking_.rank(reduction_.order(board)).value_or(none);
    });
    if (!table_->is_whole()) {
        std::vector<bool> wanted(table_->frames());
        for (const Rank rank : ranks) {
            if (rank != none) wanted[rank >> table_->frame_bits()] = true;
        }
        table_->need(wanted, threads);
    }
    constexpr std::size_t ahead = 32;
    const char* const bytes = table_->data();
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        if (i + ahead < ranks.size()) {
            __builtin_prefetch(bytes + (ranks[i + ahead] == none ? 0 : ranks[i + ahead]));
        }
        out[i] = ranks[i] == none ? unsolvable : Distance{bytes[ranks[i]]};
    }
}

std::optional<Path> walk_down(const Lookup& lookup, const Board& board) {
    const Distance distance = lookup.distance(board);
    if (distance == unsolvable) return std::nullopt;
    Path path;
    Board now = board;
    for (int left = distance - 1; left >= 0; --left) {
        const auto push = find_push(now, lookup.table().head().metric,
                                    [&](Push, const Board& next) { return lookup.distance(next) == left; });
        if (!push) fail_at(lookup, now);
        append(path, *push);
        now = pushed(now, *push);
    }
    if (now != lookup.goal()) fail_at(lookup, now);
    return path;
}

PathCache::PathCache(const Lookup& lookup)
    : per_blank_(states_per_blank(lookup.goal().shape())),
      distances_(lookup.all()),
      paths_(distances_.size()) {
    const Shape shape = lookup.goal().shape();
    const Reduction& reduction = lookup.reduction();
    for (int from = 0; from < shape.cells(); ++from) {
        for (std::size_t move = 0; move < all_moves.size(); ++move) {
            for (int to = 0; to < shape.cells(); ++to) {
                if (neighbour(shape, reduction.source(from), all_moves[move]) != reduction.source(to)) {
                    continue;
                }
                steps_[from].push_back({move, to, MoveTable(lookup.table().head().goal.shape(), from, to)});
            }
        }
    }
    const Order solved = reduction.order(lookup.goal());
    paths_[rank(solved.blank, solved.index)] = 1;
}

std::optional<Path> PathCache::first_path(const Lookup& lookup, const Board& board) const {
    const Order order = lookup.reduction().order(board);
    if (!lookup.ranking().rank(order)) return std::nullopt;
    const std::uint64_t packed = packed_path(lookup, order.blank, order.index);
    // All 32 and then cut, since a loop of the path's own length would be mispredicted.
    std::array<Move, 32> moves{};
    for (std::size_t i = 0; i < 8; ++i) {
        std::memcpy(&moves[4 * i], four_moves[packed >> (8 * i) & 255].data(), 4);
    }
    return Path(moves.begin(), moves.begin() + std::bit_width(packed) / 2);
}

std::uint64_t PathCache::packed_path(const Lookup& lookup, int blank, std::uint32_t order) const {
    const Rank here = rank(blank, order);
    if (const std::uint64_t known = paths_[here].load(std::memory_order_relaxed)) return known;
    for (const Step& step : steps_[blank]) {
        const std::uint32_t next = step.order(order);
        if (distances_[rank(step.blank, next)] != distances_[here] - 1) continue;
        const std::uint64_t path = packed_path(lookup, step.blank, next) << 2 | step.move;
        paths_[here].store(path, std::memory_order_relaxed);  // Any thread would find the same.
        return path;
    }
    fail_at(lookup, lookup.unrank(here));
}

}  // namespace tilebase::detail
