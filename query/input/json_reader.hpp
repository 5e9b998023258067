#pragma once

#include "query/input/reader.hpp"

namespace tilebase::detail {

/// Does the first line open with `[` or `{`, is it valid JSON so far, and is it more than a grid's row?
bool opens_json(Lines& lines, const Spelling& spelling);

/// Reads JSON and JSON Lines.
std::unique_ptr<Reader> json_reader(Lines& lines, const ReadOptions& options);

}  // namespace tilebase::detail
