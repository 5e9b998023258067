#pragma once

#include "core/console/interface.hpp"

namespace tilebase::detail {

std::string help_text(const Interface& interface, const Usage& command);

/// `man`, `bash`, `zsh` or `fish`. Throws UsageError for any other.
std::string describe(const Interface& interface, std::string_view form);

}  // namespace tilebase::detail
