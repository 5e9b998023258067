#pragma once

#include <functional>

#include "core/os/pages.hpp"
#include "core/os/parallel.hpp"
#include "core/pattern.hpp"

namespace tilebase::detail {

struct PatternBits {
    Pages bytes;
    std::vector<PatternHistogram> histograms;
};

/// One breadth-first search back from the goal, for each pattern. `progress` hears how many entries are
/// found, from any thread. It leaves out the patterns before `first`, whose bits then take no memory.
PatternBits search_patterns(const Patterns& patterns, Crew& crew,
                            const std::function<void(std::uint64_t)>& progress = {}, std::size_t first = 0);

}  // namespace tilebase::detail
