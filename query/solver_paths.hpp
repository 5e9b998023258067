// What follows from first paths, for a Solver or a LargeSolver.
#pragma once

#include "core/metric.hpp"

namespace tilebase::detail {

/// The moves that bring the goal closer, in order. None if it is reached or out of reach.
template <class AnySolver, class AnyBoard>
std::vector<Push> best_pushes(AnySolver& solver, const AnyBoard& board) {
    const std::vector<Push> path = pushes_of(solver.first_path(board).value_or(Path()), solver.metric());
    if (path.empty()) return {};
    std::vector<Push> best{path.front()};
    find_push(board, solver.metric(), [&](Push push, const AnyBoard& next) {
        if (push > path.front() && solver.needs_only(next, static_cast<int>(path.size()) - 1)) {
            best.push_back(push);
        }
        return false;
    });
    return best;
}

/// Their directions, each once.
inline std::vector<Move> directions_of(const std::vector<Push>& pushes) {
    std::vector<Move> moves;
    for (const Push push : pushes) {
        if (moves.empty() || moves.back() != push.move) moves.push_back(push.move);
    }
    return moves;
}

/// The optimal path that follows `path` in order, or nothing after the last.
template <class AnySolver, class AnyBoard>
std::optional<Path> next_path(AnySolver& solver, const AnyBoard& board, Path path) {
    std::vector<Push> pushes = pushes_of(path, solver.metric());
    AnyBoard now = board;
    for (const Move move : path) now = *now.moved(move);
    // Takes back one move at a time, until a later move leads as close.
    for (int left = 0; !pushes.empty(); ++left) {
        const Push taken = pushes.back();
        pushes.pop_back();
        path.resize(path.size() - taken.count);
        now = pushed(now, {opposite(taken.move), taken.count});
        std::optional<Path> rest;
        const auto other = find_push(now, solver.metric(), [&](Push push, const AnyBoard& next) {
            if (push <= taken || (!path.empty() && !may_follow(path.back(), push.move, solver.metric()))) {
                return false;
            }
            rest = solver.first_path_of(next, left);
            return rest.has_value();
        });
        if (!other) continue;
        append(path, *other);
        path.insert(path.end(), rest->begin(), rest->end());
        return path;
    }
    return std::nullopt;
}

}  // namespace tilebase::detail
