#pragma once

#include <functional>

#include "core/table_file.hpp"

namespace tilebase::detail {

/// Proves every entry of a table, or throws TableError with the first fault. `progress` hears how many are
/// proved, from any thread. The proofs make moves of their own, and share no search with the generator.
void verify(const TableFile& file, int threads, const std::function<void(std::uint64_t)>& progress = {});

}  // namespace tilebase::detail
