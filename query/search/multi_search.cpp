#include "query/search/multi_search.hpp"

namespace tilebase::detail {
namespace {

/// How far from its bound a pass keeps leads, as a Search does.
constexpr int lead_slides = 17;

}  // namespace

std::optional<MultiSearch::Found> MultiSearch::find(const Board& board, int least, int most, bool first) {
    if (board == goal_ || most == 0) return board == goal_ ? std::optional(Found{0, 0}) : std::nullopt;
    most = std::min(most, max_distance);
    std::optional<MultiTree> tree;
    // A pass at a known bound has none before it to go by.
    MultiTree::Outcome last{.nodes = least > 28 ? 8 * Passes::worth_sharing : 0};
    int bound = std::max(least, 1);
    for (; bound <= most; ++bound) {
        if (auto best = guides_.best(last.nodes >= Passes::worth_sharing, threads_,
                                     [&] { passes_.clock().ask(bound, 0); });
            !tree || best != guide_) {
            guide_ = std::move(best);
            last.leads.clear();  // They are in the old colours.
            bound = std::max(bound, tree.emplace(*guide_, board, goal_, simd_).estimate());
            if (bound > most) break;
        }
        std::vector<MultiNode> roots = tree->begin(bound);
        // A pass here is only about twice the last, and its branches must be large enough to fill batches.
        const std::uint64_t size = last.nodes / 4;
        if (!last.leads.empty()) last = passes_.run(*tree, std::move(last.leads), {bound, false}, size);
        const bool leads = !first && bound > lead_slides + 4;
        if (!last.goal) {
            last =
                passes_.run(*tree, std::move(roots), {bound, first, leads ? bound - lead_slides : 0}, size);
        }
        if (last.goal) passes_.clock().settle(bound);
        guides_.count(last.nodes);
        if (last.goal) break;
    }
    if (!last.goal && least < most) guide_->fail("its bounds are too high for any solution");
    return last.goal ? std::optional(Found{bound, last.goal->first_blanks}) : std::nullopt;
}

/// A node remembers only its first moves. The rest is searched for again.
Path MultiSearch::complete(Board board, Found found) {
    const int columns = board.columns();
    Path path;
    for (;;) {
        const int count = std::min(found.distance, remembered_slides);
        for (int i = 0; i < count; ++i) {
            const auto to = static_cast<int>(found.first_blanks >> 4 * i & 15);
            const bool in_row = to / columns == board.blank() / columns;
            const Move forth = in_row ? Move::Right : Move::Down;
            const Move move = to > board.blank() ? forth : opposite(forth);
            for (; board.blank() != to; board = *board.moved(move)) path.push_back(move);
        }
        const int left = found.distance - count;
        const auto rest = find(board, left, left, true);
        if (!rest) guide_->fail("its bounds contradict each other");
        if (left == 0) return path;
        found = *rest;
    }
}

int MultiSearch::distance(const Board& board) { return find(board, 0, max_distance, false)->distance; }

Path MultiSearch::first_path(const Board& board) {
    return complete(board, *find(board, 0, max_distance, true));
}

std::optional<Path> MultiSearch::first_path_of(const Board& board, int moves) {
    const auto found = find(board, moves, moves, true);
    return found ? std::optional(complete(board, *found)) : std::nullopt;
}

}  // namespace tilebase::detail
