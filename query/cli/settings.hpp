#pragma once

#include "query/cli/arguments.hpp"
#include "query/cli/report.hpp"
#include "query/lookup/kernel.hpp"
#include "query/read/options.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// The arguments, checked.
struct Settings {
    /// Throws UsageError. A table that was opened gives the default shape.
    Settings(const Arguments& arguments, const Tablebase& tables);

    std::vector<std::string> files;  ///< `-` if there are neither files nor puzzles.
    std::vector<std::string> puzzles;
    ReadOptions reading;
    Format format;
    bool name_files;
    int threads;  ///< 0 for the cores available.
    Simd simd = allowed_simd();
    std::optional<std::chrono::duration<double>> timeout;

    Rubric rubric;
    std::optional<int> quick_level;
    bool reverse;
    bool all;
    bool show;
    std::vector<std::string> answers;  ///< Files, and no folders.
    bool name_sheets;                  ///< They are several, or a folder's.

    Selection selection;
};

}  // namespace tilebase::detail
