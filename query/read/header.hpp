// Whether the lines above the first puzzle hold a table's header.
#pragma once

#include "query/read/chunk.hpp"
#include "query/read/dialect.hpp"
#include "query/read/options.hpp"

namespace tilebase::detail {

/// Moves the cursor past the header, if there is one.
std::optional<Dialect> take_header(Cursor& cursor, const ReadOptions& options);

/// For columns that are asked for by number: a table with the delimiter that most rows have.
Dialect table_without_header(const Cursor& cursor, const ReadOptions& options);

/// Has any of the first records a label of this name?
bool has_label(const Cursor& cursor, const ReadOptions& options, std::string_view name);

/// Does the line start `0,1,2,...`, with as many numbers as a board has cells?
bool starts_with_index(std::string_view line, const Spelling& spelling);

/// A header that comes again is skipped, unless it could be a board or a row of one.
bool may_come_again(std::string_view header, const Spelling& spelling);

}  // namespace tilebase::detail
