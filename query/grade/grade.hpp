#pragma once

#include "query/grade/extract.hpp"
#include "query/solver.hpp"
#include "query/solver_large.hpp"

namespace tilebase::detail {

/// Throws TimedOut only if the puzzle's own distance is not found in time.
Grade grade(Solver& solver, const Board& board, const Answer& answer, const Rubric& rubric);
/// Throws TimedOut only if the verdict needs it too.
LargeGrade grade(LargeSolver& solver, const LargeBoard& board, const Answer& answer, const Rubric& rubric);

/// Under `Rubric::any`, with no search and no table.
template <class AnyBoard>
GradeOf<AnyBoard> grade_by_parity(const AnyBoard& board, const AnyBoard& goal, const Answer& answer,
                                  const Rubric& rubric, Metric metric);

inline bool takes_any(const Rubric& rubric) { return rubric.any || rubric.max_moves; }

/// Fills in `distances`, unless the time runs out.
template <class AnySolver, class AnyBoard>
void review(AnySolver& solver, const AnyBoard& board, const Answer& answer, GradeOf<AnyBoard>& grade);

/// What a text answers to this puzzle, read as the rubric says. One that is not legal has no boards.
Extracted read_reply(std::string_view text, const LargeBoard* board, const LargeBoard* goal,
                     const Rubric& rubric, Metric metric);

}  // namespace tilebase::detail
