// The entries of pattern databases (Clausecker and Reinefeld, 2019), for boards of up to 64 cells.
//
// A pattern is some of the tiles. Its table says how often they must move, if the other tiles move for
// nothing. The sum over the patterns of a *partition*, which share no tile, is then a lower bound on a
// board's distance. An entry is
//
//     a zone:    the cells that its tiles hold, and the region of the other cells that has the blank
//     an order:  the lexicographic index of those tiles, read row by row
//
// Each move of one of its tiles changes the entry's distance by exactly 1. So a table keeps only the
// distance's second bit, which tells up from down.
#pragma once

#include <functional>
#include <memory>

#include "core/symmetry.hpp"

namespace tilebase::detail {

inline constexpr int most_pattern_tiles = 8;

/// Bit i is cell i.
using CellSet = std::uint64_t;

constexpr CellSet only_cell(int cell) { return CellSet{1} << cell; }

/// The number of cells in the set that come before this one.
template <class Cells>
constexpr unsigned place_in(Cells cells, unsigned cell) {
    return std::popcount(static_cast<Cells>(cells & ((Cells{1} << cell) - 1)));
}

template <class Visit>
void for_each_cell(CellSet cells, const Visit& visit) {
    for (; cells != 0; cells &= cells - 1) visit(std::countr_zero(cells));
}

CellSet image(CellSet cells, const CellMap& map);

/// Sets of the cells of one shape.
struct Lattice {
    explicit Lattice(Shape of);

    /// The cells next to any of these.
    [[nodiscard]] CellSet around(CellSet cells) const {
        const CellSet beside = (cells << 1 & not_first_column) | (cells & not_first_column) >> 1;
        return (beside | cells << shape.columns | cells >> shape.columns) & all;
    }
    /// The cells that the blank can reach without moving a tile on `held`.
    [[nodiscard]] CellSet region(CellSet held, int blank) const;

    Shape shape;
    CellSet all = 0;
    CellSet not_first_column = 0;
    CellSet dark = 0;  ///< As on a chessboard. Each move takes a tile onto one of them, or off one.
};

/// Where one pattern's tiles are. `Cells` has a bit for each cell of the board.
template <class Cells>
struct Placing {
    Cells cells;
    std::uint16_t order;
    std::uint16_t distance;  ///< For a search to keep.
};

/// Numbers the entries of all patterns with so many tiles on one shape.
class Zones {
public:
    Zones(Shape shape, int pattern_tiles);

    /// The zones that have one set of cells.
    struct Set {
        std::uint32_t first_zone;
        std::uint32_t
            regions;  ///< Where `regions_` has the number of each cell's region. Many sets share that.
    };

    [[nodiscard]] const Set& set(CellSet cells) const;
    /// A short cut, from the two halves of the cells.
    [[nodiscard]] const Set& set(std::uint32_t cells) const {
        return sets_[halves_[cells & low_half_] + halves_[low_half_ + 1 + (cells >> half_)]];
    }
    /// By the number that their cells make, then by the region's first cell.
    [[nodiscard]] std::uint32_t zone(const Set& set, unsigned blank) const {
        return set.first_zone + regions_[set.regions + blank];
    }

    /// What a move does to the order, if it takes the tile in one place to another.
    [[nodiscard]] const MoveTable& reordering(unsigned from, unsigned to) const {
        return reorderings_[from][to];
    }
    /// After the tile on the cell `from` has moved to `to`.
    template <class Cells>
    [[nodiscard]] Placing<Cells> moved(Placing<Cells> placing, unsigned from, unsigned to) const {
        const Cells after = placing.cells ^ Cells { 1 } << from ^ Cells { 1 } << to;
        const unsigned order = reordering(place_in(placing.cells, from), place_in(after, to))(placing.order);
        return {after, static_cast<std::uint16_t>(order), placing.distance};
    }

    /// Calls `visit(cells, region)` for each zone, in order.
    void for_each(const std::function<void(CellSet, CellSet)>& visit) const;

    [[nodiscard]] std::uint64_t entries() const { return std::uint64_t{count} * orders; }
    /// Of a table, in bytes.
    [[nodiscard]] std::size_t size() const { return std::size_t{count} * words * 8; }

    Lattice lattice;
    int tiles;
    std::uint32_t orders;
    std::uint32_t words;  ///< Of 64 bits. A zone has a bit for each order.
    std::uint32_t count = 0;

private:
    void number_zones();

    int half_;
    std::uint32_t low_half_ = (1U << half_) - 1;
    std::vector<std::uint32_t> halves_;  // What each half adds to a set's place.
    std::vector<Set> sets_;
    std::vector<std::uint8_t> regions_;
    std::array<std::array<MoveTable, most_pattern_tiles>, most_pattern_tiles> reorderings_;
};

/// What a pattern's table is for. It serves every goal whose blank is in that region.
struct PatternGoal {
    CellSet home;    ///< Its tiles' cells.
    CellSet region;  ///< Of the other cells.

    bool operator==(const PatternGoal&) const = default;
};

struct Pattern : PatternGoal {
    std::shared_ptr<const Zones> zones;
    std::size_t offset;  ///< Of its bytes among those of all the patterns.
};

/// Groups of cells that share out all but one, which is the blank's.
using Partition = std::vector<CellSet>;

/// Some patterns, and the partitions that they and their turned and mirrored images make.
class Patterns {
public:
    /// One group of a partition, and the pattern that sees it through a symmetry.
    struct Part {
        CellSet group;
        const Pattern* pattern;
        CellMap cell;
    };

    /// Could a table have this pattern, or this partition?
    static bool is_sound(Shape shape, PatternGoal pattern);
    static bool is_sound(Shape shape, const Partition& partition);

    explicit Patterns(Shape shape) : lattice_(shape) {}

    void add(PatternGoal pattern);
    void add(Partition partition) { partitions_.push_back(std::move(partition)); }

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const std::vector<Pattern>& all() const { return patterns_; }
    [[nodiscard]] const std::vector<Partition>& partitions() const { return partitions_; }
    [[nodiscard]] std::uint64_t entries() const;
    /// In bytes.
    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] static int blank_of(const Partition& partition);
    /// The images of its partitions that have their blank where this goal has. None unless it serves the
    /// goal.
    [[nodiscard]] std::vector<Partition> partitions_for(const Board& goal) const;
    /// For a group on a board of this shape, whose goal has its blank there. Nothing if no pattern is its
    /// image.
    [[nodiscard]] std::optional<Part> part_for(CellSet group, Shape shape, int blank) const;

private:
    Lattice lattice_;
    std::vector<Pattern> patterns_;
    std::vector<Partition> partitions_;
    std::size_t size_ = 0;
};

}  // namespace tilebase::detail
