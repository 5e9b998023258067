// How one table serves many goals.
//
// Distances stay the same when the tiles are renamed, or the board is turned or mirrored. So a table
// serves every goal whose blank can be brought onto the cell of its own goal's blank.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/board.hpp"

namespace tilebase::detail {

/// Turns a question about one goal into the same question about a table's goal.
class Reduction {
public:
    /// Nothing if no symmetry brings the blank of `goal` onto that of `table_goal`.
    static std::optional<Reduction> between(const Board& goal, const Board& table_goal);

    [[nodiscard]] Board apply(const Board& board) const {
        Board reduced{table_shape_};
        for (int i = 0, cells = shape_.cells(); i < cells; ++i)
            reduced.tiles[cell_[i]] = tile_[board.tiles[i]];
        return reduced;
    }

    /// The inverse of `apply`.
    [[nodiscard]] Board undo(const Board& reduced) const;

    /// Where a cell goes, and what a tile is called there.
    [[nodiscard]] int cell(int cell) const { return cell_[cell]; }
    [[nodiscard]] Tile tile(Tile tile) const { return tile_[tile]; }

private:
    Shape shape_;
    Shape table_shape_;
    std::array<std::uint8_t, max_cells> cell_{};
    std::array<Tile, max_cells> tile_{};
};

/// The goals with their tiles in order whose tables serve `goal`. The first is the usual one:
/// no taller than it is wide, and with the blank as late as can be.
std::vector<Board> equivalent_goals(const Board& goal);

}  // namespace tilebase::detail
