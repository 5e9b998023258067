#include "core/symmetry.hpp"

#include <algorithm>

namespace tilebase::detail {
namespace {

struct Symmetry {
    bool flip_rows;
    bool flip_cols;
    bool transpose;

    [[nodiscard]] Shape of(Shape shape) const { return transpose ? Shape{shape.cols, shape.rows} : shape; }
    [[nodiscard]] int cell(Shape shape, int row, int col) const {
        if (flip_rows) row = shape.rows - 1 - row;
        if (flip_cols) col = shape.cols - 1 - col;
        return transpose ? col * shape.rows + row : row * shape.cols + col;
    }
};

// The order is fixed: it decides which puzzles a seed samples.
constexpr std::array<Symmetry, 8> symmetries{{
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
    const Shape shape = goal.shape;
    const int blank = goal.blank();
    for (const Symmetry& symmetry : symmetries) {
        if (symmetry.of(shape) != table_goal.shape) continue;
        if (table_goal.tiles[symmetry.cell(shape, blank / shape.cols, blank % shape.cols)] != 0) continue;
        Reduction reduction;
        reduction.shape_ = shape;
        for (int row = 0; row < shape.rows; ++row) {
            for (int col = 0; col < shape.cols; ++col) {
                const int from = row * shape.cols + col;
                const int to = symmetry.cell(shape, row, col);
                reduction.source_[to] = static_cast<std::uint8_t>(from);
                reduction.name_[goal.tiles[from]] = table_goal.tiles[to];
            }
        }
        return reduction;
    }
    return std::nullopt;
}

Board Reduction::undo(const Board& reduced) const {
    std::array<Tile, max_cells> original{};
    for (int tile = 0; tile < shape_.cells(); ++tile) original[name_[tile]] = static_cast<Tile>(tile);
    Board board{shape_};
    for (int i = 0; i < shape_.cells(); ++i) board.tiles[source_[i]] = original[reduced.tiles[i]];
    return board;
}

std::vector<Board> equivalent_goals(const Board& goal) {
    const Shape shape = goal.shape;
    const int blank = goal.blank();
    std::vector<Board> goals;
    for (const Symmetry& symmetry : symmetries) {
        const int cell = symmetry.cell(shape, blank / shape.cols, blank % shape.cols);
        const Board image = board_of(symmetry.of(shape), cell, 0);
        if (std::ranges::find(goals, image) == goals.end()) goals.push_back(image);
    }
    std::ranges::sort(goals, {},
                      [](const Board& board) { return std::pair(board.shape.rows, -board.blank()); });
    return goals;
}

}  // namespace tilebase::detail
