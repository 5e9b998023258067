#pragma once

#include "query/read/slices.hpp"
#include "query/read/source.hpp"

namespace tilebase::detail {

/// Reads a whole input, and gives its batches to the job's workers. Each batch is done with before the source
/// is waited for. Throws FileError, NotText and NoSuchColumn.
void read_input(Source& source, const Job& job, const std::function<void(const Remark&)>& remark);

}  // namespace tilebase::detail
