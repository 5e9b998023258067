#pragma once

#include <string_view>

#include "core/table_file.hpp"
#include "tilebase/board.hpp"

namespace tilebase::detail {

/// The bytes of data/NAME, or none. The build writes the definition, with cmake/embed.cmake.
std::string_view builtin_table(std::string_view name);

/// The table of a usual goal of up to 9 cells. It is one of those, except in a bare build, which makes it.
TableBytes small_table(const Board& usual_goal, Metric metric);

}  // namespace tilebase::detail
