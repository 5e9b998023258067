#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tilebase::detail {

/// A variable's value; empty if it is not set.
std::string_view environment(const char* name);

/// `$TILEBASE_TABLES`, else `$XDG_DATA_HOME/tilebase`, else `~/.local/share/tilebase`.
/// Nothing if the environment has none of these.
std::optional<std::string> tables_folder();

}  // namespace tilebase::detail
