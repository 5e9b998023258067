#pragma once

#include "core/file.hpp"
#include "query/batch/sink.hpp"

namespace tilebase::detail {

/// Answers the records of `file` from `offset` on, as far as they repeat the kernel's layout, and returns
/// their number. The first starts on `line`. Each thread reads its own slices; answers leave in order.
std::uint64_t answer_slices(const File& file, std::uint64_t offset, std::uint64_t line, const Kernel& kernel,
                            int threads, Sink& sink);

}  // namespace tilebase::detail
