// Tilebase: the fewest moves for sliding puzzles of up to 12 cells.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/errors.hpp"

namespace tilebase {

namespace detail {
class Catalog;
struct BoardAccess;
}  // namespace detail

/// The direction in which the blank moves. Its value is its letter.
enum class Move : char { Down = 'D', Left = 'L', Right = 'R', Up = 'U' };

/// A legal board: the tiles 1..n-1 and the blank, 0. Whatever would make another throws BoardError.
class Board {
public:
    /// `tiles` go row by row.
    Board(int rows, int columns, const std::vector<int>& tiles);

    /// Reads `1 0 3/4 2 5/7 8 6`, `103425786`, `[[1,2,3],[4,0,5]]` and the like. Flat cells are a 3x3.
    static Board parse(std::string_view text);
    /// The same, for a board that must have this shape.
    static Board parse(std::string_view text, int rows, int columns);

    /// The usual goals.
    static Board blank_last(int rows, int columns);
    static Board blank_first(int rows, int columns);
    static Board snail(int rows, int columns);

    [[nodiscard]] int rows() const noexcept { return rows_; }
    [[nodiscard]] int columns() const noexcept { return columns_; }
    /// Row by row.
    [[nodiscard]] std::vector<int> tiles() const;

    /// The board after a move, or nothing if the blank would leave it.
    [[nodiscard]] std::optional<Board> moved(Move move) const;

    /// `1 0 3/4 2 5/7 8 6`
    [[nodiscard]] std::string to_string() const;

    bool operator==(const Board&) const = default;

private:
    friend struct detail::BoardAccess;
    Board() = default;

    int rows_ = 0;
    int columns_ = 0;
    std::array<std::uint8_t, 16> tiles_{};
};

/// Answers questions about boards. Any number of threads may share one, and copies share their tables.
///
/// Without a goal, it is the blank last, or the opened file's goal for boards of that shape.
/// A goal of another shape than the board throws BoardError; a missing or damaged table, TableError.
class Tablebase {
public:
    /// Uses the built-in tables, for up to 9 cells, and the tables folder for more.
    Tablebase();
    /// Uses this file alone.
    explicit Tablebase(const std::filesystem::path& file);

    // No move operations, so that none leaves an empty Tablebase behind.
    Tablebase(const Tablebase&) = default;
    Tablebase& operator=(const Tablebase&) = default;

    /// The fewest moves, or nothing if the goal cannot be reached.
    [[nodiscard]] std::optional<int> distance(const Board& board,
                                              const std::optional<Board>& goal = {}) const;

    /// The first optimal solution in alphabetical order, or nothing if the goal cannot be reached.
    [[nodiscard]] std::optional<std::vector<Move>> solve(const Board& board,
                                                         const std::optional<Board>& goal = {}) const;

    /// Every move that starts an optimal solution, in alphabetical order. None if solved or unsolvable.
    [[nodiscard]] std::vector<Move> best_moves(const Board& board,
                                               const std::optional<Board>& goal = {}) const;

private:
    std::shared_ptr<const detail::Catalog> catalog_;
};

}  // namespace tilebase
