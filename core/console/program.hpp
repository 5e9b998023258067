// What the two programs do alike: start, fail, and read --size, --goal and numbers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/cells.hpp"
#include "core/console/terminal.hpp"
#include "core/goal.hpp"
#include "tilebase/errors.hpp"

namespace tilebase::detail {

class UsageError : public Error {
public:
    using Error::Error;
};

/// Runs `body` and returns the exit status. Any exception but a closed pipe becomes a message and status 2.
int run_program(std::string_view program, const std::function<Status()>& body);

/// The `tilebase-gen` command for this goal, ready to paste.
std::string generator_command(const Board& goal, Metric metric);

/// The goal whose table is meant. Throws UsageError if it is too large to have one.
Board table_goal(const GoalSpec& goal, Shape shape);

// Each of these throws UsageError with the option's name.

Shape size_option(std::string_view text);
GoalSpec goal_option(std::string_view text, const Spelling& spelling);
std::uint64_t number_option(std::string_view option, std::string_view text, std::uint64_t least,
                            std::uint64_t most);
std::optional<Metric> metric_option(const std::optional<std::string>& text);
/// 0, for the cores available, if there is no text.
int threads_option(const std::optional<std::string>& text);

}  // namespace tilebase::detail
