// Seeded boards, the same on every platform.
#pragma once

#include <numeric>
#include <random>

#include "query/quick/jumble.hpp"

namespace tilebase::detail::quick {

/// Drawn evenly from those that can be solved.
inline Jumble random_jumble(Shape shape, int blank_home, std::mt19937& random) {
    Jumble jumble{shape, WideTiles(shape.cells())};
    std::iota(jumble.homes.begin(), jumble.homes.end(), WideTile{0});
    int swaps = 0;
    for (int cell = 1; cell < shape.cells(); ++cell) {
        const auto other = static_cast<int>(random() % (cell + 1));
        std::swap(jumble.homes[cell], jumble.homes[other]);
        swaps += other != cell ? 1 : 0;
    }
    jumble.blank = static_cast<int>(std::ranges::find(jumble.homes, blank_home) - jumble.homes.begin());
    if ((swaps + steps_between(shape, jumble.blank, blank_home)) % 2 != 0) {
        const int first = jumble.blank < 2 ? 2 : 0;
        std::swap(jumble.homes[first], jumble.homes[first + 1]);
    }
    return jumble;
}

}  // namespace tilebase::detail::quick
