// The entries of axis tables, which bound distances in the multi-tile metric.
//
// A move along a row keeps the order in which the tiles are read. So that order and the blank's row are all
// that matters to the number of moves along columns. An axis table tells tiles apart only by a *colour*:
//
//     an entry:  the blank's row, and the sequence of colours in reading order
//
// It holds the fewest column moves to the goal's entry, modulo 3, which tells a neighbour's distance from
// one's own. The other axis looks up the transposed board.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "core/board.hpp"

namespace tilebase::detail {

/// Fifteen places of three bits, the first lowest. Those past the last tile hold `no_colour`.
using Sequence = std::uint64_t;
inline constexpr int sequence_places = compact_cells - 1;
inline constexpr unsigned no_colour = 7;

/// Some colours in no order: a byte each, sorted.
using Mix = std::string;

/// Each way to take `count` of them, or all if there are fewer: those taken, in lexicographic order, and
/// those left.
std::vector<std::pair<Mix, Mix>> ways_to_take(const Mix& from, std::size_t count);

/// What a table sees of a goal: transposed for moves along rows, and with the blank in the lower half.
struct Axis {
    static Axis of(const Board& goal, bool transposed);
    /// That of moves along columns; then the other, unless it is the same.
    static std::vector<Axis> all_of(const Board& goal);

    [[nodiscard]] int tiles() const { return shape.cells() - 1; }
    bool operator==(const Axis&) const = default;

    Shape shape;
    int home;  ///< The blank's row.
};

struct Colouring {
    /// Can a table have it?
    [[nodiscard]] bool is_sound() const;
    [[nodiscard]] std::uint64_t entries() const;
    [[nodiscard]] Mix mix() const;

    Axis axis;
    std::vector<std::uint8_t> colours;  ///< Of the goal's tiles, in reading order.
};

Sequence sequence_of(std::span<const std::uint8_t> colours);

/// A move along a column. Each tile that slides jumps over a row's worth of others, which close up.
struct AxisMove {
    AxisMove() = default;
    AxisMove(Shape shape, int column, int from_row, int to_row);

    Sequence operator()(Sequence sequence) const {
        return (sequence & staying) | std::rotl(sequence & jumping, jump) |
               std::rotl(sequence & closing, close);
    }

    Sequence staying;
    Sequence jumping;
    Sequence closing;
    std::uint8_t jump;
    std::uint8_t close;
    std::uint8_t row;  ///< The blank's, afterwards.
};

/// Numbers the entries. A sequence is cut into three *parts* of five places. Entries go by row, then by
/// the mixes of the first two parts, and then lexicographically.
class AxisIndex {
public:
    /// The sequences that share their mixes.
    struct Block {
        std::uint32_t first;
        std::uint32_t size;
        std::array<std::uint16_t, 3> mixes;
    };

    /// The colouring must be sound.
    explicit AxisIndex(Colouring colouring);

    [[nodiscard]] const Colouring& colouring() const { return colouring_; }
    [[nodiscard]] const Axis& axis() const { return colouring_.axis; }
    [[nodiscard]] std::uint32_t sequences() const { return sequences_; }
    [[nodiscard]] std::uint32_t entries() const { return sequences_ * axis().shape.rows; }
    /// In bytes: two bits an entry, in whole words of 64.
    [[nodiscard]] std::size_t size() const { return (std::size_t{entries()} + 31) / 32 * 8; }

    /// Among the entries of one row.
    [[nodiscard]] std::uint32_t rank(Sequence sequence) const {
        const Part& a = parts_[sequence & part_mask];
        const Part& b = parts_[sequence >> part_bits & part_mask];
        const Part& c = parts_[sequence >> 2 * part_bits & part_mask];
        return firsts_[a.mix * mixes_.size() + b.mix] + (a.rank * b.orders + b.rank) * c.orders + c.rank;
    }
    [[nodiscard]] std::uint32_t entry(int row, Sequence sequence) const {
        return row * sequences_ + rank(sequence);
    }
    [[nodiscard]] std::uint32_t goal() const { return entry(axis().home, sequence_of(colouring_.colours)); }

    [[nodiscard]] const std::vector<Block>& blocks() const { return blocks_; }
    /// The sequences of a block come in runs of this many, which differ only in their last part.
    [[nodiscard]] std::uint32_t run(const Block& block) const {
        return static_cast<std::uint32_t>(mixes_[block.mixes[2]].size());
    }
    /// The one at this offset in a block.
    [[nodiscard]] Sequence sequence(const Block& block, std::uint32_t offset) const {
        Sequence found = 0;
        for (int part = 2; part > 0; --part) {
            const std::vector<std::uint16_t>& orders = mixes_[block.mixes[part]];
            const auto count = static_cast<std::uint32_t>(orders.size());
            found = (found | orders[offset % count]) << part_bits;
            offset /= count;
        }
        return found | mixes_[block.mixes[0]][offset];
    }

    /// All the moves of a blank in this row.
    [[nodiscard]] const std::vector<AxisMove>& slides(int row) const { return slides_[row]; }

private:
    static constexpr int part_places = 5;
    static constexpr int part_bits = 3 * part_places;
    static constexpr Sequence part_mask = (1U << part_bits) - 1;

    struct Part {
        std::uint16_t mix;
        std::uint8_t rank;    // Among the orders of that mix,
        std::uint8_t orders;  // of which there are this many.
    };

    void list_blocks();

    Colouring colouring_;
    std::vector<Part> parts_;                        // By a part's bits.
    std::vector<std::vector<std::uint16_t>> mixes_;  // The orders of each.
    std::vector<std::uint32_t> firsts_;              // By the first two mixes.
    std::vector<Block> blocks_;
    std::uint32_t sequences_ = 0;
    std::vector<std::vector<AxisMove>> slides_;
};

struct AxisTable {
    const AxisIndex& index;
    const char* residues;
};

/// Of tables that lie end to end: their bytes, their entries, and where each is.
std::size_t size_of(std::span<const AxisIndex> indexes);
std::uint64_t entries_of(std::span<const AxisIndex> indexes);
std::vector<AxisTable> tables_in(std::span<const AxisIndex> indexes, const char* bytes);

/// An entry's distance modulo 3.
inline unsigned residue_at(const char* table, std::uint32_t entry) {
    return static_cast<unsigned char>(table[entry / 4]) >> entry % 4 * 2 & 3;
}

}  // namespace tilebase::detail
