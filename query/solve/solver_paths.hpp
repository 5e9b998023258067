// What follows from first paths, for a Solver or a LargeSolver.
#pragma once

#include "core/board.hpp"

namespace tilebase::detail {

/// The moves that bring the goal closer, in alphabetical order. None if it is reached or out of reach.
template <class AnySolver, class AnyBoard>
std::vector<Move> best_moves(AnySolver& solver, const AnyBoard& board) {
    const auto path = solver.first_path(board);
    if (!path || path->empty()) return {};
    std::vector<Move> moves{path->front()};
    for (const Move move : all_moves) {
        const auto next = move > path->front() ? board.moved(move) : std::nullopt;
        if (next && solver.needs_only(*next, static_cast<int>(path->size()) - 1)) moves.push_back(move);
    }
    return moves;
}

/// The optimal path that follows `path` in alphabetical order, or nothing after the last.
template <class AnySolver, class AnyBoard>
std::optional<Path> next_path(AnySolver& solver, const AnyBoard& board, Path path) {
    AnyBoard now = board;
    for (const Move move : path) now = *now.moved(move);
    // Takes back one move at a time, until a later move leads as close.
    for (int left = 0; !path.empty(); ++left) {
        const Move taken = path.back();
        path.pop_back();
        now = *now.moved(opposite(taken));
        for (const Move move : all_moves) {
            if (move <= taken || (!path.empty() && move == opposite(path.back()))) continue;
            const auto next = now.moved(move);
            const auto rest = next ? solver.first_path_of(*next, left) : std::nullopt;
            if (!rest) continue;
            path.push_back(move);
            path.insert(path.end(), rest->begin(), rest->end());
            return path;
        }
    }
    return std::nullopt;
}

}  // namespace tilebase::detail
