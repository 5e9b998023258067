// Moves in either metric.
#pragma once

#include "core/board.hpp"

namespace tilebase::detail {

/// In the order of MoveStyle, and of Metric.
inline constexpr std::array<std::string_view, 3> move_style_names{"blank", "tile", "number"};
inline constexpr std::array<std::string_view, 2> metric_names{"single", "multi"};

constexpr std::string_view to_string(Metric metric) {
    return metric_names.at(static_cast<std::size_t>(metric));
}

/// The most tiles that one move may slide.
constexpr int reach_of(Metric metric) { return metric == Metric::Multi ? max_side : 1; }

constexpr bool is_vertical(Move move) { return move == Move::Down || move == Move::Up; }

/// Could an optimal solution make a move this way right after one that way?
constexpr bool may_follow(Move before, Move move, Metric metric) {
    return metric == Metric::Multi ? is_vertical(before) != is_vertical(move) : move != opposite(before);
}

/// The size of `pushes_of`.
int count_moves(std::span<const Move> steps, Metric metric);

inline void append(Path& path, Push push) { path.insert(path.end(), push.count, push.move); }

/// After a legal move.
inline Board pushed(Board board, Push push) {
    for (int step = 0; step < push.count; ++step) board = *board.moved(push.move);
    return board;
}

/// The first legal move, in the order of solutions, for which `test(push, board after it)` holds.
template <class Test>
std::optional<Push> find_push(const Board& board, Metric metric, const Test& test) {
    for (const Move move : all_moves) {
        std::optional<Board> next = board.moved(move);
        for (Push push{move}; next; ++push.count) {
            if (test(push, *next)) return push;
            next = push.count < reach_of(metric) ? next->moved(move) : std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace tilebase::detail
