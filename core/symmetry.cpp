#include "core/symmetry.hpp"

#include <algorithm>

namespace tilebase::detail {
namespace {

struct Symmetry {
    bool flip_rows;
    bool flip_cols;
    bool transpose;

    [[nodiscard]] Shape of(Shape shape) const { return transpose ? Shape{shape.columns, shape.rows} : shape; }
    [[nodiscard]] int cell(Shape shape, int row, int col) const {
        if (flip_rows) row = shape.rows - 1 - row;
        if (flip_cols) col = shape.columns - 1 - col;
        return transpose ? col * shape.rows + row : row * shape.columns + col;
    }
};

// The order is fixed: it decides which puzzles a seed samples.
constexpr std::array<Symmetry, symmetry_count> symmetries{{
    {false, false, false},
    {true, false, false},
    {false, true, false},
    {true, true, false},
    {false, false, true},
    {true, false, true},
    {false, true, true},
    {true, true, true},
}};

}  // namespace

std::optional<Reduction> Reduction::between(const Board& goal, const Board& table_goal) {
    const std::vector<Reduction> all = all_between(goal, table_goal);
    return all.empty() ? std::nullopt : std::optional(all[0]);
}

std::vector<Reduction> Reduction::all_between(const Board& goal, const Board& table_goal) {
    std::vector<Reduction> all;
    const Shape shape = goal.shape();
    const int blank = goal.blank();
    for (const Symmetry& symmetry : symmetries) {
        if (symmetry.of(shape) != table_goal.shape()) continue;
        if (table_goal[symmetry.cell(shape, blank / shape.columns, blank % shape.columns)] != 0) continue;
        Reduction reduction;
        reduction.shape_ = shape;
        reduction.symmetry_ = static_cast<int>(&symmetry - symmetries.data());
        for (int row = 0; row < shape.rows; ++row) {
            for (int col = 0; col < shape.columns; ++col) {
                const int from = row * shape.columns + col;
                const int to = symmetry.cell(shape, row, col);
                reduction.source_[to] = static_cast<std::uint8_t>(from);
            }
        }
        reduction.rename(goal, table_goal);
        all.push_back(reduction);
    }
    return all;
}

Board Reduction::undo(const Board& reduced) const {
    std::array<Tile, compact_cells> original{};
    for (int tile = 0; tile < shape_.cells(); ++tile) {
        original[name(tile)] = static_cast<Tile>(tile);
    }
    Tiles tiles{};
    for (int i = 0; i < shape_.cells(); ++i) tiles[source_[i]] = original[reduced[i]];
    return Board::unchecked(shape_, tiles);
}

std::vector<Board> equivalent_goals(const Board& goal) {
    const Shape shape = goal.shape();
    const int blank = goal.blank();
    std::vector<Board> goals;
    for (const Symmetry& symmetry : symmetries) {
        const int cell = symmetry.cell(shape, blank / shape.columns, blank % shape.columns);
        const Board image = in_order(symmetry.of(shape), cell);
        if (std::ranges::find(goals, image) == goals.end()) goals.push_back(image);
    }
    std::ranges::sort(goals, {},
                      [](const Board& board) { return std::pair(board.shape().rows, -board.blank()); });
    return goals;
}

}  // namespace tilebase::detail
