// A board whose tiles are named by where they belong, so that no goal need go with it.
#pragma once

#include "core/board.hpp"

namespace tilebase::detail::quick {

/// A cell, or the way from one to another.
struct Point {
    int row = 0;
    int column = 0;

    constexpr Point operator+(Point other) const { return {row + other.row, column + other.column}; }
    constexpr Point operator-(Point other) const { return {row - other.row, column - other.column}; }
    bool operator==(const Point&) const = default;
    [[nodiscard]] int steps() const { return std::abs(row) + std::abs(column); }
};

/// A direction is an index into `all_moves`, so 3 - d is the opposite of d.
inline constexpr std::array<Point, 4> directions{{{1, 0}, {0, -1}, {0, 1}, {-1, 0}}};

struct Jumble {
    Shape shape;
    /// For each cell, the cell where its tile belongs. The blank counts as a tile.
    WideTiles homes;
    int blank = 0;

    static Jumble of(const Board& board, const Board& goal) {
        return {board.shape(), homes_of(board, goal), board.blank()};
    }

    [[nodiscard]] Point point(int cell) const { return {cell / shape.columns, cell % shape.columns}; }
    [[nodiscard]] int cell(Point at) const { return at.row * shape.columns + at.column; }
    [[nodiscard]] bool has(Point at) const {
        return at.row >= 0 && at.row < shape.rows && at.column >= 0 && at.column < shape.columns;
    }
    [[nodiscard]] Point blank_home() const { return point(homes[blank]); }

    /// The Manhattan distance.
    [[nodiscard]] int distance() const {
        int sum = 0;
        for (int at = 0; at < shape.cells(); ++at) {
            sum += at == blank ? 0 : steps_between(shape, at, homes[at]);
        }
        return sum;
    }

    void play(Move move) {
        const int next = *neighbour(shape, blank, move);
        std::swap(homes[blank], homes[next]);
        blank = next;
    }

    /// The rectangle between two corners. It must hold the blank, and the homes of all its tiles.
    [[nodiscard]] Jumble part(Point first, Point last) const {
        Jumble inner{{last.row - first.row + 1, last.column - first.column + 1}};
        for (int at = 0; at < inner.shape.cells(); ++at) {
            const Point home = point(homes[cell(first + inner.point(at))]);
            inner.homes.push_back(static_cast<WideTile>(inner.cell(home - first)));
        }
        inner.blank = inner.cell(point(blank) - first);
        return inner;
    }
};

}  // namespace tilebase::detail::quick
