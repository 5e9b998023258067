// The vocabulary that everything speaks: Shape, Board, Move and Distance.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilebase/errors.hpp"

namespace tilebase {

/// The most cells that a Board has. A LargeBoard may have more.
inline constexpr int max_cells = 16;

/// Cells count row by row from 0.
struct Shape {
    int rows = 3;
    int columns = 3;

    [[nodiscard]] constexpr int cells() const { return rows * columns; }
    [[nodiscard]] constexpr bool supported() const {
        return rows >= 2 && columns >= 2 && rows <= max_cells && columns <= max_cells && cells() <= max_cells;
    }
    bool operator==(const Shape&) const = default;
};

/// 0 is the blank.
using Tile = std::uint8_t;
/// By cell. Those past the last cell are 0.
using Tiles = std::array<Tile, max_cells>;

/// The direction in which the blank moves. Its value is its letter.
enum class Move : char { Down = 'D', Left = 'L', Right = 'R', Up = 'U' };

/// How a move is written: as the blank's direction, the tile's direction, or the tile's number.
enum class MoveStyle { OfBlank, OfTile, Number };

/// From `blank`, `tile` or `number`. Throws Error.
MoveStyle move_style(std::string_view name);

/// What counts as one move: a step of one tile, or a slide of any number of tiles along a row or a column.
/// In both, a solution is a list of the blank's single steps.
enum class Metric : std::uint8_t { Single, Multi };

/// From `single` or `multi`. Throws Error.
Metric metric_named(std::string_view name);

/// One move in either metric: so many steps of the blank in one direction.
struct Push {
    Move move;
    int count = 1;

    auto operator<=>(const Push&) const = default;
};

/// The moves that these steps make. In Metric::Multi, steps in one direction merge.
std::vector<Push> pushes_of(const std::vector<Move>& steps, Metric metric);

/// The fewest moves to the goal, or `unsolvable`.
using Distance = std::int16_t;
inline constexpr Distance unsolvable = -1;
/// In a Grade, in place of a distance that was not sought, or not found in time.
inline constexpr Distance distance_not_known = -2;

/// A legal board: the tiles 1..n-1 and the blank, 0. Whatever would make another throws BoardError.
class Board {
public:
    /// The 3x3 with its blank last.
    constexpr Board() = default;
    /// `tiles` go row by row.
    Board(int rows, int columns, const std::vector<int>& tiles);
    /// For tiles that are known to be legal. Nothing is checked.
    static constexpr Board unchecked(Shape shape, const Tiles& tiles) noexcept { return {shape, tiles}; }

    /// Reads `1 0 3/4 2 5/7 8 6`, `103425786`, `[[1,2,3],[4,0,5]]` and the like.
    /// Flat cells are a 3x3 or a 4x4.
    static Board parse(std::string_view text);
    /// The same, for a board that must have this shape.
    static Board parse(std::string_view text, int rows, int columns);

    /// The usual goals.
    static Board blank_last(int rows, int columns);
    static Board blank_first(int rows, int columns);
    static Board snail(int rows, int columns);

    [[nodiscard]] constexpr int rows() const noexcept { return shape_ & 255; }
    [[nodiscard]] constexpr int columns() const noexcept { return shape_ >> 8; }
    [[nodiscard]] constexpr Shape shape() const noexcept { return {rows(), columns()}; }

    /// Row by row.
    [[nodiscard]] std::vector<int> tiles() const;
    [[nodiscard]] constexpr const Tiles& by_cell() const noexcept { return tiles_; }
    [[nodiscard]] constexpr Tile operator[](int cell) const noexcept {
        return tiles_[static_cast<std::size_t>(cell)];
    }
    /// The blank's cell.
    [[nodiscard]] constexpr int blank() const noexcept {
        // The first byte that is 0, eight at a time: a loop over the cells would be mispredicted.
        constexpr std::uint64_t ones = 0x0101010101010101;
        const auto words = std::bit_cast<Words>(tiles_);
        const auto first = [](std::uint64_t word) {
            const std::uint64_t zeros = ~(((word & 127 * ones) + 127 * ones) | word) & 128 * ones;
            return (std::endian::native == std::endian::little ? std::countr_zero(zeros)
                                                               : std::countl_zero(zeros)) /
                   8;
        };
        const int low = first(words[0]);
        return low + (low == 8 ? first(words[1]) : 0);
    }

    /// The board after a move, or nothing if the blank would leave it.
    [[nodiscard]] std::optional<Board> moved(Move move) const;
    /// The board with the tiles on two of its cells exchanged.
    [[nodiscard]] constexpr Board swapped(int a, int b) const noexcept {
        Board board = *this;
        std::swap(board.tiles_[static_cast<std::size_t>(a)], board.tiles_[static_cast<std::size_t>(b)]);
        return board;
    }

    /// `1 0 3/4 2 5/7 8 6`
    [[nodiscard]] std::string to_string() const;

    constexpr bool operator==(const Board& other) const noexcept {
        const auto mine = std::bit_cast<Words>(tiles_);
        const auto theirs = std::bit_cast<Words>(other.tiles_);
        return ((mine[0] ^ theirs[0]) | (mine[1] ^ theirs[1])) == 0 && shape_ == other.shape_;
    }

private:
    using Words = std::array<std::uint64_t, 2>;

    constexpr Board(Shape shape, const Tiles& tiles)
        : tiles_(tiles), shape_(static_cast<std::uint16_t>(shape.columns << 8 | shape.rows)) {}

    // The tiles come first and there is no padding: the kernels read an array of boards as bytes.
    Tiles tiles_{1, 2, 3, 4, 5, 6, 7, 8, 0};
    std::uint16_t shape_ = 0x0303;  // One number, since it is copied as one.
};

/// A sentence for a person on why the board cannot reach the goal, or nothing if it can.
/// Throws BoardError if their shapes differ.
std::optional<std::string> why_unsolvable(const Board& board, const Board& goal);

/// Swapping any two tiles makes an unsolvable board solvable. These two cells bring theirs nearest to home.
std::pair<int, int> mending_swap(const Board& board, const Board& goal);

/// Legal `moves` from `board` as text: `DRD`, `ULU` or `2 5 6`.
std::string write_moves(const Board& board, const std::vector<Move>& moves,
                        MoveStyle style = MoveStyle::OfBlank);
/// In Metric::Multi, a letter has its count if that is over 1, as in `R2D`, and a number is the farthest tile
/// that slides.
std::string write_moves(const Board& board, const std::vector<Move>& moves, MoveStyle style, Metric metric);

}  // namespace tilebase
