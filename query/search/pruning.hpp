// Duplicate pruning: sequences of moves that no first solution has in it (Taylor and Korf, 1993).
//
// Such a sequence does what a shorter one does, or one as long that comes earlier in the alphabet, and that
// other one needs no more room. `DU` is the shortest; `RDLURD`, which does what `DRULDR` does, is the next.
#pragma once

#include <cstdint>
#include <vector>

#include "core/board.hpp"

namespace tilebase::detail {

/// The last moves, as their places in `all_moves`: two bits each, the latest lowest.
using History = std::uint32_t;

class DuplicatePruning {
public:
    /// Finds those that fit on a board of this shape, whichever way it is turned.
    explicit DuplicatePruning(Shape shape);

    /// Bit m says whether move m may follow.
    [[nodiscard]] unsigned allowed(History history) const { return allowed_[history & (histories - 1)]; }

    /// A history in which `move` is the first move: what stands before it is part of no such sequence.
    static constexpr History only(unsigned move) { return (3 - move) << 2 | move; }

private:
    static constexpr int longest = 10;
    static constexpr std::size_t histories = std::size_t{1} << 2 * (longest - 1);

    std::vector<std::uint8_t> allowed_;
};

}  // namespace tilebase::detail
