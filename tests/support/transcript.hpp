// All that is read from a text, as one string to compare.
#pragma once

#include <functional>
#include <string>

#include "query/input/reader.hpp"

namespace tilebase::detail {

enum class Route { Plain, Portable, Simd };

struct Transcript {
    /// For each record: its line, its board and goal, and its distance or its message.
    std::string text;
    std::vector<Board> boards;    ///< The legal ones.
    std::uint64_t by_kernel = 0;  ///< How many of them the batch path took.
};

/// `next_cut` gives the most bytes that each read may return.
Transcript transcribe(
    std::string_view input, const ReadOptions& options, Route route,
    const std::function<std::size_t()>& next_cut = [] { return read_size; });

}  // namespace tilebase::detail
