// Additive pattern tables (Korf and Felner, 2002) for boards of up to 64 cells, quick enough to make on the
// way.
//
// A pattern is a few tiles that are neighbours in the goal. Alone on the board, they need their Manhattan
// distance and some pairs of moves to get round each other. A table holds those pairs, up to 3, in two bits.
// The tiles are cut into patterns in two ways, the *views*, and the higher sum counts.
#pragma once

#include <functional>

#include "platform/parallel.hpp"
#include "query/solve/search/large_grid.hpp"

namespace tilebase::detail {

class LargePatterns {
public:
    static constexpr int most_cells = 64;
    static constexpr int fewest_tiles = 4;

    /// The size of the tables whose patterns have at most so many tiles.
    static std::uint64_t bytes_for(const SearchGrid& grid, int tiles);

    /// Each thread calls `pulse` several times a millisecond. It may throw.
    LargePatterns(const SearchGrid& grid, int tiles, Crew& crew, const std::function<void()>& pulse);

private:
    friend class PatternEstimate;

    static constexpr int views = 2;
    using Indexes = std::array<std::uint32_t, views * most_cells / fewest_tiles>;

    /// What a tile on a cell adds to the index of its pattern in each view, and to the Manhattan distance.
    struct Term {
        std::array<std::uint32_t, views> index;
        std::array<std::uint8_t, views> pattern;
        std::uint8_t steps;
    };

    [[nodiscard]] const Term& term(int tile, int cell) const { return terms_[tile * cells_ + cell]; }
    [[nodiscard]] int pairs(std::uint32_t index) const {
        return static_cast<int>(pairs_[index / 32] >> index % 32 * 2 & 3);
    }

    int cells_;
    int home_;
    int patterns_ = 0;  // Those of the views take turns.
    Indexes starts_{};
    std::vector<Term> terms_;
    std::vector<std::uint64_t> pairs_;  // All tables. An index has a digit for each tile: its cell.
};

/// The same calls as a ConflictEstimate.
class PatternEstimate {
public:
    using Value = std::array<int, LargePatterns::views>;

    explicit PatternEstimate(const LargePatterns& tables) : tables_(&tables) {}

    static int moves(Value value) { return std::max(value[0], value[1]); }

    Value start(const LargeTile* tiles);

    [[nodiscard]] Value after(Value value, const LargeTile* tiles, int from, int to) const {
        const auto& old = tables_->term(tiles[from], from);
        const auto& next = tables_->term(tiles[from], to);
        const auto change = [&](int view) {
            const std::uint32_t index = indexes_[old.pattern[view]];
            const int pairs =
                tables_->pairs(index - old.index[view] + next.index[view]) - tables_->pairs(index);
            return next.steps - old.steps + 2 * pairs;
        };
        return {value[0] + change(0), value[1] + change(1)};
    }

    void slide(int tile, int from, int to) {
        const auto& old = tables_->term(tile, from);
        const auto& next = tables_->term(tile, to);
        indexes_[old.pattern[0]] += next.index[0] - old.index[0];
        indexes_[old.pattern[1]] += next.index[1] - old.index[1];
    }

private:
    const LargePatterns* tables_;
    LargePatterns::Indexes indexes_{};
};

}  // namespace tilebase::detail
