#pragma once

#include <string_view>

namespace tilebase::detail {

/// The bytes of data/NAME, or none. The build writes the definition, with cmake/embed.cmake.
std::string_view builtin_table(std::string_view name);

}  // namespace tilebase::detail
