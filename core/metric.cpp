#include "core/metric.hpp"

#include "core/text.hpp"

namespace tilebase {

using namespace detail;

Metric metric_named(std::string_view name) {
    const auto found = std::ranges::find(metric_names, lowercase(name));
    if (found == metric_names.end()) {
        throw Error(formatted("a metric is single or multi, not {}", in_quotes(name)));
    }
    return static_cast<Metric>(found - metric_names.begin());
}

std::vector<Push> pushes_of(const std::vector<Move>& steps, Metric metric) {
    std::vector<Push> pushes;
    for (const Move move : steps) {
        if (metric == Metric::Multi && !pushes.empty() && pushes.back().move == move) {
            ++pushes.back().count;
        } else {
            pushes.push_back({move});
        }
    }
    return pushes;
}

std::string write_moves(const Board& board, const std::vector<Move>& moves, MoveStyle style, Metric metric) {
    return write_moves(LargeBoard(board), moves, style, metric);
}

std::string write_moves(const LargeBoard& board, const std::vector<Move>& moves, MoveStyle style,
                        Metric metric) {
    std::string text;
    std::vector<LargeTile> tiles = board.by_cell();
    int blank = board.blank();
    for (const auto [move, count] : pushes_of(moves, metric)) {
        if (style != MoveStyle::Number) {
            text += static_cast<char>(style == MoveStyle::OfTile ? opposite(move) : move);
            if (count > 1) text += std::to_string(count);
            continue;
        }
        LargeTile farthest = 0;
        for (int step = 0; step < count; ++step) {
            const int to = neighbour(board.shape(), blank, move).value_or(blank);
            farthest = tiles[std::exchange(blank, to)] = std::exchange(tiles[to], 0);
        }
        (text += text.empty() ? "" : " ") += std::to_string(farthest);
    }
    return text;
}

std::string write_solution(const LargeBoard& board, const std::vector<Move>& moves, MoveStyle style,
                           Metric metric, bool reverse) {
    return reverse ? write_moves(play(board, moves), reversed(moves), style, metric)
                   : write_moves(board, moves, style, metric);
}

int detail::count_moves(std::span<const Move> steps, Metric metric) {
    auto moves = static_cast<int>(steps.size());
    for (std::size_t i = 1; metric == Metric::Multi && i < steps.size(); ++i) {
        moves -= steps[i] == steps[i - 1] ? 1 : 0;
    }
    return moves;
}

}  // namespace tilebase
