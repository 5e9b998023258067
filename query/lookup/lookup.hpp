#pragma once

#include "core/symmetry.hpp"
#include "core/table.hpp"

namespace tilebase::detail {

/// Distances to one goal: a table, and the reduction of that goal to the table's. Cheap to make and copy.
class Lookup {
public:
    /// Nothing if the table cannot serve the goal. The table must outlive the result.
    static std::optional<Lookup> of(const Table& table, const Board& goal) {
        const auto reduction = Reduction::between(goal, table.goal());
        return reduction ? std::optional(Lookup(table, goal, *reduction)) : std::nullopt;
    }

    [[nodiscard]] const Table& table() const { return *table_; }
    [[nodiscard]] const Board& goal() const { return goal_; }
    [[nodiscard]] const Reduction& reduction() const { return reduction_; }

    /// For another goal, whose blank is on the same cell.
    Lookup(const Lookup& other, const Board& goal) : Lookup(*other.table_, goal, other.reduction_) {
        reduction_.rename(goal, table_->goal());
    }

    // Boards must have the goal's shape.

    [[nodiscard]] std::optional<Rank> rank(const Board& board) const {
        return table_->ranking().rank(reduction_.order(board));
    }
    [[nodiscard]] Board unrank(Rank rank) const { return reduction_.undo(table_->ranking().unrank(rank)); }

    [[nodiscard]] Distance distance(const Board& board) const { return at(reduction_.order(board)); }
    /// To another goal, whose blank is on the same cell.
    [[nodiscard]] Distance distance(const Board& board, const Board& goal) const {
        return at(reduction_.order(board, reduction_.names_for(goal, table_->goal())));
    }

private:
    [[nodiscard]] Distance at(const Order& order) const {
        if (table_->is_whole()) return table_->at_once(order);
        const auto position = table_->ranking().rank(order);
        return position ? table_->at(*position) : unsolvable;
    }

    Lookup(const Table& table, const Board& goal, const Reduction& reduction)
        : table_(&table), goal_(goal), reduction_(reduction) {}

    const Table* table_;
    Board goal_;
    Reduction reduction_;
};

}  // namespace tilebase::detail
