// What spreadsheets and data frames write in place of a value.
#pragma once

#include <string_view>

namespace tilebase::detail {

/// Without the spaces and quotes around it.
std::string_view bare(std::string_view text);

/// Does it start with a spreadsheet's error, such as `#N/A` or `#REF!`?
bool starts_with_error(std::string_view text);
/// Is it empty, or what data frames write for that, such as `None` or `nan`?
bool is_empty_value(std::string_view text);
/// Either of those.
bool is_missing(std::string_view text);

/// `1.24E+08` or `1.24e8`: a spreadsheet shows a packed board so, and may have rounded it.
bool is_scientific(std::string_view text);

}  // namespace tilebase::detail
