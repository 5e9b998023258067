#include "query/solve/grade/play.hpp"

#include "platform/text.hpp"

namespace tilebase {
namespace detail {
namespace {

template <class AnyTiles>
std::int64_t play_on(AnyTiles& tiles, Shape shape, int blank, std::span<const Slide> steps) {
    // In the order of `all_moves`. Branches on moves would be mispredicted.
    constexpr std::array down{1, 0, 0, -1};
    constexpr std::array right{0, -1, 1, 0};
    int row = blank / shape.columns;
    int column = blank % shape.columns;
    const auto cell_after = [&](int way) { return blank + down[way] * shape.columns + right[way]; };
    const auto allows = [&](int way, int tile) {
        return static_cast<unsigned>(row + down[way]) < static_cast<unsigned>(shape.rows) &&
               static_cast<unsigned>(column + right[way]) < static_cast<unsigned>(shape.columns) &&
               (tile == 0 || tiles[cell_after(way)] == tile);
    };

    std::int64_t played = 0;
    for (const Slide step : steps) {
        int way = step.way();
        if (way == Slide::any_way) {
            for (way = 0; way < 3 && !allows(way, step.tile());) ++way;
        }
        if (!allows(way, step.tile())) break;
        const int cell = cell_after(way);
        tiles[std::exchange(blank, cell)] = std::exchange(tiles[cell], 0);
        row += down[way];
        column += right[way];
        ++played;
    }
    return played;
}

}  // namespace

std::int64_t play_steps(Board& board, std::span<const Slide> steps) {
    Tiles tiles = board.by_cell();
    const std::int64_t played = play_on(tiles, board.shape(), board.blank(), steps);
    board = Board::unchecked(board.shape(), tiles);
    return played;
}

std::int64_t play_steps(LargeBoard& board, std::span<const Slide> steps) {
    std::vector<LargeTile> tiles = board.by_cell();
    const std::int64_t played = play_on(tiles, board.shape(), board.blank(), steps);
    board = LargeBoard::unchecked(board.shape(), std::move(tiles));
    return played;
}

}  // namespace detail

LargeBoard play(const LargeBoard& board, std::string_view moves, MoveStyle style) {
    using namespace detail;
    const Answer answer = read_answer(moves, {style, max_large_side});
    if (answer.kind != Answer::Kind::Moves) throw Error(in_quotes(moves) + " is no list of moves");
    LargeBoard reached = board;
    const std::int64_t played = play_steps(reached, answer.steps);
    if (played < answer.length) throw BoardError(formatted("move {} is illegal", played + 1));
    return reached;
}

}  // namespace tilebase
