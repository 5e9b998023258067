#include "query/search/deepening.hpp"

namespace tilebase::detail {

Attempt deepen(Expander& expander, Metric metric, int least, int most, bool first, Clock& clock) {
    // A single step changes the colour of the blank's cell, so every other length has no solution.
    const int step = metric == Metric::Single ? 2 : 1;
    Pass pass;
    for (int bound = least;; bound += step) {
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
