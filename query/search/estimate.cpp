#include "tilebase/estimate.hpp"

#include "query/search/conflicts.hpp"

namespace tilebase {

void estimate(std::span<const Board> boards, std::span<const Board> goals, std::span<Estimates> out) {
    using namespace detail;
    if (goals.size() != boards.size() || out.size() != boards.size()) {
        throw Error("each board needs a goal, and a place for its estimates");
    }
    std::optional<SearchGrid> grid;
    for (std::size_t i = 0; i < boards.size(); ++i) {
        require_same_shape(boards[i], goals[i]);
        if (i == 0 || goals[i] != goals[i - 1]) grid.emplace(goals[i]);
        const WideTiles homes = homes_of(boards[i], goals[i]);
        out[i] = {.linear_conflict = ConflictEstimate(*grid).start(homes.data())};
        for (int cell = 0; cell < std::ssize(homes); ++cell) {
            const int steps = homes[cell] == grid->home ? 0 : grid->apart(cell, homes[cell]);
            out[i].misplaced += steps > 0 ? 1 : 0;
            out[i].manhattan += steps;
        }
    }
}

Estimates estimate(const Board& board, const Board& goal) {
    Estimates found;
    estimate({&board, 1}, {&goal, 1}, {&found, 1});
    return found;
}

}  // namespace tilebase
