// Distances and first paths, from an exact table.
#pragma once

#include <atomic>

#include "core/rank.hpp"
#include "core/symmetry.hpp"
#include "core/table_file.hpp"

namespace tilebase::detail {

/// A distance as a table stores it.
using Depth = std::int8_t;

/// Distances to one goal: a table, and the reduction of that goal to the table's. Cheap to make and copy.
class Lookup {
public:
    /// The table must be exact, serve the goal, and outlive the look-up.
    Lookup(const TableFile& table, const Board& goal)
        : table_(&table),
          ranking_(*table.head().ranking()),
          goal_(goal),
          reduction_(*Reduction::between(goal, table.head().goal)) {}
    /// For another goal, whose blank is on the same cell.
    Lookup(const Lookup& other, const Board& goal)
        : table_(other.table_), ranking_(other.ranking_), goal_(goal), reduction_(other.reduction_) {
        if (goal != other.goal_) reduction_.rename(goal, table_->head().goal);
    }

    [[nodiscard]] const TableFile& table() const { return *table_; }
    [[nodiscard]] const Ranking& ranking() const { return ranking_; }
    [[nodiscard]] const Board& goal() const { return goal_; }
    [[nodiscard]] const Reduction& reduction() const { return reduction_; }
    [[nodiscard]] int deepest() const { return max_depth(table_->head().histograms[0]); }

    /// Every distance, by rank. One `unsolvable` lies just past its end, for look-ups without a branch.
    [[nodiscard]] std::span<const Depth> all(int threads = 1) const {
        const std::span<const char> bytes = table_->all(threads);
        return {reinterpret_cast<const Depth*>(bytes.data()), bytes.size()};
    }

    // Boards must have the goal's shape.

    [[nodiscard]] Board unrank(Rank rank) const { return reduction_.undo(ranking_.unrank(rank)); }

    [[nodiscard]] Distance distance(const Board& board) const { return at(reduction_.order(board)); }
    /// To another goal, whose blank is on the same cell.
    [[nodiscard]] Distance distance(const Board& board, const Board& goal) const {
        return at(reduction_.order(board, reduction_.names_for(goal, table_->head().goal)));
    }
    /// For many boards, with their bytes fetched ahead. The frames that they need are inflated on these
    /// threads.
    void distances(std::span<const Board> boards, Distance* out, int threads) const;

private:
    [[nodiscard]] Distance at(const Order& order) const {
        const bool solvable = order.odd == ranking_.odd_at(order.blank);
        if (!table_->is_whole()) return solvable ? Distance{table_->at(ranking_.place(order))} : unsolvable;
        // With no branch that could be mispredicted.
        return static_cast<Distance>(table_->data()[ranking_.place(order)] |
                                     (static_cast<int>(solvable) - 1));
    }

    const TableFile* table_;
    Ranking ranking_;
    Board goal_;
    Reduction reduction_;
};

/// The first optimal path in alphabetical order, or nothing if the goal is out of reach.
/// A table that leads no closer is a TableError.
std::optional<Path> walk_down(const Lookup& lookup, const Board& board);

/// `walk_down` for many boards, and all goals with one table and symmetry. The rest of a first path is a
/// first path too, so each state is stepped from only once, and by its order alone. Threads may share it.
class PathCache {
public:
    /// Does every path fit in one word?
    static bool suits(const Lookup& lookup) {
        return lookup.table().head().metric == Metric::Single && lookup.deepest() <= 31;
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
