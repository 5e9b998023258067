#pragma once

#include "core/pattern.hpp"

namespace tilebase::detail {

enum class PatternSize {
    Small,  ///< Up to six tiles: made in a moment.
    Large,  ///< Two patterns of up to eight.
};

/// Shares out the tiles of a goal of at least 8 cells. Tiles that get in each other's way belong together.
std::vector<CellSet> partition(const Board& goal, PatternSize size);

}  // namespace tilebase::detail
