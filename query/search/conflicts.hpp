// The estimate that needs no table: Manhattan distance and linear conflicts (Hansson, Mayer and Yung, 1992).
//
// Tiles cannot pass each other within a line. So of those that are in their own row or column, all but a
// rising sequence must step out and back, which Manhattan distance does not count.
#pragma once

#include "core/board.hpp"

namespace tilebase::detail {

/// The cells of a board of any size, for a search in which each tile is named by its cell in the goal.
/// With tiles so named, goals differ only in their shape and in the blank's cell.
struct SearchGrid {
    struct Cell {
        std::uint8_t row;
        std::uint8_t column;
        std::uint8_t exits;
    };

    explicit SearchGrid(const Board& goal)
        : shape(goal.shape()), home(goal.blank()), steps{shape.columns, -1, 1, -shape.columns} {
        cells.reserve(shape.cells());
        for (int row = 0; row < shape.rows; ++row) {
            for (int column = 0; column < shape.columns; ++column) {
                cells.push_back({static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(column),
                                 exits_of(shape, row * shape.columns + column)});
            }
        }
    }

    [[nodiscard]] int apart(int a, int b) const {
        return std::abs(cells[a].row - cells[b].row) + std::abs(cells[a].column - cells[b].column);
    }

    /// Manhattan distance, and the blank's way to the farthest tile that must move. Each ring round the blank
    /// that has no such tile costs two moves more: the blank moves a tile that is home, which must come back.
    [[nodiscard]] int with_way_to_work(const WideTiles& tiles) const {
        const auto blank = static_cast<int>(std::ranges::find(tiles, home) - tiles.begin());
        std::vector<bool> has_work(shape.rows + shape.columns);
        int moves = 0;
        int farthest = 0;
        for (int cell = 0; cell < shape.cells(); ++cell) {
            if (cell == blank || tiles[cell] == cell) continue;
            moves += apart(cell, tiles[cell]);
            has_work[apart(cell, blank)] = true;
            farthest = std::max(farthest, apart(cell, blank));
        }
        for (int ring = 1; ring < farthest; ++ring) moves += has_work[ring] ? 0 : 2;
        return moves;
    }

    Shape shape;
    int home;                  // The blank's cell in the goal, and so its name.
    std::array<int, 4> steps;  // What each move adds to the blank's cell.
    std::vector<Cell> cells;
};

class ConflictEstimate {
public:
    explicit ConflictEstimate(const SearchGrid& grid) : grid_(&grid) {}

    [[nodiscard]] int start(const WideTile* tiles) const {
        int sum = 0;
        for (int cell = 0; cell < grid_->shape.cells(); ++cell) {
            if (tiles[cell] != grid_->home) sum += grid_->apart(cell, tiles[cell]);
            if (grid_->cells[cell].column == 0) sum += 2 * in_the_way<true>(tiles, cell, grid_->home);
            if (grid_->cells[cell].row == 0) sum += 2 * in_the_way<false>(tiles, cell, grid_->home);
        }
        return sum;
    }

    /// The value if the tile on `from` slid to the blank, on `to`.
    [[nodiscard]] int after(int value, const WideTile* tiles, int from, int to) const {
        return value +
               (std::abs(from - to) == 1 ? change<false>(tiles, from, to) : change<true>(tiles, from, to));
    }

private:
    template <bool Row>
    [[nodiscard]] int line_of(int cell) const {
        return Row ? grid_->cells[cell].row : grid_->cells[cell].column;
    }

    /// Calls `visit(cell)` along the row or column through a cell.
    template <bool Row>
    void along(int through, const auto& visit) const {
        const int step = Row ? 1 : grid_->shape.columns;
        int cell = through - line_of<!Row>(through) * step;
        for (int left = Row ? grid_->shape.columns : grid_->shape.rows; left > 0; --left, cell += step) {
            visit(cell);
        }
    }

    /// How many tiles must leave the line through `cell`, if that held `tile`, or its own for the blank.
    template <bool Row>
    [[nodiscard]] int in_the_way(const WideTile* tiles, int cell, int tile, int without = -1) const {
        std::array<WideTile, max_side> lowest_end;  // Of a rising sequence of each length.
        int longest = 0;
        int count = 0;
        along<Row>(cell, [&](int at) {
            const int here = at == cell && tile != grid_->home ? tile : tiles[at];
            if (here == grid_->home || here == without || line_of<Row>(here) != line_of<Row>(cell)) return;
            int place = longest;
            while (place > 0 && lowest_end[place - 1] > here) --place;
            lowest_end[place] = static_cast<WideTile>(here);
            longest = std::max(longest, place + 1);
            ++count;
        });
        return count - longest;
    }

    /// For a slide from one row to another, or from one column to another.
    template <bool Row>
    [[nodiscard]] int change(const WideTile* tiles, int from, int to) const {
        const int tile = tiles[from];
        const int own = line_of<Row>(tile);
        const int step = std::abs(line_of<Row>(to) - own) - std::abs(line_of<Row>(from) - own);
        const int cell = step < 0 ? to : from;
        if (line_of<Row>(cell) != own) return step;
        bool crossed = false;
        along<Row>(cell, [&](int at) {
            const int other = tiles[at];
            crossed |=
                (line_of<Row>(other) == own) & (other != grid_->home) & ((at < cell) != (other < tile));
        });
        const bool adds =
            crossed && in_the_way<Row>(tiles, cell, tile) > in_the_way<Row>(tiles, cell, tile, tile);
        return adds ? -step : step;
    }

    const SearchGrid* grid_;
};

}  // namespace tilebase::detail
