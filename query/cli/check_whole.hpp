// tilebase check, where a whole file is one text.
#pragma once

#include "query/cli/scores.hpp"

namespace tilebase::detail {

/// Each input is a trace, and shows its own puzzles.
void check_traces(Scores& scores);

/// The inputs have the puzzles, and each file of answers is a trace or a reply.
void check_whole_answers(Scores& scores);

}  // namespace tilebase::detail
