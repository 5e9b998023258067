// The fitted weights, in a set for each kind of shape.
#pragma once

#include "query/solve/quick/terms.hpp"

namespace tilebase::detail::quick {

inline constexpr int weight_set_count = 5;
using WeightSets = std::array<Weights, weight_set_count>;

inline int weight_set_of(Shape shape) {
    if (std::min(shape.rows, shape.columns) <= 3 && shape.cells() > 20) return 4;
    return shape.cells() <= 30 ? 0 : shape.cells() <= 64 ? 1 : shape.cells() <= 200 ? 2 : 3;
}

/// scripts/tune writes them.
extern const WeightSets weight_sets;

}  // namespace tilebase::detail::quick
