// A verdict on an answer. docs/grading.md has the rules.
#pragma once

#include "query/grade/extract.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// As `Tablebase::grade`, for an answer that has been read.
Grade grade_answer(const Tablebase& tables, const Board& board, const Answer& answer, const Board& goal,
                   const Rubric& rubric);

inline bool takes_any(const Rubric& rubric) { return rubric.any || rubric.max_moves; }

/// What a text answers to this puzzle, read as the rubric says. One that is not legal has no boards.
Extracted read_reply(std::string_view text, const Board* board, const Board* goal, const Rubric& rubric,
                     Metric metric);

}  // namespace tilebase::detail
