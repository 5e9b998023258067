// Drawing puzzles that have no exact table. As for those that have, a seed gives the same ones everywhere.
#pragma once

#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// Random walks seldom get much farther from the goal than a random 4x4 is.
inline constexpr int deepest_walk = 60;
/// Above 16 cells, the searches that measure a walk set the limit.
inline constexpr int deepest_large_walk = 50;
/// The same as the first, in the multi-tile metric.
inline constexpr int deepest_multi_walk = 38;

/// Without a depth the puzzles are uniform. With one they are the ends of random walks. Throws Error for what
/// is out of reach, and if the walks find too few.
void sample_without_table(const Tablebase& tables, const Board& goal, const Selection& selection,
                          const std::function<void(const Board&)>& visit);

}  // namespace tilebase::detail
