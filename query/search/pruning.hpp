// Duplicate pruning: sequences of moves that no first solution has in it (Taylor and Korf, 1993).
//
// Such a sequence does what a shorter one does, or one as long that comes earlier in the alphabet, and that
// other one needs no more room. `DU` is the shortest; `RDLURD`, which does what `DRULDR` does, is the next.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "core/board.hpp"

namespace tilebase::detail {

/// A state of the automaton that finds such sequences. It is 0 before the first move. Its low four bits are
/// the moves that may not follow, by their places in `all_moves`.
using History = std::uint32_t;

class DuplicatePruning {
public:
    /// Finds those of up to `longest` moves, at most 15, that fit on the shape when it is turned either way.
    /// The shape is no taller than it is wide. Two more moves take seven times as long.
    DuplicatePruning(Shape shape, int longest);

    /// Bit m says whether move m may follow.
    static unsigned allowed(History history) { return ~history & 15; }
    [[nodiscard]] History after(History history, unsigned move) const { return next_[history >> 4][move]; }
    void fetch(History history) const { __builtin_prefetch(&next_[history >> 4]); }

private:
    std::vector<std::array<History, 4>> next_;
};

/// Makes each at most once. Threads may share it.
class Prunings {
public:
    const DuplicatePruning& of(Shape shape, int longest);

private:
    std::mutex mutex_;
    std::map<std::array<int, 3>, DuplicatePruning> made_;
};

}  // namespace tilebase::detail
