#pragma once

#include <functional>

#include "core/table.hpp"

namespace tilebase::detail {

/// Proves every distance in a table, without a search, or throws TableError with the first fault.
///
/// If only the goal is 0 and every other state has a closer neighbour, each stored distance is the length
/// of some path. If neighbours differ by exactly 1, no path is shorter.
/// `progress` hears how many states are proved, from any thread.
void verify(const Table& table, int threads, const std::function<void(Rank)>& progress = {});

}  // namespace tilebase::detail
