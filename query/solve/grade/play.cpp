#include "query/solve/grade/play.hpp"

#include "platform/text.hpp"

namespace tilebase {
namespace detail {
namespace {

template <class AnyTiles>
std::int64_t play_on(AnyTiles& tiles, Shape shape, int blank, std::u16string_view steps, MoveStyle style) {
    // By a move's last five bits: branches on moves would be mispredicted.
    std::array<std::int8_t, 32> down{};
    std::array<std::int8_t, 32> right{};
    down['D' & 31] = right['R' & 31] = 1;
    down['U' & 31] = right['L' & 31] = -1;
    int row = blank / shape.columns;
    int column = blank % shape.columns;
    const auto allows = [&](unsigned move) {
        return static_cast<unsigned>(row + down[move & 31]) < static_cast<unsigned>(shape.rows) &&
               static_cast<unsigned>(column + right[move & 31]) < static_cast<unsigned>(shape.columns);
    };
    const auto cell_after = [&](unsigned move) {
        return blank + down[move & 31] * shape.columns + right[move & 31];
    };

    std::int64_t played = 0;
    for (unsigned step : steps) {
        if (style == MoveStyle::Number) {
            const auto move = std::ranges::find_if(all_moves, [&](Move each) {
                return allows(static_cast<unsigned>(each)) &&
                       tiles[cell_after(static_cast<unsigned>(each))] == step;
            });
            if (move == all_moves.end()) break;
            step = static_cast<unsigned>(*move);
        }
        if (!allows(step)) break;
        const int cell = cell_after(step);
        tiles[std::exchange(blank, cell)] = std::exchange(tiles[cell], 0);
        row += down[step & 31];
        column += right[step & 31];
        ++played;
    }
    return played;
}

}  // namespace

std::int64_t play_steps(Board& board, std::u16string_view steps, MoveStyle style) {
    Tiles tiles = board.by_cell();
    const std::int64_t played = play_on(tiles, board.shape(), board.blank(), steps, style);
    board = Board::unchecked(board.shape(), tiles);
    return played;
}

std::int64_t play_steps(LargeBoard& board, std::u16string_view steps, MoveStyle style) {
    std::vector<LargeTile> tiles = board.by_cell();
    const std::int64_t played = play_on(tiles, board.shape(), board.blank(), steps, style);
    board = LargeBoard::unchecked(board.shape(), std::move(tiles));
    return played;
}

}  // namespace detail

LargeBoard play(const LargeBoard& board, std::string_view moves, MoveStyle style) {
    using namespace detail;
    const Answer answer = read_answer(moves, style, max_large_side);
    if (answer.kind != Answer::Kind::Moves) throw Error(in_quotes(moves) + " is no list of moves");
    LargeBoard reached = board;
    const std::int64_t played = play_steps(reached, answer.steps, style);
    if (played < answer.length) throw BoardError(formatted("move {} is illegal", played + 1));
    return reached;
}

}  // namespace tilebase
