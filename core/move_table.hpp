#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/rank.hpp"

namespace tilebase::detail {

/// What one move of the blank does to L, the index of the tiles' order.
///
/// Between rows the tile passes cols - 1 others, and along a row none. So only a window of Lehmer
/// digits changes, and their new values depend on nothing but their old ones:
///
///     L = | digits before | window | digits after |
class MoveTable {
public:
    MoveTable(Shape shape, int from, int to)
        : MoveTable(factorial[shape.cells() - 1 - std::min(from, to)],
                    factorial[shape.cells() - 1 - std::max(from, to)]) {
        for (std::uint32_t window = 0; window < change_.size(); ++window) {
            const std::uint32_t order = window * by_after_.divisor;
            change_[window] = order_of(board_of(shape, from, order).swapped(from, to)).index - order;
        }
    }

    std::uint32_t operator()(std::uint32_t order) const {
        return order +
               change_[static_cast<std::size_t>(by_after_(order) - by_window_(order) * change_.size())];
    }

private:
    /// Division as a multiplication, exact for every L: 11! is below 2^26.
    struct Divider {
        explicit Divider(std::uint32_t by)
            : divisor(by),
              shift(26 + static_cast<int>(std::bit_width(by))),
              factor((1ULL << shift) / by + 1) {}
        std::uint64_t operator()(std::uint32_t number) const { return number * factor >> shift; }

        std::uint32_t divisor;
        int shift;
        std::uint64_t factor;
    };

    MoveTable(std::uint32_t from_window_on, std::uint32_t after_window)
        : by_window_(from_window_on), by_after_(after_window), change_(from_window_on / after_window) {}

    Divider by_window_;
    Divider by_after_;
    std::vector<std::uint32_t> change_;  // Modulo 2^32.
};

}  // namespace tilebase::detail
