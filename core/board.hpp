// The vocabulary that everything speaks: Shape, Board, Move and Distance.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace tilebase::detail {

inline constexpr int max_cells = 12;

/// Cells count row by row from 0.
struct Shape {
    int rows = 3;
    int cols = 3;

    [[nodiscard]] constexpr int cells() const { return rows * cols; }
    [[nodiscard]] constexpr bool supported() const {
        return rows >= 2 && cols >= 2 && rows <= max_cells && cols <= max_cells && cells() <= max_cells;
    }
    bool operator==(const Shape&) const = default;
};

/// `3x4`
std::string to_string(Shape shape);

/// Reads `RxC`, whether or not that shape is supported.
std::optional<Shape> parse_shape(std::string_view text);

/// Why a shape is not supported.
std::string shape_limit(Shape shape);

/// 0 is the blank.
using Tile = std::uint8_t;

/// Tiles past the last cell are 0. Functions that take a Board expect a legal one.
struct Board {
    Shape shape;
    std::array<Tile, max_cells> tiles{};

    /// Does it hold each of 0..n-1 once?
    [[nodiscard]] constexpr bool legal() const {
        unsigned seen = 0;
        for (int cell = 0; cell < std::min(shape.cells(), max_cells); ++cell) {
            seen |= 1U << std::min(int{tiles[cell]}, max_cells);
        }
        return seen == (1U << shape.cells()) - 1;
    }
    [[nodiscard]] constexpr int blank() const {
        int cell = 0;
        while (tiles[cell] != 0) ++cell;
        return cell;
    }
    [[nodiscard]] constexpr Board swapped(int a, int b) const {
        Board board = *this;
        std::swap(board.tiles[a], board.tiles[b]);
        return board;
    }
    bool operator==(const Board&) const = default;
};

/// Room for any board that `write_board` writes.
inline constexpr std::size_t board_text_size = std::size_t{3} * max_cells;

/// Writes `1 0 3/4 2 5/7 8 6` and returns its end. Tiles may be anything below 100.
char* write_board(char* out, const Board& board);
std::string to_string(const Board& board);

/// Where the blank goes, as its letter.
enum class Move : char { Down = 'D', Left = 'L', Right = 'R', Up = 'U' };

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
            return cell + shape.cols < shape.cells() ? std::optional(cell + shape.cols) : std::nullopt;
        case Move::Left: return cell % shape.cols != 0 ? std::optional(cell - 1) : std::nullopt;
        case Move::Right: return (cell + 1) % shape.cols != 0 ? std::optional(cell + 1) : std::nullopt;
        case Move::Up: return cell >= shape.cols ? std::optional(cell - shape.cols) : std::nullopt;
    }
    return std::nullopt;
}

/// The board after a move, or nothing if the blank would leave it.
constexpr std::optional<Board> moved(const Board& board, Move move) {
    const int blank = board.blank();
    const auto cell = neighbour(board.shape, blank, move);
    return cell ? std::optional(board.swapped(blank, *cell)) : std::nullopt;
}

/// The fewest moves to the goal.
enum class Distance : std::int8_t { Unsolvable = -1, Solved = 0 };

/// Every distance is below this. The deepest board, the 2x6, needs about 80 moves.
inline constexpr int depth_limit = 100;

constexpr int to_int(Distance distance) { return static_cast<int>(distance); }

}  // namespace tilebase::detail
