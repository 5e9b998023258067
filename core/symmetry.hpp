// How one table serves many goals.
//
// Distances stay the same when the tiles are renamed, or the board is turned or mirrored. So a table
// serves every goal whose blank can be brought onto the cell of its own goal's blank.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/rank.hpp"

namespace tilebase::detail {

inline constexpr int symmetry_count = 8;

/// Where a symmetry takes each cell, of a board of up to `mapped_cells`.
inline constexpr int mapped_cells = 64;
using CellMap = std::array<std::uint8_t, mapped_cells>;

/// One for each symmetry that turns the first shape into the second.
std::vector<CellMap> cell_maps(Shape from, Shape to);

/// Turns a question about one goal into the same question about a table's goal.
class Reduction {
public:
    /// Nothing if no symmetry brings the blank of `goal` onto that of `table_goal`.
    static std::optional<Reduction> between(const Board& goal, const Board& table_goal);

    /// What the tiles of another goal, whose blank is on the same cell,
    /// are called in the table: a nibble each.
    [[nodiscard]] std::uint64_t names_for(const Board& goal, const Board& table_goal) const {
        return with_cells(shape_.cells(), [&](auto cells) {
            std::uint64_t names = 0;
            for (int cell = 0; cell < cells; ++cell) {
                names |= std::uint64_t{table_goal.by_cell()[cell]} << 4 * goal.by_cell()[source_[cell]];
            }
            return names;
        });
    }
    /// Makes it that goal's reduction.
    void rename(const Board& goal, const Board& table_goal) { names_ = names_for(goal, table_goal); }

    /// Which of the turns and mirrors it is. Moves are ordered alike under reductions with the same one.
    [[nodiscard]] int symmetry() const { return symmetry_; }

    /// The cell of a board that goes to this cell of the table's, and what a tile is called there.
    [[nodiscard]] int source(int table_cell) const { return source_[table_cell]; }
    [[nodiscard]] Tile name(int tile) const { return names_ >> 4 * tile & 15; }

    /// The order of the board as the table sees it.
    [[nodiscard]] Order order(const Board& board) const { return order(board, names_); }
    [[nodiscard]] Order order(const Board& board, std::uint64_t names) const {
        return with_cells(shape_.cells(), [&](auto cells) {
            return order_of(cells, [&](int cell) {
                return static_cast<Tile>(names >> 4 * board.by_cell()[source_[cell]] & 15);
            });
        });
    }

    /// The board that the table sees as `reduced`.
    [[nodiscard]] Board undo(const Board& reduced) const;

private:
    Shape shape_;
    int symmetry_ = 0;
    std::array<std::uint8_t, compact_cells> source_{};
    std::uint64_t names_ = 0;  // A nibble for each tile.
};

/// The goals with their tiles in order whose tables serve `goal`. The first is the usual one:
/// no taller than it is wide, and with the blank as late as can be.
std::vector<Board> equivalent_goals(const Board& goal);

}  // namespace tilebase::detail
