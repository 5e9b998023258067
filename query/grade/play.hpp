// Making an answer's steps on a board.
#pragma once

#include "query/grade/answer.hpp"

namespace tilebase::detail {

/// Makes the steps up to the first that is illegal, and counts them. In Metric::Multi, a step may name a tile
/// that is farther along, and then all those between slide too.
std::int64_t play_steps(Board& board, std::span<const Slide> steps, Metric metric);

/// The blank's single steps in these, or nothing if one is illegal.
std::optional<Path> path_of(const Board& board, std::span<const Slide> steps, Metric metric);

/// How many multi-tile moves they are, as far as that shows without a board.
std::int64_t count_pushes(std::span<const Slide> steps);

/// The answer with one step for each multi-tile move. A move that cannot be made to its end is illegal as a
/// whole.
Answer in_pushes(const Board& board, Answer answer);

}  // namespace tilebase::detail
