#pragma once

#include <functional>

#include "core/axis_file.hpp"
#include "core/pattern_file.hpp"
#include "core/table.hpp"

namespace tilebase::detail {

/// Proves every distance in a table, without a search, or throws TableError with the first fault.
///
/// If only the goal is 0 and every other state has a closer neighbour, each stored distance is the length
/// of some path. If neighbours differ by at most 1, no path is shorter.
/// `progress` hears how many states are proved, from any thread.
void verify(const Table& table, int threads, const std::function<void(Rank)>& progress = {});

/// The same for every entry of every pattern or axis. A bit cannot be proved from its neighbours' alone, so
/// this walks out from the goal one depth at a time, with moves of its own, and compares each bit and each
/// count.
void verify(const PatternFile& file, int threads, const std::function<void(std::uint64_t)>& progress = {});
void verify(const AxisFile& file, int threads, const std::function<void(std::uint64_t)>& progress = {});

}  // namespace tilebase::detail
