// JSON's grammar, which is nlohmann-json's to judge. Text in strings may be in any encoding.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tilebase::detail {

bool is_json(std::string_view text);

/// Is it one JSON value, or the start of one?
bool is_json_so_far(std::string_view text);

/// If the value is a valid string with escapes: its text, still in quotes.
std::optional<std::string> without_escapes(std::string_view value);

}  // namespace tilebase::detail
