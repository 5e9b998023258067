#include "query/solve/search/passes.hpp"

#include "platform/text.hpp"

namespace tilebase::detail {

void Passes::ask(int bound, std::uint64_t nodes) const {
    const int proved = std::max(proved_, bound);
    if (effort_.keep_going && !effort_.keep_going({goal_, proved, nodes})) {
        throw Stopped(formatted("the search was stopped; the distance is at least {}", proved), proved);
    }
}

void Passes::report(int bound, std::uint64_t nodes) const {
    ask(bound, nodes);
    const int proved = std::max(proved_, bound);
    if (effort_.timeout && spent_ + (Clock::now() - start_) > *effort_.timeout) {
        throw TimedOut(formatted("the search ran out of time; the distance is at least {}", proved), proved);
    }
}

}  // namespace tilebase::detail
