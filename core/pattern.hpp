// The entries of pattern databases (Clausecker and Reinefeld, 2019).
//
// A pattern is some of the tiles. Its table says how often they must move, if the other tiles move for
// nothing. The sum over patterns that share no tile is then a lower bound on a board's distance. An entry is
//
//     a zone:    the cells that its tiles hold, and the region of the other cells that has the blank
//     an order:  the lexicographic index of those tiles, read row by row
//
// Each move of one of its tiles changes the entry's distance by exactly 1. So a table keeps only the
// distance's second bit, which tells up from down.
#pragma once

#include <memory>
#include <vector>

#include "core/board.hpp"

namespace tilebase::detail {

inline constexpr std::size_t most_patterns = 3;
inline constexpr int most_pattern_tiles = 8;

/// The tiles of a pattern in their order on a board: three bits each, the first lowest. They are numbered
/// from 0 as the goal has them.
using Order3 = std::uint32_t;

/// After the tile in place `from` has moved to place `to`.
constexpr Order3 with_tile_moved(Order3 order, unsigned from, unsigned to) {
    const Order3 before = (1U << 3 * from) - 1;
    const Order3 rest = (order & before) | (order >> 3 & ~before);
    const Order3 after = ~0U << 3 * to;
    return (rest & ~after) | (order >> 3 * from & 7) << 3 * to | (rest & after) << 3;
}

/// The lexicographic index of an order, from its first four tiles and its others.
class OrderIndex {
public:
    explicit OrderIndex(int tiles);

    std::uint32_t operator()(Order3 order) const {
        return first_[order & 4095] + others_[order >> 12 & 4095];
    }

private:
    std::array<std::uint16_t, 4096> first_{};
    std::array<std::uint8_t, 4096> others_{};
};

struct Pattern {
    CellSet home;  ///< Its tiles' cells in the goal.
    int tiles;
    std::uint32_t orders;
    std::uint32_t zones;
    std::size_t zone_size;  ///< In bytes: a bit for each order, in whole words of 64.
    std::size_t offset;     ///< Of its bits among those of all the patterns.
    OrderIndex index{tiles};

    [[nodiscard]] std::uint64_t entries() const { return std::uint64_t{zones} * orders; }
};

/// A goal's patterns, and where each entry's bit is.
class Patterns {
public:
    /// Do these cells share out the goal's tiles, into patterns that a table can have?
    static bool are_sound(const Board& goal, const std::vector<CellSet>& homes);

    Patterns(const Board& goal, const std::vector<CellSet>& homes);

    [[nodiscard]] const Board& goal() const { return goal_; }
    [[nodiscard]] const std::vector<Pattern>& all() const { return patterns_; }
    [[nodiscard]] std::uint64_t entries() const;
    /// In bytes.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Among the zones with that many tiles:
    /// by the number that their cells make, then by the region's first cell.
    [[nodiscard]] std::uint32_t zone(CellSet cells, unsigned blank) const {
        const std::uint64_t zones = zones_[cells];
        return static_cast<std::uint32_t>((zones >> 48) + (zones >> 3 * blank & 7));
    }

    /// The cells that the blank can reach without moving a tile on `cells`.
    [[nodiscard]] CellSet region(CellSet cells, int blank) const;

private:
    std::uint32_t number_zones(int tiles);

    Board goal_;
    CellSet board_;
    CellSet not_first_column_ = 0;
    std::vector<Pattern> patterns_;
    std::size_t size_ = 0;
    /// By a set of cells: its first zone in the top 16 bits, and under that each cell's region in three.
    std::vector<std::uint64_t> zones_;
};

/// One pattern's bits.
struct PatternTable {
    const Patterns* patterns;  ///< Whose zones and goal it has.
    const Pattern* pattern;
    const char* bits;
};

/// Where one pattern's tiles are.
///
///     | 63 .. 56: its distance | 55 .. 40: its order's index | 39 .. 16: its Order3 | 15 .. 0: its cells |
using Placing = std::uint64_t;

constexpr int distance_in(Placing placing) { return static_cast<int>(placing >> 56); }
inline constexpr Placing one_move = Placing{1} << 56;

inline Placing placing_of(const Pattern& pattern, unsigned cells, Order3 order) {
    return Placing{pattern.index(order)} << 40 | Placing{order} << 16 | cells;
}

/// An entry's bit, in two steps, so that its byte can be fetched in between.
struct EntryBit {
    const char* byte;
    unsigned shift;

    /// Is the entry farther from the goal than its neighbour at this distance?
    [[nodiscard]] bool is_farther_than(int distance) const {
        return (((*byte >> shift) ^ ((distance + 1) >> 1)) & 1) == 0;
    }
};

/// After the tile on `from` has moved to `to`. The distance is still the old one.
inline Placing with_move(const Pattern& pattern, Placing placing, unsigned from, unsigned to) {
    const auto cells = static_cast<unsigned>(placing & 0xFFFF);
    const unsigned after = cells ^ 1U << from ^ 1U << to;
    const Order3 order =
        with_tile_moved(static_cast<Order3>(placing >> 16 & 0xFFFFFF),
                        std::popcount(cells & ((1U << from) - 1)), std::popcount(after & ((1U << to) - 1)));
    return (placing & ~(one_move - 1)) | placing_of(pattern, after, order);
}

/// The same within a row, which keeps the order.
inline Placing with_slide(Placing placing, unsigned from, unsigned to) {
    return placing ^ (1U << from | 1U << to);
}

inline EntryBit bit_of(const PatternTable& table, Placing placing, unsigned blank) {
    const auto order = static_cast<std::uint16_t>(placing >> 40);
    const std::uint32_t zone = table.patterns->zone(static_cast<CellSet>(placing), blank);
    return {table.bits + zone * table.pattern->zone_size + order / 8, order % 8U};
}

}  // namespace tilebase::detail
