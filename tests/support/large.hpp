// Large boards for tests, and a player that shares no code with the product.
#pragma once

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "tilebase/large_board.hpp"

namespace tilebase::detail {

inline LargeBoard random_large(Shape shape, std::mt19937& random) {
    std::vector<int> tiles(shape.cells());
    std::iota(tiles.begin(), tiles.end(), 0);
    std::ranges::shuffle(tiles, random);
    return LargeBoard::of(shape.rows, shape.columns, tiles);
}

/// The tiles after these moves; none if one is illegal.
inline std::vector<int> replayed(const LargeBoard& board, const std::vector<Move>& moves) {
    std::vector<int> tiles = board.tiles();
    auto blank = static_cast<int>(std::ranges::find(tiles, 0) - tiles.begin());
    for (const Move move : moves) {
        const char letter = static_cast<char>(move);
        const int row = blank / board.columns() + (letter == 'D' ? 1 : 0) - (letter == 'U' ? 1 : 0);
        const int column = blank % board.columns() + (letter == 'R' ? 1 : 0) - (letter == 'L' ? 1 : 0);
        if (row < 0 || row >= board.rows() || column < 0 || column >= board.columns()) return {};
        std::swap(tiles[blank], tiles[row * board.columns() + column]);
        blank = row * board.columns() + column;
    }
    return tiles;
}

inline LargeBoard wandered(LargeBoard board, int moves, std::mt19937& random) {
    for (int before = -1; moves > 0;) {
        const auto next = board.moved(static_cast<Move>("DLRU"[random() % 4]));
        if (!next || next->blank() == before) continue;
        before = board.blank();
        board = *next;
        --moves;
    }
    return board;
}

}  // namespace tilebase::detail
