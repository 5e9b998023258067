#include "query/cli/search_progress.hpp"

#include "core/console/program.hpp"
#include "core/text.hpp"

namespace tilebase::detail {

void SearchProgress::hear(const Progress& progress) {
    using namespace std::chrono_literals;
    const Clock::time_point now = Clock::now();
    const std::lock_guard lock(mutex_);
    nodes_ += progress.nodes;
    if (!next_) next_ = now + 1s;
    if (now < *next_) return;
    next_ = now + 100ms;
    if (!progress.without_tables && tables_.method(progress.goal) == Method::SearchWithoutTable &&
        !std::exchange(advised_, true)) {
        bar_.wipe();
        say("tilebase", formatted("`{}` writes a table that makes this much faster",
                                  generator_command(progress.goal, tables_.metric())));
    }
    bar_.show(formatted("{} answered; {} {} moves; {} million nodes", with_commas(answered_),
                        progress.without_tables ? "searching, with at least" : "searching at",
                        progress.at_least, with_commas(nodes_ / 1000000)));
}

void SearchProgress::answered() {
    const std::lock_guard lock(mutex_);
    ++answered_;
    bar_.wipe();
}

}  // namespace tilebase::detail
