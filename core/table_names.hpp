// Where tables are kept, what they are called, and how a user gets one.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/board.hpp"

namespace tilebase::detail {

/// `$TILEBASE_TABLES`, else `$XDG_DATA_HOME/tilebase`, else `~/.local/share/tilebase`.
/// Nothing if the environment has none of these.
std::optional<std::string> tables_folder();

/// `3x4.tb.zst` with the blank last, else as `3x4-blank5.tb.zst`: only the blank's cell matters.
std::string table_name(const Board& goal);

/// The `tilebase-gen` command for this goal, ready to paste.
std::string generator_command(const Board& goal);

/// `text`, quoted if a shell would take it apart.
std::string shell_word(std::string_view text);

}  // namespace tilebase::detail
