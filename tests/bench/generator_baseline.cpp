// A baseline for the generator: one thread searches the 3x4 over a byte table, ranking and unranking
// each state with the product's own functions. It writes the table to standard output.
#include <cstdio>
#include <vector>

#include "core/board.hpp"
#include "core/rank.hpp"

int main() {
    using namespace tilebase;
    using namespace tilebase::detail;
    constexpr char unseen = 127;
    const Board goal = goal_board(GoalName::Last, {3, 4});
    const Ranking ranking(goal);
    std::vector<char> table(state_count(goal.shape()), unseen);
    table[ranking.rank(goal).value_or(0)] = 0;
    bool grew = true;
    for (char depth = 0; grew; ++depth) {
        grew = false;
        for (Rank rank = 0; rank < table.size(); ++rank) {
            if (table[rank] != depth) continue;
            const Board board = ranking.unrank(rank);
            for (const Move move : all_moves) {
                const auto next = board.moved(move);
                if (!next) continue;
                char& distance = table[ranking.rank(*next).value_or(0)];
                if (distance != unseen) continue;
                distance = static_cast<char>(depth + 1);
                grew = true;
            }
        }
    }
    return std::fwrite(table.data(), 1, table.size(), stdout) == table.size() ? 0 : 1;
}
