// Which syntax a file has, from its first lines.
#pragma once

#include "query/read/chunk.hpp"
#include "query/read/dialect.hpp"
#include "query/read/options.hpp"

namespace tilebase::detail {

/// Names the dialect of the text at the cursor, whose first line is not empty, and moves past its header.
/// It depends on nothing else. Throws NoSuchColumn, unless the chunk has starved.
Dialect name_dialect(Cursor& cursor, const ReadOptions& options);

}  // namespace tilebase::detail
