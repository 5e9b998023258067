// Making an answer's steps on a board.
#pragma once

#include "query/solve/grade/answer.hpp"

namespace tilebase::detail {

/// Makes the steps up to the first that is illegal, and counts them.
std::int64_t play_steps(Board& board, std::span<const Slide> steps);
std::int64_t play_steps(LargeBoard& board, std::span<const Slide> steps);

}  // namespace tilebase::detail
