// IDA*: the bound rises until a pass finds a solution. One loop serves every size and both metrics; what
// differs is the *expander*, which makes the nodes of a pass.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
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

/// Ever better things, each of which is made once searches have *earned* it by their nodes. So making never
/// takes much longer than searching has. Threads share it.
template <class Thing>
class Earned {
public:
    using Held = std::shared_ptr<const Thing>;
    struct Offer {
        std::uint64_t price;  ///< In nodes. One that is free is made when it is first asked for.
        std::function<Held(Crew&, const Pulse&)> make;
    };

    /// The cheapest first.
    explicit Earned(std::vector<Offer> offers) : offers_(std::move(offers)) {}

    void pay(std::uint64_t nodes) { saved_ += nodes; }

    /// The best so far, if any. A search whose `last_pass` was long first waits for what has been earned.
    Held best(std::uint64_t last_pass, int threads, const Pulse& pulse) {
        constexpr std::uint64_t long_pass = 1024;
        const std::size_t next = next_;
        if (is_due(next) && (last_pass >= long_pass || offers_[next].price == 0)) make_due(threads, pulse);
        const std::lock_guard lock(holding_);
        return held_;
    }

    /// Gives up what it holds, which may then be earned again.
    void forget() {
        const std::lock_guard lock(holding_);
        held_ = nullptr;
        next_ = 0;
    }

private:
    [[nodiscard]] bool is_due(std::size_t offer) const {
        return offer < offers_.size() && offers_[offer].price <= saved_;
    }

    void make_due(int threads, const Pulse& pulse) {
        const std::lock_guard making(making_);
        std::size_t offer = next_;
        if (!is_due(offer)) return;  // Another thread has made it.
        while (is_due(offer + 1)) ++offer;
        saved_ = 0;  // What fails must be earned again, or it could take every board's time.
        try {
            Crew crew(thread_count(threads));
            Held made = offers_[offer].make(crew, pulse);
            const std::lock_guard lock(holding_);
            held_ = std::move(made);
            next_ = offer + 1;
        } catch (const std::bad_alloc&) {
            if (offers_[offer].price == 0) throw;  // Without any other, the search is only slower.
        }
    }

    std::vector<Offer> offers_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::uint64_t> saved_ = 0;
    std::mutex making_;
    std::mutex holding_;
    Held held_;
};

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
};

/// What an expander may use. All of it must outlive the expander.
struct Means {
    Crew& crew;
    Clock& clock;
    int threads;  ///< For making tables.
    bool simd;
};

struct Attempt {
    int at_least;               ///< Proved. With a solution, it is the distance.
    std::optional<Path> moves;  ///< As of the last pass.
};

inline constexpr int no_bound = 1 << 30;

/// Tries the bounds from `least` to `most`, for a board that is known to need `least`.
Attempt deepen(Expander& expander, Metric metric, int least, int most, bool first, Clock& clock);

}  // namespace tilebase::detail
