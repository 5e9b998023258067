#include <numeric>
#include <set>

#include "core/moves.hpp"
#include "core/text.hpp"
#include "query/sample/sample.hpp"

namespace tilebase::detail {
namespace {

/// A board is a choice among `cells` for the blank, then among each number down to 3 for a tile. As in a
/// table's ranks, that stands for two orders, of which one can reach the goal.
template <class Choose>
Board solvable_board(const Board& goal, const Choose& choose) {
    const int cells = goal.shape().cells();
    WideTiles tiles(cells);
    std::iota(tiles.begin(), tiles.end(), 0);
    const int blank = choose(cells);
    for (int cell = cells - 1; cell > 2; --cell) std::swap(tiles[cell], tiles[1 + choose(cell)]);
    const Board board = Board::unchecked(goal.shape(), tiles);
    const Board other = board.swapped(1, 2).swapped(0, blank);
    return solvable(other, goal) ? other : board.swapped(0, blank);
}

/// The first choices, as many as fit, are the digits of a shuffled number. So the boards differ, and none
/// need be kept.
void sample_evenly(const Board& goal, const Selection& selection,
                   const std::function<void(const Board&)>& visit) {
    std::uint64_t size = 1;
    int free_choices = goal.shape().cells();  // From this one down, they are left to chance.
    while (free_choices > 2 && size < (std::uint64_t{1} << 63) / free_choices) size *= free_choices--;
    require_enough(*selection.count, size);
    const std::uint64_t seed = seed_of(selection);
    const Shuffle shuffle(size, seed);
    Random random(~seed);

    for (std::uint64_t i = 0; i < *selection.count; ++i) {
        std::uint64_t number = shuffle[i];
        const Board board = solvable_board(goal, [&](int choices) {
            return static_cast<int>(
                (choices > free_choices ? std::exchange(number, number / choices) : random()) % choices);
        });
        visit(selection.unsolvable ? with_other_parity(board) : board);
    }
}

/// Walks as many moves as are still missing, which cannot overshoot, and measures again.
std::optional<Board> walk(const Tablebase& tables, const Board& goal, int depth, Random& random) {
    constexpr int most_rounds = 1000;
    Board board = goal;
    std::optional<Move> last;
    for (int round = 0, distance = 0; round < most_rounds; ++round) {
        if (distance == depth) return board;
        for (int steps = depth - distance; steps > 0;) {
            const Move move = all_moves[random() % all_moves.size()];
            auto next = last && !may_follow(*last, move, tables.metric()) ? std::nullopt : board.moved(move);
            if (!next) continue;
            // Each length of a slide is as likely as any other.
            Board chosen = *next;
            for (int count = 2; count <= reach_of(tables.metric()) && (next = next->moved(move)); ++count) {
                if (random() % count == 0) chosen = *next;
            }
            board = chosen;
            last = move;
            --steps;
        }
        distance = *tables.distance(board, goal);
    }
    return std::nullopt;
}

void sample_walks(const Tablebase& tables, const Board& goal, const Selection& selection,
                  const std::function<void(const Board&)>& visit) {
    const std::uint64_t count = *selection.count;
    Random seeds(seed_of(selection));
    std::set<WideTiles> seen;
    // The last of N boards takes about N walks to find.
    for (std::uint64_t in_vain = 0; seen.size() < count;) {
        std::vector<Random> randoms;
        while (randoms.size() < std::min<std::uint64_t>(count - seen.size(), 256)) {
            randoms.emplace_back(seeds());
        }
        std::vector<std::optional<Board>> ends(randoms.size());
        tables.for_each(ends.size(), [&](std::size_t i, const Tablebase& shared) {
            const auto depth =
                static_cast<int>(randoms[i]() % (selection.most_depth - selection.least_depth + 1));
            ends[i] = walk(shared, goal, selection.least_depth + depth, randoms[i]);
        });
        for (const std::optional<Board>& end : ends) {
            const bool fresh = end && seen.insert(wide_tiles(*end)).second;
            if (fresh) visit(*end);
            in_vain = fresh ? 0 : in_vain + (end ? 1 : 100);
            if (in_vain < 1000 + 100 * seen.size()) continue;
            if (selection.per_depth) return;
            throw Error(formatted("cannot draw {}: random walks found only {} of that kind",
                                  counted(count, "puzzle"), seen.size()));
        }
    }
}

}  // namespace

void sample_without_table(const Tablebase& tables, const Board& goal, const Selection& selection,
                          const std::function<void(const Board&)>& visit) {
    const std::string shape = to_string(goal.shape());
    if (!selection.count) throw Error(formatted("there are too many {} boards to draw them all", shape));
    if (selection.least_depth == 0 && selection.most_depth == Selection().most_depth &&
        !selection.per_depth) {
        return sample_evenly(goal, selection, visit);
    }
    if (const int deepest = tables.metric() == Metric::Multi ? deepest_multi_walk
                            : goal.shape().is_compact()      ? deepest_walk
                                                             : deepest_large_walk;
        selection.most_depth > deepest) {
        throw Error(formatted("{} boards are drawn at depths of up to {}", shape, deepest));
    }
    if (!selection.per_depth) return sample_walks(tables, goal, selection, visit);
    for (int depth = selection.least_depth; depth <= selection.most_depth; ++depth) {
        sample_walks(tables, goal, at_depth(selection, depth), visit);
    }
}

}  // namespace tilebase::detail
