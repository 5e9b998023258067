// The commands of tilebase. Each has a source file of its name.
#pragma once

#include <array>
#include <string_view>

namespace tilebase::detail {

class Session;

void run_distance(Session& session);
void run_solve(Session& session);
void run_check(Session& session);
void run_sample(Session& session);
void run_info(Session& session);
void run_verify(Session& session);

struct Command {
    std::string_view name;
    void (*run)(Session&);
    std::string_view summary;
    /// Beside those that every command takes. FILE stands for puzzles and how to read them.
    std::string_view options;
    std::string_view example;
};

/// The first is the default, and has no name.
inline constexpr std::array commands{
    Command{"", run_distance, "Prints the fewest moves for each sliding puzzle, or -1", "FILE --format",
            "echo '1 0 3 4 2 5 7 8 6' | tilebase"},
    Command{"solve", run_solve, "Prints optimal moves, as the directions in which the blank moves",
            "FILE --format --moves --all --show", "tilebase solve -p 103425786"},
    Command{"check", run_check, "Grades somebody's answers: distances, or moves",
            "FILE --format --answers --answer-column --trace --require-moves --moves --show",
            "tilebase check --answers answers.txt puzzles.txt"},
    Command{"sample", run_sample, "Prints distinct puzzles, uniformly at random",
            "--format --count --all --depth --unsolvable --seed",
            "tilebase sample -n 10 --depth 20-24 --seed 1"},
    Command{"info", run_info, "Describes a table: its shape, goal, size and histogram", "--format",
            "tilebase info --size 2x4"},
    Command{"verify", run_verify, "Proves every distance in a table", "",
            "tilebase verify --table 3x4.tb.zst"},
};

}  // namespace tilebase::detail
