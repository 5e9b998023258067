#pragma once

#include "core/table_file.hpp"
#include "tilebase/board.hpp"

namespace tilebase::detail {

/// The table of a usual goal of up to 9 cells. The build writes the definition, with cmake/embed.cmake, from
/// the files in data/. A bare build makes the table instead.
TableBytes small_table(const Board& usual_goal, Metric metric);

}  // namespace tilebase::detail
