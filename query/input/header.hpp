// Telling a table from free text.
#pragma once

#include <vector>

#include "query/input/reader.hpp"

namespace tilebase::detail {

struct Header {
    char delimiter;
    std::vector<std::string>
        names;  ///< None if the table has no header, and its columns are given by number.
};

/// If the input is a table, consumes its titles and its header. Otherwise consumes nothing.
/// With a column asked for, it must be one: throws NoSuchColumn.
std::optional<Header> take_header(Lines& lines, const ReadOptions& options);

}  // namespace tilebase::detail
