#pragma once

#include "query/solve/grade/answer.hpp"
#include "query/solve/solver.hpp"
#include "query/solve/solver_large.hpp"

namespace tilebase::detail {

/// Throws TimedOut only if the puzzle's own distance is not found in time.
Grade grade(Solver& solver, const Board& board, const Answer& answer, const Rubric& rubric);
/// Throws TimedOut only if the verdict needs it too.
LargeGrade grade(LargeSolver& solver, const LargeBoard& board, const Answer& answer, const Rubric& rubric);

/// Under `Rubric::any`, with no search and no table.
template <class AnyBoard>
GradeOf<AnyBoard> grade_by_parity(const AnyBoard& board, const AnyBoard& goal, const Answer& answer,
                                  const Rubric& rubric);

inline bool takes_any(const Rubric& rubric) { return rubric.any || rubric.max_moves; }

/// The moves from each board to the next, as tiles to push.
template <class AnyBoard>
Answer answer_of_trace(std::span<const AnyBoard> boards);

}  // namespace tilebase::detail
