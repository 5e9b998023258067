// What the library does with shapes, boards and moves, beyond their public interface.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>

#include "tilebase/board.hpp"

namespace tilebase::detail {

/// The longest side that a board has.
inline constexpr int max_side = max_cells / 2;

/// No board is farther from its goal. The 2x8 needs this many moves.
inline constexpr int max_distance = 140;

/// `3x4`
std::string to_string(Shape shape);
inline std::string to_string(const Board& board) { return board.to_string(); }

/// Reads `RxC` or `R×C`, whether or not that shape is supported.
std::optional<Shape> parse_shape(std::string_view text);

/// Why a shape is not supported.
std::string shape_limit(Shape shape);

/// Calls `use(cells)`, with a constant for the 3x3, so that its loops are unrolled.
template <class Use>
constexpr auto with_cells(int cells, const Use& use) {
    return cells == 9 ? use(std::integral_constant<int, 9>()) : use(cells);
}

/// By tile: its bit in a set of tiles, or none if it is out of any range.
inline constexpr auto tile_bits = [] {
    std::array<std::uint16_t, 256> bits{};
    for (int tile = 0; tile < max_cells; ++tile) bits[tile] = static_cast<std::uint16_t>(1U << tile);
    return bits;
}();

/// Do the first `cells` tiles hold each of 0..cells-1 once?
constexpr bool is_legal(const Tiles& tiles, int cells) {
    return with_cells(cells, [&](auto count) {
        if (count > max_cells) return false;
        unsigned seen = 0;
        for (int cell = 0; cell < count; ++cell) seen |= tile_bits[tiles[cell]];
        return seen == (1U << count) - 1;
    });
}

/// Room for any board that `write_board` writes.
inline constexpr std::size_t board_text_size = std::size_t{3} * max_cells;

/// Writes `1 0 3/4 2 5/7 8 6` and returns its end. Tiles may be anything below 100.
char* write_any_board(char* out, Shape shape, Tiles tiles);
/// The same, with a short cut for tiles of one digit.
char* write_board(char* out, Shape shape, const Tiles& tiles);
inline char* write_board(char* out, const Board& board) {
    return write_board(out, board.shape(), board.by_cell());
}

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

/// The Manhattan distance between two cells.
inline int steps_between(Shape shape, int a, int b) {
    return std::abs(a / shape.columns - b / shape.columns) + std::abs(a % shape.columns - b % shape.columns);
}

/// Bit i is cell i.
using CellSet = std::uint16_t;

/// For each cell, those next to it.
constexpr std::array<CellSet, max_cells> neighbours(Shape shape) {
    std::array<CellSet, max_cells> around{};
    for (int row = 0, cell = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column, ++cell) {
            const unsigned here = 1U << cell;
            const unsigned beside =
                (column > 0 ? here >> 1 : 0) | (column + 1 < shape.columns ? here << 1 : 0);
            around[cell] = static_cast<CellSet>(beside | here >> shape.columns |
                                                (row + 1 < shape.rows ? here << shape.columns : 0));
        }
    }
    return around;
}

/// Every other cell, as on a chessboard. Each move takes a tile onto one of them, or off one.
constexpr CellSet dark_cells(Shape shape) {
    unsigned dark = 0;
    for (int row = 0, cell = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) dark |= (row + column) % 2U << cell++;
    }
    return static_cast<CellSet>(dark);
}

[[noreturn]] void fail_on_shapes(Shape board, Shape goal);

/// Throws BoardError.
inline void require_same_shape(const Board& board, const Board& goal) {
    if (board.shape() != goal.shape()) fail_on_shapes(board.shape(), goal.shape());
}

/// Can the board reach the goal? Each move swaps two cells and changes the colour of the blank's, so those
/// two parities must agree.
bool can_reach(const Board& board, const Board& goal);

using Path = std::vector<Move>;

/// In the order of MoveStyle.
inline constexpr std::array<std::string_view, 3> move_style_names{"blank", "tile", "number"};

/// Room for each move that `write_path` writes.
inline constexpr std::size_t move_text_size = 3;

/// Writes the legal moves `path` from `board`, and returns their end.
char* write_path(char* out, const Board& board, std::span<const Move> path, MoveStyle style);

}  // namespace tilebase::detail
