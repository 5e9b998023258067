// Boards to table positions and back.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/board.hpp"

namespace tilebase::detail {

using Rank = std::uint32_t;

inline constexpr auto factorial = [] {
    std::array<std::uint32_t, max_cells + 1> table{1};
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

constexpr Order order_of(const Board& board) {
    // Nibble t of `smaller` counts the tiles below t that are still to come: t's Lehmer digit.
    // The blank's digit is 0 and it changes nothing, so the loop has no branch to mispredict.
    std::uint64_t smaller = 0xA98765432100;
    std::uint32_t index = 0;
    std::uint32_t inversions = 0;
    int blank = 0;
    int past_blank = 0;
    const int last = board.shape.cells() - 1;
    for (int cell = 0; cell <= last; ++cell) {
        const Tile tile = board.tiles[cell];
        const int is_tile = static_cast<int>(tile != 0);
        const auto digit = static_cast<std::uint32_t>(smaller >> (4 * tile)) & 15;
        smaller -= (0x111111111110ULL * is_tile) << (4 * tile);
        past_blank |= is_tile ^ 1;
        blank += past_blank ^ 1;
        index += digit * factorial[last - 1 - cell + past_blank];
        inversions += digit;
    }
    return {index, (inversions & 1) != 0, blank};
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
        const Order order = order_of(board);
        if (order.odd != odd_at(order.blank)) return std::nullopt;
        return order.blank * states_per_blank(shape_) + order.index / 2;
    }

    [[nodiscard]] Board unrank(Rank rank) const noexcept;

    /// Do the solvable boards with the blank on this cell have an odd order?
    [[nodiscard]] bool odd_at(int blank) const noexcept { return (odd_cells_ >> blank & 1) != 0; }

private:
    Shape shape_;
    unsigned odd_cells_ = 0;
};

}  // namespace tilebase::detail
