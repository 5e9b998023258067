#pragma once

#include "core/console/program.hpp"
#include "query/cli/output.hpp"
#include "query/cli/search_progress.hpp"
#include "query/cli/settings.hpp"

namespace tilebase::detail {

/// What every command works with: settings, tables, output, messages and the exit status.
class Session {
public:
    explicit Session(const Arguments& arguments);

    /// Runs the command. Unless it throws, all output has been written.
    Status run(const Command& command);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Tablebase& tables() const { return tables_; }
    /// For what is written outside a batch.
    [[nodiscard]] Output& out() { return out_; }

    /// The goal of the commands that are about a table. Throws UsageError.
    [[nodiscard]] Board goal() const {
        return table_goal(settings_.reading.goal, settings_.reading.spelling.expected());
    }

    /// Call before a puzzle that was searched for is answered.
    void searched() {
        if (progress_) progress_->answered();
    }

    /// Hears of legal puzzles. If many have come and none can be solved,
    /// the goal is likely not the one meant.
    void note(std::uint64_t puzzles, bool any_solvable) {
        puzzles_ += puzzles;
        any_solvable_ = any_solvable_ || any_solvable;
    }

    [[nodiscard]] Status status() const { return status_; }
    void raise(Status status) { status_ = std::max(status_, status); }
    /// Raises the status and says why. After 20 messages of one status, the rest are only counted.
    void complain(Status status, std::string_view message);
    /// Will the next of them be shown?
    [[nodiscard]] bool shows(Status status) const { return shown_[static_cast<int>(status)] < 20; }
    /// Says something that is no fault.
    void remark(std::string_view message);
    /// The same, but only to a person at a terminal.
    void hint(std::string_view message);

private:
    void finish();

    Tablebase tables_;
    Settings settings_;
    Output out_;
    std::optional<SearchProgress> progress_;
    std::uint64_t puzzles_ = 0;
    bool any_solvable_ = false;
    Status status_ = Status::Fine;
    std::array<int, 3> shown_{};  // By status.
    std::uint64_t unshown_ = 0;
};

}  // namespace tilebase::detail
