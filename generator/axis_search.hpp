#pragma once

#include <functional>

#include "core/axis.hpp"
#include "core/os/pages.hpp"
#include "core/os/parallel.hpp"

namespace tilebase::detail {

struct AxisTables {
    std::vector<AxisIndex> indexes;
    Pages bytes;  ///< The tables, end to end, and a spare word.
    std::vector<AxisHistogram> histograms;
};

/// One breadth-first search back from the goal, for each colouring. `progress` hears often how many entries
/// are found. It may throw, which ends the work.
AxisTables search_axes(const std::vector<Colouring>& colourings, Crew& crew,
                       const std::function<void(std::uint64_t)>& progress = {});

}  // namespace tilebase::detail
