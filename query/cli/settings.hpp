// The command line of tilebase, checked.
#pragma once

#include "core/console/interface.hpp"
#include "query/cli/output.hpp"
#include "query/read/options.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

class Session;

void run_distance(Session& session);
void run_solve(Session& session);
void run_check(Session& session);
void run_estimate(Session& session);
void run_sample(Session& session);
void run_info(Session& session);
void run_verify(Session& session);

struct Command {
    void (*run)(Session&);
    Usage usage;
};

struct Settings {
    const Command* command;
    /// A table that was opened gives the default shape, goal and metric.
    std::optional<Tablebase> tables;
    Effort effort;

    std::vector<std::string> files;  ///< `-` if there are neither files nor puzzles.
    std::vector<std::string> puzzles;
    ReadOptions reading;
    Format format = Format::Text;
    bool no_filename = false;
    bool stats = false;

    Rubric rubric;
    std::optional<int> quick_level;
    bool reverse = false;
    bool all = false;
    bool show = false;
    std::vector<std::string> answers;  ///< Files, and no folders.
    bool name_sheets = false;          ///< They are several, or a folder's.

    Selection selection;

    /// The goal of the commands that read no puzzles.
    [[nodiscard]] Board goal() const { return goal_board(reading.goal, reading.spelling.expected()); }
};

/// Nothing if it asked for help or the version, which has been printed. Throws UsageError.
std::optional<Settings> read_settings(int argc, char* const* argv);

}  // namespace tilebase::detail
