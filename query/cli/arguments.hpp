#pragma once

#include <optional>
#include <string>
#include <vector>

#include "query/cli/commands.hpp"

namespace tilebase::detail {

/// The command line as it was typed.
struct Arguments {
    const Command* command = commands.data();
    std::vector<std::string> files;
    std::vector<std::string> puzzles;
    std::vector<std::string> answers;
    Typed goal, size, table, threads, column, goal_column, blank, format, moves, answer_column, count, depth,
        seed, timeout, effort, max_moves, metric;
    bool pairs = false;
    bool lines = false;
    bool header = false;
    bool pad_zero = false;
    bool no_filename = false;
    bool all = false;
    bool show = false;
    bool quick = false;
    bool reverse = false;
    bool any = false;
    bool require_moves = false;
    bool trace = false;
    bool extract = false;
    bool review = false;
    bool per_depth = false;
    bool unsolvable = false;
};

/// Nothing if it asked for help or the version, which has been printed. Throws UsageError.
std::optional<Arguments> parse_arguments(int argc, char* const* argv);

}  // namespace tilebase::detail
