#pragma once

#include "core/pattern.hpp"

namespace tilebase::detail {

enum class PatternSize {
    Small,  ///< Up to six tiles: made in a moment.
    Large,  ///< Two patterns of up to eight.
};

/// Shares out the tiles of a goal of at least 8 cells. Tiles that get in each other's way belong together.
std::vector<CellSet> partition(const Board& goal, PatternSize size);

struct TurnedPartition {
    Board goal;
    std::vector<CellSet> homes;
};

/// A 4x4 goal whose blank is on an edge has no line of symmetry. But a pattern on the `half` that is far from
/// its blank also serves the goal turned, where the other tiles make two small patterns. Nothing for other
/// goals.
std::optional<TurnedPartition> turned_partition(const Board& goal, CellSet half);

}  // namespace tilebase::detail
