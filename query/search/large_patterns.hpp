// Additive pattern tables (Korf and Felner, 2002) that are small enough to make while searching.
//
// The tiles are cut into patterns in two ways, the *views*, and the higher sum counts. A move changes one
// pattern of each: for the others, the blank stays within the same walls. If the goal is its own transpose,
// the second view reads the tables of the first, with rows for columns.
#pragma once

#include "core/os/parallel.hpp"
#include "query/search/large_sweep.hpp"

namespace tilebase::detail {

class LargePatterns {
public:
    static constexpr int most_cells = 64;
    static constexpr int fewest_tiles = 3;
    static constexpr int most_tiles = 5;

    /// The size of the tables whose patterns have at most so many tiles.
    static std::uint64_t bytes_for(const SearchGrid& grid, int tiles);

    /// Each thread calls `pulse` several times a millisecond. It may throw.
    LargePatterns(const SearchGrid& grid, int tiles, Crew& crew, const std::function<void()>& pulse);

private:
    friend class PatternEstimate;

    static constexpr int views = 2;

    /// A tile's part in a view.
    struct Role {
        const std::uint16_t* kinds;
        const std::array<std::uint8_t, most_cells>* extras;
        int weight;   // Of its digit.
        int pattern;  // Those of all views are numbered together.
    };

    int cells_;
    int home_;
    std::vector<ExtraMoves> tables_;
    std::array<std::array<Role, views>, most_cells> roles_{};
    std::array<std::uint8_t, most_cells> turned_{};  // Each cell, as the second view's tables name it.
    std::array<std::array<std::uint8_t, most_cells>, most_cells> apart_{};
};

/// The same calls as a ConflictEstimate.
class PatternEstimate {
public:
    using Value = std::array<int, LargePatterns::views>;

    explicit PatternEstimate(const LargePatterns& tables) : tables_(&tables) {}

    static int moves(Value value) { return std::max(value[0], value[1]); }

    Value start(const LargeTile* tiles);

    [[nodiscard]] Value after(Value value, const LargeTile* tiles, int from, int to) const {
        const int tile = tiles[from];
        const int step = tables_->apart_[tile][to] - tables_->apart_[tile][from];
        const auto& [first, second] = tables_->roles_[tile];
        return {value[0] + step + change(first, from, to),
                value[1] + step + change(second, tables_->turned_[from], tables_->turned_[to])};
    }

    void slide(int tile, int from, int to) {
        const auto& [first, second] = tables_->roles_[tile];
        placings_[first.pattern] += first.weight * (to - from);
        placings_[second.pattern] += second.weight * (tables_->turned_[to] - tables_->turned_[from]);
    }

private:
    [[nodiscard]] int change(const LargePatterns::Role& role, int from, int to) const {
        const std::uint16_t* kind = role.kinds + placings_[role.pattern];
        return role.extras[kind[role.weight * (to - from)]][from] - role.extras[*kind][to];
    }

    const LargePatterns* tables_;
    std::array<int, LargePatterns::views * LargePatterns::most_cells / LargePatterns::fewest_tiles>
        placings_{};
};

}  // namespace tilebase::detail
