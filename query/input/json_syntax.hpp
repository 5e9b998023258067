// JSON's grammar, which is nlohmann-json's to judge. Text in strings may be in any encoding.
#pragma once

#include <string>
#include <string_view>

namespace tilebase::detail {

bool is_json(std::string_view text);

/// Is it one JSON value, or the start of one?
bool is_json_so_far(std::string_view text);

/// The text of a valid JSON string, given with its quotes.
std::string unescape_json(std::string_view string);

}  // namespace tilebase::detail
