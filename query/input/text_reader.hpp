#pragma once

#include "query/input/reader.hpp"

namespace tilebase::detail {

/// Reads free text: boards on one line or as grids, among sizes, counts, titles, labels and comments.
std::unique_ptr<Reader> text_reader(Lines& lines, const ReadOptions& options);

}  // namespace tilebase::detail
