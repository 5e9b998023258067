// The fitted weights, in a set for each kind of shape.
#pragma once

#include "query/quick/compass.hpp"

namespace tilebase::detail::quick {

inline constexpr int weight_set_count = 6;
using WeightSets = std::array<Weights, weight_set_count>;

inline int weight_set_of(Shape shape) {
    const int breadth = std::min(shape.rows, shape.columns);
    if (needs_compass(shape)) return breadth <= 4 ? 5 : 3;
    if (breadth <= 3 && shape.cells() > 12) return 4;
    if (shape.cells() <= 30) return 0;
    return shape.cells() <= 64 ? 1 : 2;
}

/// scripts/tune writes them.
extern const WeightSets weight_sets;

}  // namespace tilebase::detail::quick
