#pragma once

#include <functional>

#include "core/table_file.hpp"

namespace tilebase::detail {

/// Proves every entry of a table, or throws TableError with the first fault. `progress` hears how many are
/// proved, from any thread. The proofs make moves of their own, and share no search with the generator.
void verify(const TableFile& file, int threads, const std::function<void(std::uint64_t)>& progress = {});

/// A bit cannot be proved from its neighbours' alone. So for one pattern or axis, these walk out from the
/// goal one depth at a time, and compare each bit and each count. `proved` hears of each depth's entries.
using Proved = std::function<void(std::uint64_t)>;
void verify_pattern(const TableFile& file, std::size_t pattern, int threads, const Proved& proved);
void verify_axis(const TableFile& file, std::size_t axis, int threads, const Proved& proved);

}  // namespace tilebase::detail
