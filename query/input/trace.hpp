// A solution that is printed board by board, among any other text.
//
// A board is a line or a field that holds a legal one, or as many rows in a row as make one. The first board
// fixes the shape. Nothing is a fault here: where a board is garbled, the next is not one move from the last.
#pragma once

#include "query/input/options.hpp"
#include "query/input/source.hpp"

namespace tilebase::detail {

struct Trace {
    std::vector<Board> boards;
    std::uint64_t line = 0;  ///< Of the first.
};

/// Throws FileError and NotText.
Trace read_trace(Source& source, const Spelling& spelling);

}  // namespace tilebase::detail
