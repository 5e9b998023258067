#include "query/search/deepening.hpp"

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

Attempt deepen(Expander& expander, Metric metric, int least, int most, bool first, Clock& clock) {
    // A single step changes the colour of the blank's cell, so every other length has no solution.
    const int step = metric == Metric::Single ? 2 : 1;
    Pass pass;
    for (int bound = least;; bound += pass.is_void ? 0 : step) {
        if (bound > most) return {bound, {}};
        expander.prepare(pass.nodes, [&] { clock.ask(bound, 0); });
        clock.run([&] {
            bound = std::max(bound, expander.estimate());
            pass = bound == 0     ? Pass{Path()}
                   : bound > most ? Pass()
                                  : expander.run({bound, first, bound + step > most}, pass.nodes);
        });
        if (pass.moves || pass.is_cut_short || bound > most) return {bound, std::move(pass.moves)};
    }
}

}  // namespace tilebase::detail
