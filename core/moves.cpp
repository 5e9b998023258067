#include "core/moves.hpp"

#include "core/text.hpp"

namespace tilebase {

using namespace detail;

MoveStyle move_style(std::string_view name) {
    if (const auto style = named<MoveStyle>(name, move_style_names)) return *style;
    throw Error(formatted("moves are written as blank, tile or number, not {}", in_quotes(name)));
}

Metric metric_named(std::string_view name) {
    if (const auto metric = named<Metric>(name, metric_names)) return *metric;
    throw Error(formatted("a metric is single or multi, not {}", in_quotes(name)));
}

Board play(const Board& board, const std::vector<Move>& moves) {
    WideTiles tiles = wide_tiles(board);
    int blank = board.blank();
    for (const Move& move : moves) {
        const auto to = neighbour(board.shape(), blank, move);
        if (!to) {
            throw BoardError(
                formatted("move {} is illegal: the blank would leave the board", &move - moves.data() + 1));
        }
        std::swap(tiles[std::exchange(blank, *to)], tiles[*to]);
    }
    return Board::unchecked(board.shape(), tiles);
}

std::vector<Move> reversed(std::vector<Move> moves) {
    std::ranges::reverse(moves);
    std::ranges::transform(moves, moves.begin(), opposite);
    return moves;
}

std::vector<Push> pushes_of(const std::vector<Move>& steps, Metric metric) {
    std::vector<Push> pushes;
    pushes.reserve(steps.size());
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
    if (style == MoveStyle::OfTile) {
        Path of_tiles = moves;
        std::ranges::transform(moves, of_tiles.begin(), opposite);
        return write_moves(board, of_tiles, MoveStyle::OfBlank, metric);
    }
    if (style == MoveStyle::OfBlank && metric == Metric::Single) {
        return {reinterpret_cast<const char*>(moves.data()), moves.size()};
    }
    std::string text;
    WideTiles tiles = wide_tiles(board);
    int blank = board.blank();
    for (const auto [move, count] : pushes_of(moves, metric)) {
        if (style == MoveStyle::OfBlank) {
            (text += static_cast<char>(move)) += count > 1 ? std::to_string(count) : "";
            continue;
        }
        WideTile farthest = 0;
        for (int step = 0; step < count; ++step) {
            const int to = neighbour(board.shape(), blank, move).value_or(blank);
            farthest = tiles[std::exchange(blank, to)] = std::exchange(tiles[to], 0);
        }
        (text += text.empty() ? "" : " ") += std::to_string(farthest);
    }
    return text;
}

std::string write_solution(const Board& board, const std::vector<Move>& moves, MoveStyle style, Metric metric,
                           bool reverse) {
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
