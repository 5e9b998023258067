// Drawing puzzles at random. All arithmetic is on fixed-width integers, so a seed gives the same
// puzzles under every compiler and standard library. Changing it changes what users' seeds give.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "query/lookup/lookup.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// The selected puzzles, numbered from 0.
class Population {
public:
    Population(const Lookup& lookup, const Selection& selection, int threads);

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] Board operator[](std::uint32_t index) const;

private:
    static constexpr std::size_t block_size = 1024;

    [[nodiscard]] Rank rank_of(std::uint32_t index) const;
    [[nodiscard]] std::uint32_t count_selected(std::size_t first, std::size_t size) const;

    Lookup lookup_;
    Selection selection_;
    std::uint32_t size_;
    // Both are empty if every depth is selected.
    std::span<const Depth> distances_;
    std::vector<std::uint32_t> selected_before_;  // For each block of ranks.
};

/// SplitMix64.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

    static constexpr std::uint64_t mix(std::uint64_t x) {
        x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
        x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
        return x ^ (x >> 31);
    }

    std::uint64_t operator()() { return mix(state_ += 0x9E3779B97F4A7C15); }

private:
    std::uint64_t state_;
};

/// The selection's seed, or a fresh one.
std::uint64_t seed_of(const Selection& selection);

/// Swapping two tiles pairs each solvable board with one unsolvable board.
inline Board with_other_parity(const Board& board) {
    return board.blank() < 2 ? board.swapped(2, 3) : board.swapped(0, 1);
}

/// Throws Error for a selection that makes no sense.
void require_sound(const Selection& selection);

/// The part of a selection `per_depth` that is at one depth.
Selection at_depth(Selection selection, int depth);

/// Throws Error if more are asked for than there are.
void require_enough(std::uint64_t count, std::uint64_t size);

/// A random order of 0..size-1 that takes no memory: Hoang, Morris and Rogaway's swap-or-not shuffle.
class Shuffle {
public:
    Shuffle(std::uint64_t size, std::uint64_t seed);

    [[nodiscard]] std::uint64_t operator[](std::uint64_t position) const;

private:
    /// Pairs each x with `sum` - x, and lets `key` decide which pairs swap.
    struct Round {
        std::uint64_t sum;
        std::uint64_t key;
    };

    std::uint64_t size_;
    std::array<Round, 64> rounds_{};
};

/// Calls `visit` with each puzzle drawn from an exact table. Throws Error if there are too few.
void sample_table(const Lookup& lookup, const Selection& selection, int threads,
                  const std::function<void(const Board&)>& visit);

// Drawing puzzles that have no exact table. As for those that have, a seed gives the same ones everywhere.

/// Random walks seldom get much farther from the goal than a random 4x4 is.
inline constexpr int deepest_walk = 60;
/// Above 16 cells, the searches that measure a walk set the limit.
inline constexpr int deepest_large_walk = 50;
/// The same as the first, in the multi-tile metric.
inline constexpr int deepest_multi_walk = 38;

/// Without a depth the puzzles are uniform. With one they are the ends of random walks. Throws Error for what
/// is out of reach, and if the walks find too few.
void sample_without_table(const Tablebase& tables, const Board& goal, const Selection& selection,
                          const std::function<void(const Board&)>& visit);

}  // namespace tilebase::detail
