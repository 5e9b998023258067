#pragma once

#include "core/goal.hpp"
#include "query/cli/arguments.hpp"
#include "query/input/reader.hpp"
#include "query/lib/catalog.hpp"
#include "query/lib/paths.hpp"
#include "query/lib/sample.hpp"

namespace tilebase::detail {

enum class Format { Text, Csv, Jsonl };

/// The arguments, checked.
struct Settings {
    /// Throws UsageError. The catalog's chosen table gives the default shape.
    Settings(const Arguments& arguments, const Catalog& catalog);

    std::vector<std::string> files;  ///< `-` if there are neither files nor puzzles.
    std::vector<std::string> puzzles;
    ReadOptions reading;
    std::optional<GoalSpec> goal;
    Format format;
    bool name_files;
    int threads;
    bool simd;

    MoveStyle moves;
    bool all;
    bool show;
    std::optional<std::string> answers;

    std::uint64_t count = 1;
    Selection selection;
    std::optional<std::uint64_t> seed;
};

}  // namespace tilebase::detail
