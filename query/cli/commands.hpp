// The commands of tilebase. Each has a source file of its name.
#pragma once

#include <array>

#include "core/console/interface.hpp"

namespace tilebase::detail {

class Session;

void run_distance(Session& session);
void run_solve(Session& session);
void run_check(Session& session);
void run_sample(Session& session);
void run_info(Session& session);
void run_verify(Session& session);

struct Command {
    void (*run)(Session&);
    Usage usage;
};

/// The first is the default.
inline constexpr std::array commands{
    Command{run_distance,
            {"", "Prints the fewest moves for each sliding puzzle, or -1", true,
             "echo '1 0 3 4 2 5 7 8 6' | tilebase"}},
    Command{run_solve,
            {"solve", "Prints optimal moves, as the directions in which the blank moves", true,
             "tilebase solve -p 103425786"}},
    Command{run_check,
            {"check", "Grades somebody's distances or moves, and finds the first mistake", true,
             "tilebase check --answers answers.txt puzzles.txt"}},
    Command{run_sample,
            {"sample", "Prints distinct puzzles, uniformly at random", false,
             "tilebase sample -n 10 --depth 20-24 --seed 1"}},
    Command{run_info,
            {"info", "Describes a table: its shape, goal, size and histogram", false,
             "tilebase info --size 2x4"}},
    Command{run_verify,
            {"verify", "Proves every distance in a table", false, "tilebase verify --table 3x4.tb.zst"}},
};

}  // namespace tilebase::detail
