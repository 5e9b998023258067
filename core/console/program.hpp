// What the two programs do alike: write to a terminal, start, fail, and read --size, --goal and numbers.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "core/board.hpp"
#include "core/cells.hpp"
#include "tilebase/errors.hpp"

namespace tilebase::detail {

/// Exit statuses. The highest that is met wins.
enum class Status { Fine = 0, BadInput = 1, Failure = 2 };

/// With U+FFFD in place of bytes that are no UTF-8.
std::string valid_utf8(std::string_view text);

/// Would a terminal act on it, or reorder the text around it?
constexpr bool is_control(char32_t code) {
    const bool sets_direction = code == 0x061C || code == 0x200E || code == 0x200F ||
                                (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || sets_direction;
}

/// `text` with control characters and invalid UTF-8 as `\xNN`, so that a terminal only shows it.
/// Tabs and line ends may be kept, but never a CR alone, after which text would cover its line.
std::string printable(std::string_view text, bool keep_layout = false);

/// Writes `PROGRAM: message` as one printable line on standard error.
void say(std::string_view program, std::string_view message);

/// One line on standard error that is redrawn in place and wiped at the end. Threads may share it.
class ProgressBar {
public:
    /// Draws nothing unless it is wanted and standard error is a terminal.
    explicit ProgressBar(bool wanted = true);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(std::string_view label, std::uint64_t done, std::uint64_t total);
    /// For work whose end is not known.
    void show(std::string_view text);
    /// Until the next `show`.
    void wipe();

private:
    bool visible_;
    std::mutex mutex_;
    std::string line_;
};

class UsageError : public Error {
public:
    using Error::Error;
};

/// Runs `body` and returns the exit status. Any exception but a closed pipe becomes a message and status 2.
int run_program(std::string_view program, const std::function<Status()>& body);

/// The `tilebase-gen` command for this goal, ready to paste.
std::string generator_command(const Board& goal, Metric metric);

// Each of these throws UsageError with the option's name.

Shape size_option(std::string_view text);
GoalSpec goal_option(std::string_view text, const Spelling& spelling);
std::uint64_t number_option(std::string_view option, std::string_view text, std::uint64_t least,
                            std::uint64_t most);
Metric metric_option(std::string_view text);
int threads_option(std::string_view text);

}  // namespace tilebase::detail
