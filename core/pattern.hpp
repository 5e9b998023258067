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

}  // namespace tilebase::detail
