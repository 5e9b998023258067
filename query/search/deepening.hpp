// IDA*: the bound rises until a pass finds a solution. One loop serves every size and both metrics; what
// differs is the *expander*, which makes the nodes of a pass.
#pragma once

#include "core/board.hpp"
#include "query/search/clock.hpp"
#include "query/search/earned.hpp"

namespace tilebase::detail {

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
