#pragma once

#include <functional>

#include "core/axis.hpp"
#include "platform/parallel.hpp"

namespace tilebase::detail {

/// A breadth-first search back from the goal. It fills `table`, which has the index's size and is aligned for
/// words. `found_more` hears of new entries, and of none now and then, from any thread. It may throw.
AxisHistogram search_axis(const AxisIndex& index, char* table, Crew& crew,
                          const std::function<void(std::uint64_t)>& found_more = {});

}  // namespace tilebase::detail
