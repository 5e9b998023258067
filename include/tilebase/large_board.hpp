// Boards of any size.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/board.hpp"

namespace tilebase {

/// The most rows, and the most columns, that a LargeBoard has.
inline constexpr int max_large_side = 100;

/// 0 is the blank.
using LargeTile = std::uint16_t;

/// A legal board of 2x2 to 100x100. One that a Board could hold gets the same results, though more slowly.
/// Whatever would make another throws BoardError.
class LargeBoard {
public:
    /// The 3x3 with its blank last.
    explicit LargeBoard(const Board& board = Board());
    /// `tiles` go row by row.
    static LargeBoard of(int rows, int columns, const std::vector<int>& tiles);
    /// For tiles that are known to be legal. Nothing is checked.
    static LargeBoard unchecked(Shape shape, std::vector<LargeTile> tiles) {
        return {shape, std::move(tiles)};
    }

    /// As `Board::parse`. Flat cells are a square.
    static LargeBoard parse(std::string_view text);
    static LargeBoard parse(std::string_view text, int rows, int columns);

    /// The usual goals.
    static LargeBoard blank_last(int rows, int columns);
    static LargeBoard blank_first(int rows, int columns);
    static LargeBoard snail(int rows, int columns);

    [[nodiscard]] int rows() const noexcept { return shape_.rows; }
    [[nodiscard]] int columns() const noexcept { return shape_.columns; }
    [[nodiscard]] Shape shape() const noexcept { return shape_; }

    /// Row by row.
    [[nodiscard]] std::vector<int> tiles() const { return {tiles_.begin(), tiles_.end()}; }
    [[nodiscard]] const std::vector<LargeTile>& by_cell() const noexcept { return tiles_; }
    [[nodiscard]] LargeTile operator[](int cell) const noexcept {
        return tiles_[static_cast<std::size_t>(cell)];
    }
    /// The blank's cell.
    [[nodiscard]] int blank() const noexcept;

    /// Nothing if it has more than `max_cells`.
    [[nodiscard]] std::optional<Board> small() const;

    /// The board after a move, or nothing if the blank would leave it.
    [[nodiscard]] std::optional<LargeBoard> moved(Move move) const;
    /// The board with the tiles on two of its cells exchanged.
    [[nodiscard]] LargeBoard swapped(int a, int b) const;

    /// `1 0 3/4 2 5/7 8 6`
    [[nodiscard]] std::string to_string() const;

    bool operator==(const LargeBoard&) const = default;

private:
    LargeBoard(Shape shape, std::vector<LargeTile> tiles) : shape_(shape), tiles_(std::move(tiles)) {}

    Shape shape_;
    std::vector<LargeTile> tiles_;
};

/// Can the board reach the goal? Parity tells, with no search. Throws BoardError if their shapes differ.
bool solvable(const LargeBoard& board, const LargeBoard& goal);

/// The board after these moves. The BoardError for one that is illegal names it.
LargeBoard play(const LargeBoard& board, const std::vector<Move>& moves);
/// The blank's single steps in a text, as an answer may give them. Throws Error for text that is no moves,
/// and BoardError as `play` does.
std::vector<Move> read_moves(const LargeBoard& board, std::string_view moves,
                             MoveStyle style = MoveStyle::OfBlank, Metric metric = Metric::Single);
/// The board after those.
LargeBoard play(const LargeBoard& board, std::string_view moves, MoveStyle style = MoveStyle::OfBlank,
                Metric metric = Metric::Single);

/// The moves that take these back. Of a solution, they are a scramble from its goal.
std::vector<Move> reversed(std::vector<Move> moves);

// As for a Board.
std::optional<std::string> why_unsolvable(const LargeBoard& board, const LargeBoard& goal);
std::pair<int, int> mending_swap(const LargeBoard& board, const LargeBoard& goal);
std::string write_moves(const LargeBoard& board, const std::vector<Move>& moves,
                        MoveStyle style = MoveStyle::OfBlank, Metric metric = Metric::Single);

/// A solution of the board as text; if `reverse`, the moves that lead from the goal to it instead.
std::string write_solution(const LargeBoard& board, const std::vector<Move>& moves, MoveStyle style,
                           Metric metric, bool reverse);

}  // namespace tilebase
