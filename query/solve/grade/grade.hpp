#pragma once

#include "query/solve/grade/answer.hpp"
#include "query/solve/solver.hpp"

namespace tilebase::detail {

/// Throws TimedOut only if the puzzle's own distance is not found in time.
Grade grade(Solver& solver, const Board& board, const Answer& answer, const Rubric& rubric);

/// The moves from each board to the next, as tiles to push.
Answer answer_of_trace(std::span<const Board> boards);

}  // namespace tilebase::detail
