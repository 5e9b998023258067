// What a file's first lines say of the rest.
#pragma once

#include "query/read/stated.hpp"

namespace tilebase::detail {

struct Dialect {
    enum class Syntax { Text, Table, Json, Lines };

    Syntax syntax = Syntax::Text;
    bool may_have_titles = true;
    std::string header;  ///< Its line, which is skipped if it comes again.
    /// The line of a first record `0,1,2,...`, which may be a data frame's header; or 0.
    std::uint64_t index_line = 0;

    Stated stated;  ///< By the lines above a table.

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

}  // namespace tilebase::detail
