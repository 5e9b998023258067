// Boards to table positions and back.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/board.hpp"

namespace tilebase::detail {

/// The most cells of a board that has an exact table. The states of the next shape would overflow a Rank.
inline constexpr int max_table_cells = 12;

using Rank = std::uint32_t;

inline constexpr auto factorial = [] {
    std::array<std::uint32_t, max_table_cells + 1> table{1};
    for (std::uint32_t n = 1; n < table.size(); ++n) table[n] = table[n - 1] * n;
    return table;
}();

constexpr Rank state_count(Shape shape) { return factorial[shape.cells()] / 2; }
constexpr Rank states_per_blank(Shape shape) { return factorial[shape.cells() - 1] / 2; }

/// The order of a board's tiles, with the blank left out.
struct Order {
    std::uint32_t index = 0;  ///< Lexicographic, from 0.
    bool odd = false;         ///< Is the number of inversions odd?
    int blank = 0;            ///< The cell that was left out.
};

/// For each tile, a 1 in the nibble of every greater tile.
inline constexpr auto nibbles_above = [] {
    std::array<std::uint64_t, max_table_cells> table{};
    for (int tile = 1; tile < max_table_cells; ++tile) table[tile] = 0x111111111110ULL << (4 * tile);
    return table;
}();

/// `tile_at(cell)` gives the tiles, so that a caller need not build a board first.
template <class Count, class TileAt>
constexpr Order order_of(Count cells, const TileAt& tile_at) {
    // Nibble t of `smaller` counts the tiles below t that are still to come: t's Lehmer digit.
    // The blank's digit is 0 and it changes nothing, so the loop has no branch to mispredict.
    std::uint64_t smaller = 0xA98765432100;
    std::uint64_t index = 0;
    std::uint64_t inversions = 0;
    std::size_t left = cells - 1;
    int blank = 0;
    for (int cell = 0; cell < cells; ++cell) {
        const std::size_t tile = tile_at(cell);
        const std::uint64_t digit = smaller >> (4 * tile) & 15;
        smaller -= nibbles_above[tile];
        left -= static_cast<std::size_t>(tile != 0);
        blank = tile == 0 ? cell : blank;
        index += digit * factorial[left];
        inversions += digit;
    }
    return {static_cast<std::uint32_t>(index), (inversions & 1) != 0, blank};
}

inline Order order_of(const Board& board) {
    return order_of(board.shape().cells(), [&](int cell) { return board.by_cell()[cell]; });
}

/// The board whose tiles have the order `index`, with the blank on `blank`.
Board board_of(Shape shape, int blank, std::uint32_t index);

/// Numbers the boards that can reach one goal, from 0 and without gaps.
class Ranking {
public:
    explicit Ranking(const Board& goal);

    /// Position of a board in its table, or nothing if the goal cannot be reached from it.
    /// Orders 2k and 2k+1 differ in their last two tiles, so just one of them is solvable.
    [[nodiscard]] std::optional<Rank> rank(const Board& board) const noexcept {
        return rank(order_of(board));
    }
    [[nodiscard]] std::optional<Rank> rank(const Order& order) const noexcept {
        if (order.odd != odd_at(order.blank)) return std::nullopt;
        return place(order);
    }
    /// The rank of whichever of the two is solvable.
    [[nodiscard]] Rank place(const Order& order) const noexcept {
        return order.blank * states_per_blank(shape_) + order.index / 2;
    }

    [[nodiscard]] Board unrank(Rank rank) const noexcept;

    /// Do the solvable boards with the blank on this cell have an odd order?
    [[nodiscard]] bool odd_at(int blank) const noexcept { return (odd_cells_ >> blank & 1) != 0; }

private:
    Shape shape_;
    unsigned odd_cells_ = 0;
};

/// What one move of the blank does to L, the index of the tiles' order.
///
/// Between rows the tile passes cols - 1 others, and along a row none. So only a window of Lehmer
/// digits changes, and their new values depend on nothing but their old ones:
///
///     L = | digits before | window | digits after |
class MoveTable {
public:
    /// It changes nothing.
    MoveTable() = default;
    MoveTable(Shape shape, int from, int to);

    std::uint32_t operator()(std::uint32_t order) const {
        // The product wraps, which drops the digits before the window. The rest is a fraction of 2^32,
        // rounded up. That is near enough, since 11! is below 2^26.
        const std::uint64_t fraction = (order * reciprocal_ >> 32) + 1;
        return order + change_[static_cast<std::size_t>(fraction * windows_ >> 32)];
    }

private:
    std::uint64_t reciprocal_ = 0;  // 2^64 over the weight of the last digit before the window.
    std::uint32_t windows_ = 1;
    std::vector<std::uint32_t> change_{0};  // By window, modulo 2^32.
};

}  // namespace tilebase::detail
