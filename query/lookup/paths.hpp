// First paths, by walking down an exact table. A table that leads no closer is a TableError.
#pragma once

#include <atomic>

#include "core/move_table.hpp"
#include "query/lookup/lookup.hpp"

namespace tilebase::detail {

/// The first optimal path in alphabetical order, or nothing if the goal is out of reach.
std::optional<Path> walk_down(const Lookup& lookup, const Board& board);

/// `walk_down` for many boards, and all goals with one table and symmetry. The rest of a first path is a
/// first path too, so each state is stepped from only once, and by its order alone. Threads may share it.
class PathCache {
public:
    /// Does every path fit in one word?
    static bool suits(const Table& table) {
        return table.metric() == Metric::Single && max_depth(table.histogram()) <= 31;
    }

    explicit PathCache(const Lookup& lookup);

    [[nodiscard]] std::optional<Path> first_path(const Lookup& lookup, const Board& board) const;

private:
    /// A move as the user sees it, and what it does as the table sees it.
    struct Step {
        std::size_t move;  // In all_moves.
        int blank;
        MoveTable order;
    };

    [[nodiscard]] Rank rank(int blank, std::uint32_t order) const { return blank * per_blank_ + order / 2; }
    std::uint64_t packed_path(const Lookup& lookup, int blank, std::uint32_t order) const;

    Rank per_blank_;
    std::span<const Depth> distances_;
    std::array<std::vector<Step>, max_table_cells> steps_;  // By the blank's cell, in alphabetical order.
    /// By rank: two bits a move, the first lowest, under a 1. So 0 is a path that is not yet known.
    mutable std::vector<std::atomic<std::uint64_t>> paths_;
};

}  // namespace tilebase::detail
