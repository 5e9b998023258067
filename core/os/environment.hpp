#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase::detail {

/// A variable's value; empty if it is not set.
std::string_view environment(const char* name);

/// `$TILEBASE_TABLES`, else `$XDG_DATA_HOME/tilebase`, else `~/.local/share/tilebase`.
/// Nothing if the environment has none of these.
std::optional<std::string> tables_folder();

/// Makes that folder if it is missing, and returns it. One that XDG names is its owner's alone. Throws Error.
std::string make_tables_folder();

/// That folder, then those where tables may be installed for all users: `tilebase` in each of
/// `$XDG_DATA_DIRS`.
std::vector<std::string> tables_folders();

}  // namespace tilebase::detail
