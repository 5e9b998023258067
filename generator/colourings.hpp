#pragma once

#include "core/axis.hpp"

namespace tilebase::detail {

enum class AxisSize {
    Tiny,    ///< Made in a moment.
    Small,   ///< A few megabytes at most.
    Medium,  ///< The largest that is made in memory.
    Large,   ///< For a file.
};

/// One for each of `Axis::all_of(goal)`. The goal has at least 10 cells.
std::vector<Colouring> colourings(const Board& goal, AxisSize size);

}  // namespace tilebase::detail
