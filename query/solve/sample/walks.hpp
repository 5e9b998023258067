// Drawing puzzles that have no exact table. As for those that have, a seed gives the same ones everywhere.
#pragma once

#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// Random walks seldom get much farther from the goal than a random 4x4 is.
inline constexpr int deepest_walk = 60;

/// Without a depth the puzzles are uniform. With one they are the ends of random walks. Throws Error for what
/// is out of reach, and if the walks find too few.
void sample_large(const Tablebase& tables, const Board& goal, const Selection& selection,
                  const std::function<void(const Board&)>& visit);

}  // namespace tilebase::detail
