// Lines of prose, which are no records, and what they say of the boards under them.
#pragma once

#include "query/read/labels.hpp"

namespace tilebase::detail {

/// Has a record of free text one, in the shape that is stated for it?
bool has_legal_board(const Record& record, const Spelling& spelling);

/// Takes in what a title or a heading says of the shape of the boards under it. Returns whether it says
/// anything.
bool add_heading(std::string_view line, const ReadOptions& options, Stated& stated);

/// Is it prose, with no board, no missing value and no row's number in its fields?
bool is_title(std::string_view line, const ReadOptions& options);

}  // namespace tilebase::detail
