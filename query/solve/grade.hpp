#pragma once

#include "query/solve/solver.hpp"

namespace tilebase::detail {

Grade grade(Solver& solver, const Board& board, std::string_view answer, const Rubric& rubric);

/// Is it `-1`, `unsolvable` or `impossible`?
bool says_unsolvable(std::string_view answer);

}  // namespace tilebase::detail
