// What the library does with shapes, boards and goals, beyond their public interface.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <variant>

#include "tilebase/board.hpp"

namespace tilebase::detail {

/// The longest side that a compact board has.
inline constexpr int compact_side = compact_cells / 2;

/// No compact board is farther from its goal. The 2x8 needs this many moves.
inline constexpr int max_distance = 140;

constexpr bool is_large(Shape shape) { return shape.supported() && !shape.is_compact(); }

/// `3x4`
std::string to_string(Shape shape);
inline std::string to_string(const Board& board) { return board.to_string(); }

/// Reads `RxC` or `R×C`, whether or not that shape is supported.
std::optional<Shape> parse_shape(std::string_view text);

/// Why a shape is not supported.
std::string shape_limit(Shape shape);

/// Throws that as a BoardError, unless the shape is supported.
Shape supported_or_fail(Shape shape);

/// In the single-tile metric, boards of up to so many cells can have a table file. In the other, compact
/// ones.
inline constexpr int most_file_cells = 25;

constexpr bool can_have_table(Shape shape, Metric metric) {
    return shape.supported() && shape.cells() <= (metric == Metric::Single ? most_file_cells : compact_cells);
}
/// Throws BoardError unless it can.
void require_table(Shape shape, Metric metric);

/// Calls `use(cells)`, with a constant for the 3x3, so that its loops are unrolled.
template <class Use>
constexpr auto with_cells(int cells, const Use& use) {
    return cells == 9 ? use(std::integral_constant<int, 9>()) : use(cells);
}

/// By tile: its bit in a set of tiles, or none if it is out of any range.
inline constexpr auto tile_bits = [] {
    std::array<std::uint16_t, 256> bits{};
    for (int tile = 0; tile < compact_cells; ++tile) bits[tile] = static_cast<std::uint16_t>(1U << tile);
    return bits;
}();

/// Do the first `cells` tiles hold each of 0..cells-1 once?
constexpr bool is_legal(const Tiles& tiles, int cells) {
    return with_cells(cells, [&](auto count) {
        if (count > compact_cells) return false;
        unsigned seen = 0;
        for (int cell = 0; cell < count; ++cell) seen |= tile_bits[tiles[cell]];
        return seen == (1U << count) - 1;
    });
}

/// The same for any number of tiles.
bool is_legal(std::span<const WideTile> tiles);

WideTiles wide_tiles(const Board& board);

/// For each cell, the cell that its tile has in the goal. So the blank is `goal.blank()`.
WideTiles homes_of(const Board& board, const Board& goal);

/// The board with its tiles in order, and the blank on this cell.
Board in_order(Shape shape, int blank);

/// The room that `write_board` needs.
constexpr std::size_t board_text_size(Shape shape) { return std::max(6 * shape.cells(), 2 * compact_cells); }

/// Writes `1 0 3/4 2 5/7 8 6` and returns its end. The tiles need not be legal.
char* write_any_board(char* out, const Board& board);
/// The same, with a short cut for tiles of one digit.
char* write_board(char* out, const Board& board);

/// In the order in which solutions are listed.
inline constexpr std::array all_moves{Move::Down, Move::Left, Move::Right, Move::Up};

constexpr Move opposite(Move move) {
    switch (move) {
        case Move::Down: return Move::Up;
        case Move::Left: return Move::Right;
        case Move::Right: return Move::Left;
        case Move::Up: return Move::Down;
    }
    return move;
}

/// The cell next to `cell`, or nothing at the edge.
constexpr std::optional<int> neighbour(Shape shape, int cell, Move move) {
    switch (move) {
        case Move::Down:
            return cell + shape.columns < shape.cells() ? std::optional(cell + shape.columns) : std::nullopt;
        case Move::Left: return cell % shape.columns != 0 ? std::optional(cell - 1) : std::nullopt;
        case Move::Right: return (cell + 1) % shape.columns != 0 ? std::optional(cell + 1) : std::nullopt;
        case Move::Up: return cell >= shape.columns ? std::optional(cell - shape.columns) : std::nullopt;
    }
    return std::nullopt;
}

/// By cell, then by the place in `all_moves`: the blank's next cell, or at the edge its own.
std::vector<std::array<int, 4>> next_cells(Shape shape);

/// Bit m says whether the blank on this cell can make move m of `all_moves`.
constexpr std::uint8_t exits_of(Shape shape, int cell) {
    unsigned exits = 0;
    for (std::size_t move = 0; move < all_moves.size(); ++move) {
        exits |= neighbour(shape, cell, all_moves[move]) ? 1U << move : 0;
    }
    return static_cast<std::uint8_t>(exits);
}

/// The Manhattan distance between two cells.
inline int steps_between(Shape shape, int a, int b) {
    return std::abs(a / shape.columns - b / shape.columns) + std::abs(a % shape.columns - b % shape.columns);
}

[[noreturn]] void fail_on_shapes(Shape board, Shape goal);

/// Throws BoardError.
inline void require_same_shape(const Board& board, const Board& goal) {
    if (board.shape() != goal.shape()) fail_on_shapes(board.shape(), goal.shape());
}

using Path = std::vector<Move>;

/// The goals that exist for every shape, and their names.
enum class GoalName { Last, First, Snail };
inline constexpr std::array<std::string_view, 3> goal_names{"last", "first", "snail"};

std::optional<GoalName> parse_goal_name(std::string_view text);

/// A goal as a user gives it.
using GoalSpec = std::variant<GoalName, Board>;

/// The goal on this shape. One that is a board already must have that shape.
Board goal_board(const GoalSpec& goal, Shape shape);

/// The names of those that the board can reach.
std::vector<std::string_view> reachable_goals(const Board& board);

}  // namespace tilebase::detail
