// A pass over a board's tree, on all threads.
//
// A *round* pops a batch of nodes, makes their children and asks for the children's entries, and only then
// tests and pushes them. That hides the cache misses, even for one board. The stack stays in alphabetical
// order, the first on top, and a solution stands only when all branches before it have failed.
//
// Where any solution will do, each pass keeps its *leads*: the nodes that got within a fixed number of moves
// of its bound. The next looks under those first, which mostly spares it the rest of the last and largest
// tree.
#pragma once

#include "query/search/heuristic.hpp"

namespace tilebase::detail {

/// How many of a path's moves a node remembers. The rest is searched for again, which takes far less.
inline constexpr int remembered_moves = 16;

template <class Node>
struct Explored {
    std::optional<Node> goal;
    std::uint64_t nodes = 0;
    std::vector<Node> leads;
};

/// A Tree has a `Node`, some constants, and these calls:
///
///     estimate()                            a lower bound
///     roots(bound)                          the stack that a pass starts from
///     renew(leads)                          makes the last pass's leads fit the next bound
///     expand_all(nodes, bound, children)    lists their children that can still make the bound
///     explore(stack, aim, lead_depth, n)    takes nodes off it until it is empty, or n have been made
///     moves_of(node, count)                 its first moves
///
/// For a first solution, `explore` goes on after a goal with the nodes before it; otherwise a goal empties
/// the stack.
template <class Tree>
class BatchedExpander final : public Expander {
public:
    BatchedExpander(Tree tree, const Means& means) : tree_(std::move(tree)), means_(means) {}

    int estimate() override { return tree_.estimate(); }

    Pass follow_leads(int bound) override {
        if (leads_.empty() || bound <= last_bound_) return {};
        tree_.renew(leads_);
        return result(share(std::exchange(leads_, {}), {bound, false}, 0, last_size_), bound);
    }

    Pass run(Aim aim, std::uint64_t last_pass) override {
        if (aim.bound < estimate()) return {};
        // A pass at a known bound has none before it to go by.
        const bool is_deep = last_pass == 0 && aim.last && aim.bound > Tree::deep_bound;
        const std::uint64_t size = is_deep ? 2 * worth_sharing : last_pass / Tree::nodes_per_share;
        if (Pass led = aim.first ? Pass() : follow_leads(aim.bound); led.moves) return led;
        const bool keeps_leads = !aim.first && !aim.last && aim.bound > Tree::least_bound_with_leads;
        Outcome outcome =
            share(tree_.roots(aim.bound), aim, keeps_leads ? aim.bound - Tree::lead_moves : 0, size);
        leads_ = std::move(outcome.leads);
        last_bound_ = aim.bound;
        last_size_ = outcome.nodes / Tree::nodes_per_share;
        return result(outcome, aim.bound);
    }

private:
    using Node = typename Tree::Node;
    using Outcome = Explored<Node>;

    /// A pass is shared out if the one before it made this many nodes. It will make several times as many.
    static constexpr std::uint64_t worth_sharing = 8192;
    /// The nodes between two looks at the clock, and at what the other threads have found.
    static constexpr std::uint64_t stint = 16384;
    static constexpr std::size_t most_leads = 32768;

    [[nodiscard]] Pass result(const Outcome& outcome, int bound) const {
        if (!outcome.goal) return {{}, outcome.nodes};
        return {tree_.moves_of(*outcome.goal, std::min(bound, remembered_moves)), outcome.nodes};
    }

    Outcome share(std::vector<Node> stack, Aim aim, int lead_depth, std::uint64_t size) {
        // The stack is cut into branches, enough of them that none is much of the whole.
        const auto wanted =
            static_cast<std::size_t>(size < worth_sharing ? 1 : std::min<std::uint64_t>(size / 1024, 16384));
        Outcome whole;
        for (std::vector<Node> parents;
             !stack.empty() && stack.size() < wanted && stack[0].depth + 1 < aim.bound;) {
            parents.swap(stack);
            whole.nodes += tree_.expand_all(parents, aim.bound, stack);
        }
        const std::size_t branches = std::min(wanted, stack.size());
        const auto top_of = [&](std::size_t branch) {
            return stack.data() + stack.size() * (branches - branch) / branches;
        };

        std::mutex mutex;
        std::atomic<std::size_t> needed = branches;  // No branch from this one on can change the result.
        means_.crew.share(branches, [&](std::size_t branch) {
            std::vector<Node> own(top_of(branch + 1), top_of(branch));
            for (bool mine = false; !own.empty() && (branch < needed || (mine && branch == needed));) {
                const Outcome part = tree_.explore(own, aim, lead_depth, stint);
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
                    means_.report(part.nodes);
                } catch (...) {
                    needed = 0;
                    throw;
                }
            }
        });
        return whole;
    }

    const Tree tree_;
    const Means& means_;
    std::vector<Node> leads_;
    int last_bound_ = 0;
    std::uint64_t last_size_ = 0;
};

}  // namespace tilebase::detail
