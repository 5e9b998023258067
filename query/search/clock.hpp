// The time that one puzzle has.
#pragma once

#include <chrono>

#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

using Seconds = std::chrono::duration<double>;

/// Called about every millisecond or oftener with the nodes made since its last call. It may throw.
using GoOn = std::function<bool(std::uint64_t nodes)>;

/// It runs only while a search does, so making or reading tables is not counted.
class Clock {
public:
    /// The effort must outlive it.
    Clock(const Effort& effort, std::optional<Seconds> limit) : effort_(effort), limit_(limit) {}

    /// Returns `work()`, and counts its time.
    template <class Work>
    auto run(const Work& work) {
        struct Lap {
            Clock& clock;
            ~Lap() { clock.spent_ += clock.now() - *std::exchange(clock.started_, std::nullopt); }
        };
        if (started_) return work();
        started_ = now();
        const Lap lap{*this};
        return work();
    }

    /// The puzzle's distance is found. Later searches are of other boards, and their bounds are not its own.
    void settle(int distance) { distance_ = distance_.value_or(distance); }
    [[nodiscard]] bool is_settled() const { return distance_.has_value(); }

    /// Tells `keep_going` of the bound and the nodes, and throws Stopped if it says so. Any thread may.
    void ask(int bound, std::uint64_t nodes) const;
    /// The same, and throws TimedOut if the time is over.
    void report(int bound, std::uint64_t nodes) const;
    [[nodiscard]] bool is_over() const;

    /// A short while, for the work that is still worth doing once the time is over.
    [[nodiscard]] Clock overtime() const;

private:
    [[nodiscard]] Seconds now() const;

    const Effort& effort_;
    std::optional<Seconds> limit_;
    Seconds spent_{};
    std::optional<Seconds> started_;
    std::optional<int> distance_;
};

}  // namespace tilebase::detail
