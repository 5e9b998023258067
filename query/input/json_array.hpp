// What a JSON array is, told from as little of it as will do, so that a list can be streamed.
#pragma once

#include "core/cells.hpp"
#include "query/input/json_scanner.hpp"

namespace tilebase::detail {

/// No supported board has a longer row.
inline constexpr int widest_row = max_cells / 2;

enum class ArrayKind {
    Cells,              ///< One record: a board, flat or in rows, or a spoiled one.
    BoardAmongNumbers,  ///< One record.
    List,               ///< Any number of records.
};

/// Of the array at the scanner's start, inside `depth` lists.
ArrayKind kind_of_array(JsonScanner& scanner, int depth, const Spelling& spelling);

}  // namespace tilebase::detail
