#pragma once

#include <optional>
#include <string>

namespace tilebase::detail {

/// The tightest CPU quota of this process's cgroups and their ancestors, in cores, rounded up.
/// It reads `proc` and `sys` under `root`. What cannot be read sets no limit.
std::optional<int> cpu_quota(const std::string& root = "");

}  // namespace tilebase::detail
