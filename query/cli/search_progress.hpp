#pragma once

#include <chrono>

#include "core/console/terminal.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// After a second of searching, a line on the terminal that says how it goes. Threads may share it.
class SearchProgress {
public:
    explicit SearchProgress(const Tablebase& tables) : tables_(tables) {}

    void hear(const Progress& progress);
    /// Counts a puzzle, and clears the line for its answer.
    void answered();

private:
    using Clock = std::chrono::steady_clock;

    const Tablebase& tables_;
    ProgressBar bar_;
    std::mutex mutex_;
    std::optional<Clock::time_point> next_;  // When to draw.
    std::uint64_t nodes_ = 0;
    std::uint64_t answered_ = 0;
    bool advised_ = false;
};

}  // namespace tilebase::detail
