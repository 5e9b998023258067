// For front ends whose callers write a board as text, or as flat or nested numbers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilebase/board.hpp"

namespace tilebase {

namespace detail {
struct Cells;
}

/// A board or a goal as it was given. What shape it has may depend on what is given with it.
class Given {
public:
    /// No numbers yet.
    Given() = default;
    explicit Given(const Board& board);
    /// A board in any spelling, or the name of a goal.
    explicit Given(std::string text) : text_(std::move(text)) {}

    /// One more spelling of the blank: a symbol, or a number such as `9` or `-1`. If that is -1 or the
    /// highest number, the tiles may count from 0. Say it before adding cells.
    void spell_blank(std::string blank) { blank_ = std::move(blank); }

    /// Adds the next cell. Nothing is rounded or wrapped: a number that no tile has throws BoardError.
    void add(double number);
    /// One row, or rows of one cell, are flat.
    void end_row();

    /// Without a shape, flat cells are a square. Throws BoardError.
    [[nodiscard]] Board board(std::optional<Shape> shape = {}) const;
    /// The same, or the goal that it names: `last`, `first` or `snail`.
    [[nodiscard]] Board goal(std::optional<Shape> shape = {}) const;

    /// The shape that it has by itself, if it has one.
    [[nodiscard]] std::optional<Shape> shape() const;

private:
    [[nodiscard]] detail::Cells cells() const;

    std::optional<std::string> text_;
    std::string blank_;
    WideTiles values_;
    int symbol_at_ = -1;  // The cell of a negative blank.
    int rows_ = 0;
    int width_ = 0;  // Of the first row.
    bool ragged_ = false;
};

/// A board, and its goal.
struct Question {
    Board board;
    Board goal;
};

}  // namespace tilebase
