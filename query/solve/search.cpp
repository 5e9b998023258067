#include "query/solve/search.hpp"

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// The nodes between two looks at the clock, and at what the other threads have found.
constexpr std::uint64_t stint = 16384;

/// A pass is shared out if the one before it made this many nodes. It will make about six times as many.
constexpr std::uint64_t worth_sharing = 8192;

}  // namespace

Search::Search(const Guide& guide, const Board& goal, const Effort& effort, Crew& crew, bool simd)
    : guide_(guide),
      goal_(goal),
      reductions_(Reduction::all_between(goal, guide.patterns.goal())),
      effort_(effort),
      crew_(crew),
      simd_(simd) {
    reductions_.resize(std::min<std::size_t>(reductions_.size(), 2));
}

std::vector<View> Search::views_of(const Board& board) const {
    std::vector<View> views;
    for (const Reduction& reduction : reductions_) views.emplace_back(guide_, reduction, board);
    return views;
}

void Search::report(int bound, std::uint64_t nodes) const {
    const int proved = std::max(proved_, bound);
    if (effort_.keep_going && !effort_.keep_going({goal_, proved, nodes})) {
        throw Stopped(formatted("the search was stopped; the distance is at least {}", proved), proved);
    }
    if (effort_.timeout && spent_ + (Clock::now() - start_) > *effort_.timeout) {
        throw TimedOut(formatted("the search ran out of time; the distance is at least {}", proved), proved);
    }
}

/// `nodes` is the number that the last pass made, and becomes this one's.
std::optional<Node> Search::pass(const Tree& tree, int bound, bool first, std::uint64_t& nodes) {
    // The branches, the last first. There are enough of them that none is much of the whole.
    std::vector<Node> branches{tree.root(bound)};
    const std::uint64_t wanted = nodes < worth_sharing ? 1 : std::min<std::uint64_t>(nodes / 256, 16384);
    std::atomic<std::uint64_t> made = 0;
    while (!branches.empty() && branches.size() < wanted && branches[0].depth + 1 < bound)
        made += tree.expand_all(branches);

    std::mutex mutex;
    std::optional<Node> goal;
    std::atomic<std::size_t> needed = branches.size();  // No branch from this one on can change the result.
    crew_.share(branches.size(), [&](std::size_t branch) {
        std::vector<Node> stack{branches[branches.size() - 1 - branch]};
        for (bool mine = false; !stack.empty() && (branch < needed || (mine && branch == needed));) {
            const Tree::Outcome outcome = tree.explore(stack, bound, first, stint);
            made += outcome.nodes;
            if (outcome.goal) {
                const std::lock_guard lock(mutex);
                mine = !first || branch <= needed;
                if (mine) goal = outcome.goal;
                if (mine && needed > 0) needed = first ? branch : 0;
            }
            try {
                report(bound, outcome.nodes);
            } catch (...) {
                needed = 0;
                throw;
            }
        }
    });
    nodes = made;
    return goal;
}

std::optional<Search::Found> Search::find(const Board& board, int least, int most, bool first) {
    if (board == goal_ || most == 0) return board == goal_ ? std::optional(Found{0, 0}) : std::nullopt;
    start_ = Clock::now();
    const std::vector<View> views = views_of(board);
    const Tree tree(guide_, board, views, simd_);
    std::optional<Node> goal;
    // A pass at a known bound has none before it to go by.
    std::uint64_t nodes = least > 40 ? worth_sharing : 0;
    int bound = std::max(least, std::ranges::max(views, {}, &View::estimate).estimate);
    for (; bound <= most && !(goal = pass(tree, bound, first, nodes)); bound += 2) {
    }
    spent_ += Clock::now() - start_;
    if (goal) proved_ = std::max(proved_, bound);
    if (!goal && least < most) guide_.fail("its bounds are too high for any solution");
    return goal ? std::optional(Found{bound, goal->first_moves}) : std::nullopt;
}

/// A node remembers only its first moves. The rest is searched for again, which takes far less than the
/// whole.
Path Search::complete(Board board, Found found) {
    Path path;
    for (;;) {
        const int count = std::min(found.distance, remembered_moves);
        for (int i = 0; i < count; ++i) {
            path.push_back(all_moves[found.first_moves >> 2 * i & 3]);
            board = *board.moved(path.back());
        }
        const int left = found.distance - count;
        const auto rest = find(board, left, left, true);
        if (!rest) guide_.fail("its bounds contradict each other");
        if (left == 0) return path;
        found = *rest;
    }
}

int Search::distance(const Board& board) { return find(board, 0, max_distance, false)->distance; }

Path Search::first_path(const Board& board) { return complete(board, *find(board, 0, max_distance, true)); }

std::optional<Path> Search::first_path_of(const Board& board, int moves) {
    const auto found = find(board, moves, moves, true);
    return found ? std::optional(complete(board, *found)) : std::nullopt;
}

}  // namespace tilebase::detail
