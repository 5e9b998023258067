#pragma once

#include "core/move_table.hpp"
#include "query/lib/paths.hpp"

namespace tilebase::detail {

/// `first_path` for many boards and one goal. The rest of a first path is a first path too, so each
/// state is stepped from only once, and by its order alone, without making a board.
class PathCache {
public:
    /// Does every path fit in one word?
    static bool suits(const Table& table) { return max_depth(table.histogram()) <= 31; }

    explicit PathCache(const Lookup& lookup);

    [[nodiscard]] const Board& goal() const { return lookup_.goal(); }

    /// Returns the board's distance too.
    Distance first_path(const Board& board, Path& path);

private:
    /// A move as the user sees it, and what it does as the table sees it.
    struct Step {
        std::size_t move;  // In all_moves.
        int blank;
        MoveTable order;
    };

    [[nodiscard]] Rank rank(int blank, std::uint32_t order) const { return blank * per_blank_ + order / 2; }
    std::uint64_t packed_path(int blank, std::uint32_t order);

    Lookup lookup_;
    Rank per_blank_;
    std::span<const Distance> distances_;
    std::array<std::vector<Step>, max_cells> steps_;  // By the blank's cell, in alphabetical order.
    /// By rank: two bits a move, the first lowest, under a 1. So 0 is a path that is not yet known.
    std::vector<std::uint64_t> paths_;
};

}  // namespace tilebase::detail
