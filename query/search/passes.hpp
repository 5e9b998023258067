// What the searches of both metrics share: a pass of IDA* on all threads.
#pragma once

#include <algorithm>
#include <mutex>

#include "core/os/parallel.hpp"
#include "query/search/clock.hpp"

namespace tilebase::detail {

/// What one pass looks for.
struct Aim {
    int bound;
    bool first;          ///< The first solution in alphabetical order, not just any.
    int lead_depth = 0;  ///< None is at 0.
};

template <class AnyNode>
struct PassOutcome {
    std::optional<AnyNode> goal;
    std::uint64_t nodes = 0;
    std::vector<AnyNode> leads;  ///< Those that were kept at the aim's `lead_depth`.
};

/// The passes of one search. They share one timeout, and throw Stopped or TimedOut.
class Passes {
public:
    /// A pass is shared out if the one before it made this many nodes. It will make several times as many.
    static constexpr std::uint64_t worth_sharing = 8192;

    /// Both must outlive it.
    Passes(Clock& clock, Crew& crew) : clock_(clock), crew_(crew) {}

    [[nodiscard]] Clock& clock() const { return clock_; }

    /// Explores a stack whose first node is on top. `size` is the number of nodes that the last pass made.
    template <class AnyTree, class AnyNode>
    PassOutcome<AnyNode> run(const AnyTree& tree, std::vector<AnyNode> stack, Aim aim, std::uint64_t size) {
        return clock_.run([&] { return share(tree, std::move(stack), aim, size); });
    }

private:
    template <class AnyTree, class AnyNode>
    PassOutcome<AnyNode> share(const AnyTree& tree, std::vector<AnyNode> stack, Aim aim, std::uint64_t size);

    /// The nodes between two looks at the clock, and at what the other threads have found.
    static constexpr std::uint64_t stint = 16384;
    static constexpr std::size_t most_leads = 32768;

    Clock& clock_;
    Crew& crew_;
};

template <class AnyTree, class AnyNode>
PassOutcome<AnyNode> Passes::share(const AnyTree& tree, std::vector<AnyNode> stack, Aim aim,
                                   std::uint64_t size) {
    // The stack is cut into branches, enough of them that none is much of the whole.
    const auto wanted =
        static_cast<std::size_t>(size < worth_sharing ? 1 : std::min<std::uint64_t>(size / 1024, 16384));
    PassOutcome<AnyNode> whole;
    while (!stack.empty() && stack.size() < wanted && stack[0].depth + 1 < aim.bound) {
        whole.nodes += tree.expand_all(stack);
    }
    const std::size_t branches = std::min(wanted, stack.size());
    const auto top_of = [&](std::size_t branch) {
        return stack.data() + stack.size() * (branches - branch) / branches;
    };

    std::mutex mutex;
    std::atomic<std::size_t> needed = branches;  // No branch from this one on can change the result.
    crew_.share(branches, [&](std::size_t branch) {
        std::vector<AnyNode> own(top_of(branch + 1), top_of(branch));
        for (bool mine = false; !own.empty() && (branch < needed || (mine && branch == needed));) {
            const PassOutcome<AnyNode> part = tree.explore(own, aim, stint);
            {
                const std::lock_guard lock(mutex);
                whole.nodes += part.nodes;
                if (whole.leads.size() < most_leads) {
                    whole.leads.insert(whole.leads.end(), part.leads.begin(), part.leads.end());
                }
                if (part.goal) mine = !aim.first || branch <= needed;
                if (part.goal && mine) whole.goal = part.goal;
                if (part.goal && mine && needed > 0) needed = aim.first ? branch : 0;
            }
            try {
                clock_.report(aim.bound, part.nodes);
            } catch (...) {
                needed = 0;
                throw;
            }
        }
    });
    return whole;
}

}  // namespace tilebase::detail
