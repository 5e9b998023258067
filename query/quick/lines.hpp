// Solving a line at a time, as a person does. That takes many moves, but it cannot stall.
#pragma once

#include "query/quick/jumble.hpp"

namespace tilebase::detail::quick {

/// Solves one outer row or column, and takes it off the board. A 2x2 is solved whole, and stays.
/// The moves are added to `path`.
void peel_line(Jumble& jumble, Path& path);

}  // namespace tilebase::detail::quick
