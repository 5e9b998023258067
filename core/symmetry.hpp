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

/// Turns a question about one goal into the same question about a table's goal.
class Reduction {
public:
    /// Nothing if no symmetry brings the blank of `goal` onto that of `table_goal`.
    static std::optional<Reduction> between(const Board& goal, const Board& table_goal);

    /// The cell of a board that goes to this cell of the table's, and what a tile is called there.
    [[nodiscard]] int source(int table_cell) const { return source_[table_cell]; }
    [[nodiscard]] Tile name(Tile tile) const { return name_[tile]; }

    /// The order of the board as the table sees it.
    [[nodiscard]] Order order(const Board& board) const {
        return order_of(shape_.cells(), [&](int cell) { return name_[board.tiles[source_[cell]]]; });
    }

    /// The board that the table sees as `reduced`.
    [[nodiscard]] Board undo(const Board& reduced) const;

private:
    Shape shape_;
    std::array<std::uint8_t, max_cells> source_{};
    std::array<Tile, max_cells> name_{};
};

/// The goals with their tiles in order whose tables serve `goal`. The first is the usual one:
/// no taller than it is wide, and with the blank as late as can be.
std::vector<Board> equivalent_goals(const Board& goal);

}  // namespace tilebase::detail
