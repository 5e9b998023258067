// The cells of a board of any size, for a search in which each tile is named by its cell in the goal.
#pragma once

#include <vector>

#include "core/large_board.hpp"

namespace tilebase::detail {

/// With tiles so named, goals differ only in their shape and in the blank's cell.
struct SearchGrid {
    struct Cell {
        std::uint8_t row;
        std::uint8_t column;
        std::uint8_t exits;  // Bit m says whether move m of `all_moves` stays on the board.
    };

    explicit SearchGrid(const LargeBoard& goal)
        : shape(goal.shape()), home(goal.blank()), steps{shape.columns, -1, 1, -shape.columns} {
        cells.reserve(shape.cells());
        for (int row = 0; row < shape.rows; ++row) {
            for (int column = 0; column < shape.columns; ++column) {
                const int exits = (row + 1 < shape.rows ? 1 : 0) | (column > 0 ? 2 : 0) |
                                  (column + 1 < shape.columns ? 4 : 0) | (row > 0 ? 8 : 0);
                cells.push_back({static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(column),
                                 static_cast<std::uint8_t>(exits)});
            }
        }
    }

    [[nodiscard]] int apart(int a, int b) const {
        return std::abs(cells[a].row - cells[b].row) + std::abs(cells[a].column - cells[b].column);
    }

    [[nodiscard]] bool is_own_transpose() const {
        return shape.rows == shape.columns && cells[home].row == cells[home].column;
    }

    Shape shape;
    int home;                  // The blank's cell in the goal, and so its name.
    std::array<int, 4> steps;  // What each move adds to the blank's cell.
    std::vector<Cell> cells;
};

}  // namespace tilebase::detail
