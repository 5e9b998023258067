// The vocabulary that everything speaks: Shape, Board, Move and Distance.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilebase/errors.hpp"

namespace tilebase {

/// The most rows, and the most columns, that a board has.
inline constexpr int max_side = 100;
/// A board of up to so many cells is *compact*: it takes no memory beside itself.
inline constexpr int compact_cells = 16;

/// Cells count row by row from 0.
struct Shape {
    int rows = 3;
    int columns = 3;

    [[nodiscard]] constexpr int cells() const { return rows * columns; }
    /// Can a board have it?
    [[nodiscard]] constexpr bool supported() const {
        return rows >= 2 && columns >= 2 && rows <= max_side && columns <= max_side;
    }
    [[nodiscard]] constexpr bool is_compact() const { return supported() && cells() <= compact_cells; }
    bool operator==(const Shape&) const = default;
};

/// Of a compact board. 0 is the blank.
using Tile = std::uint8_t;
/// By cell. Those past the last cell are 0.
using Tiles = std::array<Tile, compact_cells>;

/// The same for a board of any size.
using WideTile = std::uint16_t;
using WideTiles = std::vector<WideTile>;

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

/// A legal board of 2x2 to 100x100: the tiles 1..n-1 and the blank, 0.
/// Whatever would make another throws BoardError.
class Board {
public:
    /// The 3x3 with its blank last.
    Board() = default;
    /// `tiles` go row by row.
    Board(int rows, int columns, const std::vector<int>& tiles);
    /// For tiles that are known to be legal. Nothing is checked.
    static Board unchecked(Shape shape, const Tiles& tiles) noexcept { return {shape, tiles}; }
    static Board unchecked(Shape shape, const WideTiles& tiles);

    Board(const Board& other) : Board(other.shape(), other.compact_) {
        if (other.wide_) wide_ = other.copy_wide();
    }
    Board(Board&& other) noexcept { *this = std::move(other); }
    Board& operator=(const Board& other) { return *this = Board(other); }
    Board& operator=(Board&& other) noexcept {
        set_compact(other.compact_);
        shape_ = other.shape_;
        wide_ = std::move(other.wide_);
        return *this;
    }
    ~Board() = default;

    /// Reads `1 0 3/4 2 5/7 8 6`, `103425786`, `[[1,2,3],[4,0,5]]` and the like. Flat cells are a square.
    static Board parse(std::string_view text);
    /// The same, for a board that must have this shape.
    static Board parse(std::string_view text, int rows, int columns);

    /// The usual goals.
    static Board blank_last(int rows, int columns);
    static Board blank_first(int rows, int columns);
    static Board snail(int rows, int columns);

    [[nodiscard]] int rows() const noexcept { return shape_ & 255; }
    [[nodiscard]] int columns() const noexcept { return shape_ >> 8; }
    [[nodiscard]] Shape shape() const noexcept { return {rows(), columns()}; }
    [[nodiscard]] bool is_compact() const noexcept { return !wide_; }

    /// Row by row.
    [[nodiscard]] std::vector<int> tiles() const;
    /// The same with no copy, for a compact board. For any other they are all 0.
    [[nodiscard]] const Tiles& by_cell() const noexcept { return compact_; }
    [[nodiscard]] int operator[](int cell) const noexcept {
        const auto at = static_cast<std::size_t>(cell);
        return wide_ ? wide_[at] : compact_[at];
    }
    /// The blank's cell.
    [[nodiscard]] int blank() const noexcept {
        if (wide_) return wide_blank();
        // The first byte that is 0, eight at a time: a loop over the cells would be mispredicted.
        constexpr std::uint64_t ones = 0x0101010101010101;
        const auto words = std::bit_cast<Words>(compact_);
        const auto first = [](std::uint64_t word) {
            const std::uint64_t zeros = ~(((word & 127 * ones) + 127 * ones) | word) & 128 * ones;
            const bool little = std::endian::native == std::endian::little;
            return (little ? std::countr_zero(zeros) : std::countl_zero(zeros)) / 8;
        };
        const int low = first(words[0]);
        return low + (low == 8 ? first(words[1]) : 0);
    }

    /// The board after a move, or nothing if the blank would leave it.
    [[nodiscard]] std::optional<Board> moved(Move move) const;
    /// The board with the tiles on two of its cells exchanged.
    [[nodiscard]] Board swapped(int a, int b) const {
        Board board = *this;
        const auto exchange = [&](auto* tiles) { std::swap(tiles[a], tiles[b]); };
        wide_ ? exchange(board.wide_.get()) : exchange(board.compact_.data());
        return board;
    }

    /// `1 0 3/4 2 5/7 8 6`
    [[nodiscard]] std::string to_string() const;

    bool operator==(const Board& other) const noexcept {
        const auto mine = std::bit_cast<Words>(compact_);
        const auto theirs = std::bit_cast<Words>(other.compact_);
        return ((mine[0] ^ theirs[0]) | (mine[1] ^ theirs[1])) == 0 && shape_ == other.shape_ &&
               (!wide_ || has_wide_tiles_of(other));
    }

private:
    using Words = std::array<std::uint64_t, 2>;

    Board(Shape shape, const Tiles& tiles)
        : shape_(static_cast<std::uint16_t>(shape.columns << 8 | shape.rows)) {
        set_compact(tiles);
    }

    /// In halves. Tiles are often made so, and loading them whole just after that would stall.
    void set_compact(const Tiles& tiles) noexcept {
        std::memmove(compact_.data(), tiles.data(), 8);
        std::memmove(compact_.data() + 8, tiles.data() + 8, 8);
    }
    [[nodiscard]] std::unique_ptr<WideTile[]> copy_wide() const;
    [[nodiscard]] int wide_blank() const noexcept;
    [[nodiscard]] bool has_wide_tiles_of(const Board& other) const noexcept;

    // The compact tiles come first: the kernels read an array of boards as bytes.
    Tiles compact_{1, 2, 3, 4, 5, 6, 7, 8, 0};
    std::uint16_t shape_ = 0x0303;      // One number, since it is copied as one.
    std::unique_ptr<WideTile[]> wide_;  // In their place, if the board is not compact.
};

/// Can the board reach the goal? Parity tells, with no search. Throws BoardError if their shapes differ.
bool solvable(const Board& board, const Board& goal);

/// A sentence for a person on why it cannot, or nothing if it can.
std::optional<std::string> why_unsolvable(const Board& board, const Board& goal);

/// Swapping any two tiles makes an unsolvable board solvable. These two cells bring theirs nearest to home.
std::pair<int, int> mending_swap(const Board& board, const Board& goal);

/// The board after these moves. The BoardError for one that is illegal names it.
Board play(const Board& board, const std::vector<Move>& moves);
/// The blank's single steps in a text, as an answer may give them. Throws Error for text that is no moves,
/// and BoardError as `play` does.
std::vector<Move> read_moves(const Board& board, std::string_view moves, MoveStyle style = MoveStyle::OfBlank,
                             Metric metric = Metric::Single);
/// The board after those.
Board play(const Board& board, std::string_view moves, MoveStyle style = MoveStyle::OfBlank,
           Metric metric = Metric::Single);

/// The moves that take these back. Of a solution, they are a scramble from its goal.
std::vector<Move> reversed(std::vector<Move> moves);

/// Legal `moves` from `board` as text: `DRD`, `ULU` or `2 5 6`. In Metric::Multi, a letter has its count if
/// that is over 1, as in `R2D`, and a number is the farthest tile that slides.
std::string write_moves(const Board& board, const std::vector<Move>& moves,
                        MoveStyle style = MoveStyle::OfBlank, Metric metric = Metric::Single);

/// A solution of the board as text; if `reverse`, the moves that lead from the goal to it instead.
std::string write_solution(const Board& board, const std::vector<Move>& moves, MoveStyle style, Metric metric,
                           bool reverse);

}  // namespace tilebase
