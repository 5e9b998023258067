#pragma once

#include "query/input/header.hpp"

namespace tilebase::detail {

/// Reads the rows under a header: each is a record, except rules and empty rows.
std::unique_ptr<Reader> table_reader(Lines& lines, const Header& header, const ReadOptions& options);

}  // namespace tilebase::detail
