// Solutions as programs and models write them. The boards come from the naive search's moves.
#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "tests/support/boards.hpp"

namespace tilebase::detail {

template <class T>
T one_of(std::initializer_list<T> choices, std::mt19937& random) {
    return choices.begin()[random() % choices.size()];
}

/// A way to the goal that never meets a board twice.
struct Worked {
    Worked(Shape size, int length, std::mt19937& random) : shape(size) {
        const std::vector<int> goal = Board::blank_last(shape.rows, shape.columns).tiles();
        boards = {naive::Tiles(goal.begin(), goal.end())};
        for (int tries = 0; std::ssize(moves) < length && tries < 1000; ++tries) {
            const auto steps = naive::steps(boards[0], shape.columns);
            const auto& [letter, board] =
                *std::next(steps.begin(), static_cast<int>(random() % steps.size()));
            if (std::ranges::count(boards, board) != 0) continue;
            moves.insert(moves.begin(), "URLD"[std::string_view("DLRU").find(letter)]);
            boards.insert(boards.begin(), board);
        }
    }

    [[nodiscard]] Board start() const { return to_board(boards[0], shape); }
    [[nodiscard]] int tile(std::size_t move) const {
        return boards[move][std::ranges::find(boards[move + 1], 0) - boards[move + 1].begin()];
    }

    Shape shape;
    std::vector<naive::Tiles> boards;
    std::string moves;  ///< Of the blank. A test may change one.
};

inline constexpr int move_layouts = 9;

/// All on one line, unless `in_lines`.
inline std::string spelled(const Worked& worked, int layout, bool in_lines) {
    constexpr std::array names{"Down", "Left", "Right", "Up"};
    std::string text;
    for (std::size_t i = 0; i < worked.moves.size(); ++i) {
        const std::size_t way = std::string_view("DLRU").find(worked.moves[i]);
        const std::array<std::string, move_layouts> words{
            std::string(1, worked.moves[i]),
            names[way],
            formatted("'{}',", names[way]),
            formatted("{}. {}", i + 1, names[way]),
            formatted("Step {}: move_{}", i + 1, lowercase(names[way])),
            std::array{"south", "west", "east", "north"}[way],
            std::array{"\u2193", "\u2190", "\u2192", "\u2191"}[way],
            formatted("{}{}", worked.tile(i), "URLD"[way]),
            formatted("Move tile {} {}.", worked.tile(i), lowercase(names[3 - way])),
        };
        text += (i == 0 ? "" : in_lines ? "\n" : layout == 0 ? "" : " ") + words[layout];
    }
    return text;
}

inline constexpr int board_layouts = 8;

/// `spoiled` is a cell to write as `?`, or -1.
inline std::string drawn(const naive::Tiles& tiles, Shape shape, int layout, int spoiled = -1) {
    struct Drawing {
        const char *start, *between_cells, *between_rows, *end, *blank;
    };
    constexpr std::array<Drawing, board_layouts> drawings{{
        {"", " ", "\n", "", "0"},
        {"", "\t", "\n", "   <- here", "_"},
        {"[[", ", ", "],\n [", "]]", "0"},
        {"+---+\n| ", " | ", " |\n+---+\n| ", " |\n+---+", " "},
        {"State: (", ", ", ", ", ") f=7", "0"},
        {"[[", ",", "],[", "]]", "0"},
        {"", " ", "\n\n", "\n", "x"},
        {"row ", " ", " ok\nrow ", " ok", "0"},
    }};
    const Drawing& drawing = drawings[layout];
    std::string text = drawing.start;
    for (int cell = 0; cell < shape.cells(); ++cell) {
        text += cell == 0 ? "" : cell % shape.columns == 0 ? drawing.between_rows : drawing.between_cells;
        text += cell == spoiled ? "?" : tiles[cell] == 0 ? drawing.blank : std::to_string(tiles[cell]);
    }
    return text + drawing.end + "\n";
}

/// Lines that say nothing of the answer.
inline std::string chatter(std::mt19937& random) {
    std::string text;
    for (auto lines = random() % 3; lines > 0; --lines) {
        text += one_of({"Solving with A*...", "Nodes expanded: 31", "Time to find solution: 0.0123456 s",
                        "g=3 h=4 f=7", "Possible moves: Up, Down, Left", "Memory: 1234567 bytes",
                        "-----------", "So far so good, right?",
                        "The blank is in row 2, so we could go left or up.", "max_search_depth: 4",
                        "Goal found!", "Turn 1: pick from: [Left, Right]", "No shorter solution exists."},
                       random);
        text += '\n';
    }
    return text;
}

}  // namespace tilebase::detail
