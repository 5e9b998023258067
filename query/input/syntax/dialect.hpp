// Which syntax a file has, from its first lines.
#pragma once

#include "query/input/bytes/chunk.hpp"
#include "query/input/options.hpp"

namespace tilebase::detail {

struct Dialect {
    enum class Syntax { Text, Table, Json, Lines };

    Syntax syntax = Syntax::Text;
    bool may_have_titles = true;
    std::string header;  ///< Its line, which is skipped if it comes again.
    /// The line of a first record `0,1,2,...`, which may be a data frame's header; or 0.
    std::uint64_t index_line = 0;

    // Of a table.
    char delimiter = '\t';
    std::size_t columns = 0;
    std::string names;  ///< As in a Record; all empty without a header.
    bool has_header = false;

    [[nodiscard]] bool is_header(std::string_view line) const {
        if (line.starts_with("\uFEFF")) line.remove_prefix(3);  // Of files that were joined.
        return !header.empty() && line == header;
    }
};

/// Names the dialect of the text at the cursor, whose first line is not empty, and moves past its header.
/// It depends on nothing else. Throws NoSuchColumn, unless the chunk has starved.
Dialect name_dialect(Cursor& cursor, const ReadOptions& options);

}  // namespace tilebase::detail
