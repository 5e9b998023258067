#pragma once

#include <functional>
#include <string>
#include <vector>

#include "generator/search.hpp"

namespace tilebase::detail {

/// The table file in pieces: its head, then each frame. `progress` hears how many frames are done,
/// from any thread.
std::vector<std::string> compress(const Distances& distances, int threads,
                                  const std::function<void(std::size_t)>& progress = {});

}  // namespace tilebase::detail
