// For front ends whose callers write a board as text, or as flat or nested numbers.
#pragma once

#include <optional>
#include <string>

#include "tilebase/board.hpp"

namespace tilebase {

/// A board or a goal as it was given. What shape it has may depend on what is given with it.
class Given {
public:
    /// No numbers yet.
    Given() = default;
    explicit Given(const Board& board);
    /// A board in any spelling, or the name of a goal.
    explicit Given(std::string text) : text_(std::move(text)) {}

    /// Adds the next cell. Nothing is rounded or wrapped: a number that no tile has throws BoardError.
    void add(double number);
    /// One row, or rows of one cell, are flat.
    void end_row();

    /// Without a shape, flat cells are a 3x3 or a 4x4. Throws BoardError.
    [[nodiscard]] Board board(std::optional<Shape> shape = {}) const;
    /// The same, or the goal that it names: `last`, `first` or `snail`.
    [[nodiscard]] Board goal(std::optional<Shape> shape = {}) const;
    /// The shape that it has by itself, if it has one.
    [[nodiscard]] std::optional<Shape> shape() const;

private:
    template <class Use>
    auto with_cells(std::optional<Shape> shape, const Use& use) const;

    std::optional<std::string> text_;
    Tiles tiles_{};
    int count_ = 0;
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
