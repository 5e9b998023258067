// Additive pattern databases (Korf and Felner, 2002) that are small enough to make while searching.
//
// The tiles are cut into patterns in two ways, the *views*, and the higher sum counts. A move changes one
// pattern of each: for the others, the blank stays within the same walls. If the goal is its own transpose,
// the second view reads the tables of the first, with rows for columns.
#pragma once

#include <functional>
#include <vector>

#include "core/board.hpp"
#include "core/os/threads.hpp"

namespace tilebase::detail {

/// The cells of a board of any size, for a search in which each tile is named by its cell in the goal.
/// With tiles so named, goals differ only in their shape and in the blank's cell.
struct SearchGrid {
    struct Cell {
        std::uint8_t row;
        std::uint8_t column;
        std::uint8_t exits;  // Bit m says whether move m of `all_moves` stays on the board.
    };

    explicit SearchGrid(const Board& goal)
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

/// The table of one pattern: a few tiles and the blank, on a board of up to 64 cells.
/// Where only the pattern's moves count, it needs its Manhattan distance and some *extra* moves, in pairs.
/// The blank's cell matters only if the tiles wall some cells off, so few placings differ in their extras.
struct ExtraMoves {
    /// By placing, which has a digit for each tile's cell, the first tile's lowest.
    std::vector<std::uint16_t> kinds;
    /// By kind, then by the blank's cell.
    std::vector<std::array<std::uint8_t, 64>> extras;
};

/// For two tiles or more. It calls `pulse` several times a millisecond.
ExtraMoves extra_moves(const SearchGrid& grid, std::span<const int> tiles,
                       const std::function<void()>& pulse);

class LargePatterns {
public:
    static constexpr int most_cells = 64;
    static constexpr int fewest_tiles = 3;
    static constexpr int most_tiles = 5;

    /// The size of the tables whose patterns have at most so many tiles.
    static std::uint64_t bytes_for(const SearchGrid& grid, int tiles);

    /// Each thread calls `pulse` several times a millisecond. It may throw.
    LargePatterns(const SearchGrid& grid, int tiles, Crew& crew, const std::function<void()>& pulse);

private:
    friend class PatternEstimate;

    static constexpr int views = 2;

    /// A tile's part in a view.
    struct Role {
        const std::uint16_t* kinds;
        const std::array<std::uint8_t, most_cells>* extras;
        int weight;   // Of its digit.
        int pattern;  // Those of all views are numbered together.
    };

    int cells_;
    int home_;
    std::vector<ExtraMoves> tables_;
    std::array<std::array<Role, views>, most_cells> roles_{};
    std::array<std::uint8_t, most_cells> turned_{};  // Each cell, as the second view's tables name it.
    std::array<std::array<std::uint8_t, most_cells>, most_cells> apart_{};
};

/// The same calls as a ConflictEstimate.
class PatternEstimate {
public:
    using Value = std::array<int, LargePatterns::views>;

    explicit PatternEstimate(const LargePatterns& tables) : tables_(&tables) {}

    static int moves(Value value) { return std::max(value[0], value[1]); }

    Value start(const WideTile* tiles);

    [[nodiscard]] Value after(Value value, const WideTile* tiles, int from, int to) const {
        const int tile = tiles[from];
        const int step = tables_->apart_[tile][to] - tables_->apart_[tile][from];
        const auto& [first, second] = tables_->roles_[tile];
        return {value[0] + step + change(first, from, to),
                value[1] + step + change(second, tables_->turned_[from], tables_->turned_[to])};
    }

    void slide(int tile, int from, int to) {
        const auto& [first, second] = tables_->roles_[tile];
        placings_[first.pattern] += first.weight * (to - from);
        placings_[second.pattern] += second.weight * (tables_->turned_[to] - tables_->turned_[from]);
    }

private:
    [[nodiscard]] int change(const LargePatterns::Role& role, int from, int to) const {
        const std::uint16_t* kind = role.kinds + placings_[role.pattern];
        return role.extras[kind[role.weight * (to - from)]][from] - role.extras[*kind][to];
    }

    const LargePatterns* tables_;
    std::array<int, LargePatterns::views * LargePatterns::most_cells / LargePatterns::fewest_tiles>
        placings_{};
};

}  // namespace tilebase::detail
