#include "query/search/search.hpp"

namespace tilebase::detail {
namespace {

/// How far from its bound a pass keeps leads.
constexpr int lead_moves = 28;

}  // namespace

Search::Search(const Guide& guide, const Board& goal, Clock& clock, Crew& crew, bool simd)
    : guide_(guide),
      goal_(goal),
      reductions_(Reduction::all_between(goal, guide.first.goal)),
      passes_(clock, crew),
      simd_(simd) {
    reductions_.resize(std::min<std::size_t>(reductions_.size(), 2));
    if (guide.turned) reductions_.push_back(Reduction::between(goal, guide.turned->goal).value());
}

std::vector<View> Search::views_of(const Board& board) const {
    std::vector<View> views;
    views.reserve(reductions_.size());
    for (const Reduction& reduction : reductions_) {
        views.emplace_back(guide_, guide_.turned && !views.empty() ? *guide_.turned : guide_.first, reduction,
                           board);
    }
    return views;
}

std::optional<Node> Search::follow_leads(const Tree& tree, Tree::Outcome& last, int bound) {
    for (Node& lead : last.leads) {
        for (std::int16_t& slack : lead.slack) slack += 2;
    }
    std::ranges::sort(last.leads, {}, [](const Node& lead) { return lead.slack[0] + lead.slack[1]; });
    return passes_.run(tree, std::move(last.leads), {bound, false}, last.nodes).goal;
}

std::optional<Search::Found> Search::find(const Board& board, int least, int most, bool first) {
    if (board == goal_ || most == 0) return board == goal_ ? std::optional(Found{0, 0}) : std::nullopt;
    const std::vector<View> views = views_of(board);
    const Tree tree(guide_, board, views, simd_);
    // A pass at a known bound has none before it to go by.
    Tree::Outcome last{.nodes = least > 40 ? 2 * Passes::worth_sharing : 0};
    int bound = std::max(least, std::ranges::max(views, {}, &View::estimate).estimate);
    for (; bound <= most; bound += 2) {
        if (!last.leads.empty()) last.goal = follow_leads(tree, last, bound);
        const bool leads = !first && bound < most && bound > lead_moves + 10;
        if (!last.goal) {
            last = passes_.run(tree, std::vector{tree.root(bound)},
                               {bound, first, leads ? bound - lead_moves : 0}, last.nodes);
        }
        if (last.goal) break;
    }
    if (last.goal) passes_.clock().settle(bound);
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
