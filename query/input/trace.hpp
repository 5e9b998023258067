// A solution that is printed board by board, among any other text.
//
// A board is a line or a field that holds a legal one, or as many rows in a row as make one. The first that
// is not called a goal is the puzzle, and fixes the shape. A later one that is garbled is passed over, and
// the next is then not one move from the last.
#pragma once

#include "query/input/bytes/source.hpp"
#include "query/input/options.hpp"

namespace tilebase::detail {

struct Trace {
    std::vector<LargeBoard> boards;
    std::uint64_t line = 1;  ///< Of the first.
    std::string fault;       ///< Why there is no puzzle: no later board takes the place of a spoiled one.
};

/// Throws FileError and NotText.
Trace read_trace(Source& source, const Spelling& spelling);

}  // namespace tilebase::detail
