#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "core/board.hpp"

namespace tilebase::detail {

struct Written {
    std::filesystem::path path;
    std::uint64_t bytes = 0;
    std::uint64_t entries = 0;   ///< States, in an exact table.
    std::optional<int> deepest;  ///< Of an exact table.
};

/// Hears of a step of the work, from any thread. It may throw, which ends the work.
using GeneratorProgress =
    std::function<void(std::string_view label, std::uint64_t done, std::uint64_t total)>;

/// Writes the exact table for up to 12 cells, and the large pattern tables for more. Without a path, it goes
/// into the tables folder. The output is tried before the search.
Written write_table(const Board& goal, Metric metric, const std::optional<std::filesystem::path>& path,
                    int threads, const GeneratorProgress& progress);

}  // namespace tilebase::detail
