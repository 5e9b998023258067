#include "query/solve/sample/walks.hpp"

#include <numeric>
#include <set>

#include "platform/text.hpp"
#include "query/solve/sample/sample.hpp"

namespace tilebase::detail {
namespace {

/// As in a table's ranks, each number stands for two orders, of which one can reach the goal.
Board solvable_board(const Board& goal, std::uint64_t number) {
    const int cells = goal.shape().cells();
    Tiles tiles{};
    std::iota(tiles.begin(), tiles.begin() + cells, 0);
    const auto blank = static_cast<int>(number % cells);
    number /= cells;
    for (int cell = cells - 1; cell > 2; number /= cell--) std::swap(tiles[cell], tiles[1 + number % cell]);
    const Board board = Board::unchecked(goal.shape(), tiles);
    const Board other = board.swapped(1, 2).swapped(0, blank);
    return can_reach(other, goal) ? other : board.swapped(0, blank);
}

void sample_evenly(const Board& goal, const Selection& selection,
                   const std::function<void(const Board&)>& visit) {
    std::uint64_t size = 1;
    for (int factor = 3; factor <= goal.shape().cells(); ++factor) size *= factor;
    require_enough(*selection.count, size);
    const Shuffle shuffle(size, seed_of(selection));
    for (std::uint64_t i = 0; i < *selection.count; ++i) {
        const Board board = solvable_board(goal, shuffle[i]);
        visit(selection.unsolvable ? with_other_parity(board) : board);
    }
}

/// Walks as many moves as are still missing, which cannot overshoot, and measures again.
std::optional<Board> walk(const Tablebase& tables, const Board& goal, int depth, Random& random) {
    constexpr int most_rounds = 1000;
    Board board = goal;
    std::optional<Move> back;
    for (int round = 0, distance = 0; round < most_rounds; ++round) {
        if (distance == depth) return board;
        for (int steps = depth - distance; steps > 0;) {
            const Move move = all_moves[random() % all_moves.size()];
            const auto next = move == back ? std::nullopt : board.moved(move);
            if (!next) continue;
            board = *next;
            back = opposite(move);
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
    std::set<Tiles> seen;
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
            const bool fresh = end && seen.insert(end->by_cell()).second;
            if (fresh) visit(*end);
            in_vain = fresh ? 0 : in_vain + (end ? 1 : 100);
            if (in_vain < 1000 + 100 * seen.size()) continue;
            throw Error(formatted("cannot draw {}: random walks found only {} of that kind",
                                  counted(count, "puzzle"), seen.size()));
        }
    }
}

}  // namespace

void sample_large(const Tablebase& tables, const Board& goal, const Selection& selection,
                  const std::function<void(const Board&)>& visit) {
    const std::string shape = to_string(goal.shape());
    if (!selection.count) throw Error(formatted("there are too many {} boards to draw them all", shape));
    if (selection.least_depth == 0 && selection.most_depth == Selection().most_depth) {
        return sample_evenly(goal, selection, visit);
    }
    if (selection.most_depth > deepest_walk) {
        throw Error(formatted("{} boards are drawn at depths of up to {}", shape, deepest_walk));
    }
    sample_walks(tables, goal, selection, visit);
}

}  // namespace tilebase::detail
