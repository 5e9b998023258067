// Drawing puzzles at random. All arithmetic is on fixed-width integers, so a seed gives the same
// puzzles under every compiler and standard library. Changing it changes what users' seeds give.
#pragma once

#include "query/lookup/lookup.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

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

/// For those that have none. Without a depth the puzzles are uniform. With one they are the ends of random
/// walks. Throws Error for what is out of reach, and if the walks find too few.
void sample_without_table(const Tablebase& tables, const Board& goal, const Selection& selection,
                          const std::function<void(const Board&)>& visit);

}  // namespace tilebase::detail
