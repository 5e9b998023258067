#include "query/solve/search/search.hpp"

#include "platform/text.hpp"

namespace tilebase::detail {
namespace {

/// The nodes between two looks at the clock, and at what the other threads have found.
constexpr std::uint64_t stint = 16384;

/// A pass is shared out if the one before it made this many nodes. It will make about six times as many.
constexpr std::uint64_t worth_sharing = 8192;

/// How far from its bound a pass keeps leads, and about how many at most.
constexpr int lead_moves = 28;
constexpr std::size_t most_leads = 32768;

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
    views.reserve(reductions_.size());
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

Tree::Outcome Search::pass(const Tree& tree, std::vector<Node> stack, Aim aim, std::uint64_t size) {
    // The stack is cut into branches, enough of them that none is much of the whole.
    const auto wanted =
        static_cast<std::size_t>(size < worth_sharing ? 1 : std::min<std::uint64_t>(size / 1024, 16384));
    Tree::Outcome whole;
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
        std::vector<Node> own(top_of(branch + 1), top_of(branch));
        for (bool mine = false; !own.empty() && (branch < needed || (mine && branch == needed));) {
            const Tree::Outcome part = tree.explore(own, aim, stint);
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
                report(aim.bound, part.nodes);
            } catch (...) {
                needed = 0;
                throw;
            }
        }
    });
    return whole;
}

std::optional<Node> Search::follow_leads(const Tree& tree, Tree::Outcome& last, int bound) {
    for (Node& lead : last.leads) {
        for (std::int16_t& slack : lead.slack) slack += 2;
    }
    std::ranges::sort(last.leads, {}, [](const Node& lead) { return lead.slack[0] + lead.slack[1]; });
    return pass(tree, std::move(last.leads), {bound, false}, last.nodes).goal;
}

std::optional<Search::Found> Search::find(const Board& board, int least, int most, bool first) {
    if (board == goal_ || most == 0) return board == goal_ ? std::optional(Found{0, 0}) : std::nullopt;
    start_ = Clock::now();
    const std::vector<View> views = views_of(board);
    const Tree tree(guide_, board, views, simd_);
    // A pass at a known bound has none before it to go by.
    Tree::Outcome last{.nodes = least > 40 ? 2 * worth_sharing : 0};
    int bound = std::max(least, std::ranges::max(views, {}, &View::estimate).estimate);
    for (; bound <= most; bound += 2) {
        if (!last.leads.empty()) last.goal = follow_leads(tree, last, bound);
        const bool leads = !first && bound < most && bound > lead_moves + 10;
        if (!last.goal) {
            last = pass(tree, {tree.root(bound)}, {bound, first, leads ? bound - lead_moves : 0}, last.nodes);
        }
        if (last.goal) break;
    }
    spent_ += Clock::now() - start_;
    if (last.goal) proved_ = std::max(proved_, bound);
    if (!last.goal && least < most) guide_.fail("its bounds are too high for any solution");
    return last.goal ? std::optional(Found{bound, last.goal->first_moves}) : std::nullopt;
}

/// A node remembers only its first moves.
/// The rest is searched for again, which takes far less than the whole.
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
