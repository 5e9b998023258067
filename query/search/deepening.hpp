// IDA*: the bound rises until a pass finds a solution. One loop serves every size and both metrics; what
// differs is the *expander*, which makes the nodes of a pass.
#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "core/board.hpp"
#include "core/os/threads.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

using Seconds = std::chrono::duration<double>;

/// Called about every millisecond or oftener with the nodes made since its last call. It may throw.
using GoOn = std::function<bool(std::uint64_t nodes)>;

/// The time that one puzzle has. It runs only while a search does, so making or reading tables is not
/// counted.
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

/// Called by each thread that makes a table, several times a millisecond. It may throw.
using Pulse = std::function<void()>;

/// What one pass looks for.
struct Aim {
    int bound;
    bool first;         ///< The first solution in alphabetical order, not just any.
    bool last = false;  ///< No pass will follow.
};

struct Pass {
    std::optional<Path> moves;  ///< A solution, or its first moves.
    std::uint64_t nodes = 0;
    bool is_cut_short = false;  ///< Then it proves nothing.
    bool is_void = false;       ///< It was given up for a better heuristic, and must be run again.
};

/// For one board that can reach its goal. Its heuristic changes only how long a pass takes.
class Expander {
public:
    virtual ~Expander() = default;

    /// Takes up the best heuristic, which may have to be made. `last_pass` is the nodes of the pass before.
    virtual void prepare(std::uint64_t /*last_pass*/, const Pulse& /*pulse*/) {}
    /// A lower bound on the distance. In the single-tile metric it has the distance's parity.
    virtual int estimate() = 0;
    /// The bound is no less than that.
    virtual Pass run(Aim aim, std::uint64_t last_pass) = 0;
    /// Looks for any solution only where the last pass came nearest to one. So a failure proves nothing.
    virtual Pass follow_leads(int /*bound*/) { return {}; }
};

struct Attempt {
    int at_least;               ///< Proved. With a solution, it is the distance.
    std::optional<Path> moves;  ///< As of the last pass.
};

inline constexpr int no_bound = 1 << 30;

/// Tries the bounds from `least` to `most`, for a board that is known to need `least`.
Attempt deepen(Expander& expander, Metric metric, int least, int most, bool first, Clock& clock);

}  // namespace tilebase::detail
