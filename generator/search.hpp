#pragma once

#include <functional>

#include "core/os/pages.hpp"
#include "core/table_format.hpp"

namespace tilebase::detail {

/// The distance of every state to one goal: one byte each, by rank.
struct Distances {
    Board goal;
    Pages bytes;
    Histogram histogram{};
    Metric metric = Metric::Single;
};

/// One breadth-first search back from the goal. `progress` hears of each depth, and the states found so far.
Distances search(const Board& goal, int threads, Metric metric = Metric::Single,
                 const std::function<void(int, Rank)>& progress = {});

}  // namespace tilebase::detail
