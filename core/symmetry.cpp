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

std::vector<CellMap> cell_maps(Shape from, Shape to) {
    std::vector<CellMap> maps;
    for (const Symmetry& symmetry : symmetries) {
        if (symmetry.of(from) != to) continue;
        CellMap& map = maps.emplace_back();
        for (int row = 0, cell = 0; row < from.rows; ++row) {
            for (int col = 0; col < from.columns; ++col) {
                map[cell++] = static_cast<std::uint8_t>(symmetry.cell(from, row, col));
            }
        }
    }
    return maps;
}

std::optional<Reduction> Reduction::between(const Board& goal, const Board& table_goal) {
    const Shape shape = goal.shape();
    const auto cell_of = [&](const Symmetry& symmetry, int cell) {
        return symmetry.cell(shape, cell / shape.columns, cell % shape.columns);
    };
    for (const Symmetry& symmetry : symmetries) {
        if (symmetry.of(shape) != table_goal.shape() || table_goal[cell_of(symmetry, goal.blank())] != 0) {
            continue;
        }
        Reduction reduction;
        reduction.shape_ = shape;
        reduction.symmetry_ = static_cast<int>(&symmetry - symmetries.data());
        for (int cell = 0; cell < shape.cells(); ++cell) {
            reduction.source_[cell_of(symmetry, cell)] = static_cast<std::uint8_t>(cell);
        }
        reduction.rename(goal, table_goal);
        return reduction;
    }
    return std::nullopt;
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
