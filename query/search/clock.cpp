#include "query/search/clock.hpp"

#include "core/text.hpp"

namespace tilebase::detail {

Seconds Clock::now() const {
    return effort_.clock ? effort_.clock() : std::chrono::steady_clock::now().time_since_epoch();
}

bool Clock::is_over() const {
    return limit_ && spent_ + (started_ ? now() - *started_ : Seconds()) > *limit_;
}

void Clock::ask(int bound, std::uint64_t nodes) const {
    if (!effort_.keep_going) return;
    const int proved = distance_.value_or(bound);
    if (effort_.keep_going({proved, nodes})) return;
    throw Stopped(formatted("the search was stopped; the distance is at least {}", proved), proved);
}

void Clock::report(int bound, std::uint64_t nodes) const {
    ask(bound, nodes);
    if (!is_over()) return;
    const int proved = distance_.value_or(bound);
    throw TimedOut(formatted("the search ran out of time; the distance is at least {}", proved), proved);
}

Clock Clock::overtime() const { return {effort_, Seconds(0.1)}; }

}  // namespace tilebase::detail
