// Lower bounds on the distance to one goal, from pattern tables.
#pragma once

#include <bit>
#include <functional>

#include "core/pattern.hpp"
#include "core/symmetry.hpp"
#include "query/search/detours.hpp"

namespace tilebase::detail {

/// One pattern's bits in memory, however they came there.
struct PatternTable {
    const Patterns* patterns;  ///< Whose zones and goal it has.
    const Pattern* pattern;
    const char* bits;
};

/// Tables that share out the tiles of a goal.
struct Partition {
    /// `bits` are those of all the patterns.
    Partition(const Patterns& patterns, const char* bits);

    Board goal;
    std::vector<PatternTable> tables;
};

/// What a search needs.
struct Guide {
    Partition first;
    Detours detours;
    std::function<void(std::string_view cause)> fail;  ///< Throws TableError.
    /// A second bound, for a goal that the first sees in only one way.
    std::optional<Partition> turned{};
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

/// One way in which the tables see a board. A goal whose blank lies on a line of symmetry has two.
struct View {
    View(const Guide& guide, const Partition& partition, const Reduction& reduction, const Board& board);

    std::array<PatternTable, most_patterns> tables{};
    std::array<std::uint8_t, max_cells> cell{};  ///< The tables' cell for each of the board's.
    std::array<Placing, most_patterns> placings{};
    int estimate = 0;
};

}  // namespace tilebase::detail
