#include "core/large_board.hpp"

#include <numeric>
#include <tuple>

#include "core/text.hpp"

namespace tilebase {

using namespace detail;

namespace {

Shape within_limits_or_fail(int rows, int columns) {
    if (!within_limits({rows, columns})) throw BoardError(large_shape_limit({rows, columns}));
    return {rows, columns};
}

}  // namespace

LargeBoard::LargeBoard(const Board& board)
    : shape_(board.shape()), tiles_(board.by_cell().begin(), board.by_cell().begin() + shape_.cells()) {}

LargeBoard LargeBoard::of(int rows, int columns, const std::vector<int>& tiles) {
    const Shape shape = within_limits_or_fail(rows, columns);
    std::vector<LargeTile> own(tiles.begin(), tiles.end());
    if (std::ssize(own) != shape.cells() || !std::ranges::equal(own, tiles) || !is_legal(own)) {
        throw BoardError(
            formatted("a {} board holds each of 0 to {} once", detail::to_string(shape), shape.cells() - 1));
    }
    return {shape, std::move(own)};
}

LargeBoard LargeBoard::blank_first(int rows, int columns) {
    const Shape shape = within_limits_or_fail(rows, columns);
    std::vector<LargeTile> tiles(shape.cells());
    std::iota(tiles.begin(), tiles.end(), 0);
    return {shape, std::move(tiles)};
}

LargeBoard LargeBoard::blank_last(int rows, int columns) {
    LargeBoard board = blank_first(rows, columns);
    std::ranges::rotate(board.tiles_, board.tiles_.begin() + 1);
    return board;
}

/// Clockwise from the top left corner, inward. The cell left over is the blank.
LargeBoard LargeBoard::snail(int rows, int columns) {
    constexpr std::array clockwise{Move::Right, Move::Down, Move::Left, Move::Up};
    const Shape shape = within_limits_or_fail(rows, columns);
    std::vector<LargeTile> tiles(shape.cells());
    int cell = 0;
    std::size_t turns = 0;
    for (LargeTile tile = 1; tile < shape.cells();) {
        const auto next = neighbour(shape, cell, clockwise[turns % clockwise.size()]);
        if (next && tiles[*next] == 0) {
            tiles[cell] = tile++;
            cell = *next;
        } else {
            ++turns;
        }
    }
    return {shape, std::move(tiles)};
}

int LargeBoard::blank() const noexcept {
    return static_cast<int>(std::ranges::find(tiles_, 0) - tiles_.begin());
}

std::optional<Board> LargeBoard::small() const {
    if (tiles_.size() > max_cells) return std::nullopt;
    Tiles tiles{};
    std::ranges::transform(tiles_, tiles.begin(), [](LargeTile tile) { return static_cast<Tile>(tile); });
    return Board::unchecked(shape_, tiles);
}

std::optional<LargeBoard> LargeBoard::moved(Move move) const {
    const int from = blank();
    const auto to = neighbour(shape_, from, move);
    return to ? std::optional(swapped(from, *to)) : std::nullopt;
}

LargeBoard LargeBoard::swapped(int a, int b) const {
    LargeBoard board = *this;
    std::swap(board.tiles_[a], board.tiles_[b]);
    return board;
}

std::string LargeBoard::to_string() const { return detail::to_string(shape_, tiles_); }

bool solvable(const LargeBoard& board, const LargeBoard& goal) {
    require_same_shape(board, goal);
    std::vector<LargeTile> homes = homes_of(board, goal);
    int swaps = 0;
    for (std::size_t cell = 0; cell < homes.size(); ++cell) {
        for (; homes[cell] != cell; ++swaps) std::swap(homes[cell], homes[homes[cell]]);
    }
    return swaps % 2 == steps_between(board.shape(), board.blank(), goal.blank()) % 2;
}

LargeBoard play(const LargeBoard& board, const std::vector<Move>& moves) {
    std::vector<LargeTile> tiles = board.by_cell();
    int blank = board.blank();
    for (const Move& move : moves) {
        const auto to = neighbour(board.shape(), blank, move);
        if (!to) {
            throw BoardError(
                formatted("move {} is illegal: the blank would leave the board", &move - moves.data() + 1));
        }
        std::swap(tiles[std::exchange(blank, *to)], tiles[*to]);
    }
    return LargeBoard::unchecked(board.shape(), std::move(tiles));
}

std::vector<Move> reversed(std::vector<Move> moves) {
    std::ranges::reverse(moves);
    std::ranges::transform(moves, moves.begin(), opposite);
    return moves;
}

std::optional<std::string> why_unsolvable(const LargeBoard& board, const LargeBoard& goal) {
    if (solvable(board, goal)) return std::nullopt;
    const int steps = steps_between(board.shape(), board.blank(), goal.blank());
    return formatted(
        "Each move is one swap and one step of the blank. The blank is {} from its place, so it would take "
        "an {} number of moves, but only an {} number of swaps turns this board into the goal.",
        counted(steps, "step"), steps % 2 == 0 ? "even" : "odd", steps % 2 == 0 ? "odd" : "even");
}

std::pair<int, int> mending_swap(const LargeBoard& board, const LargeBoard& goal) {
    require_same_shape(board, goal);
    const std::vector<LargeTile> homes = homes_of(board, goal);
    const auto gain = [&](int from, int to) {
        return steps_between(board.shape(), from, homes[from]) -
               steps_between(board.shape(), to, homes[from]);
    };
    std::tuple best(std::numeric_limits<int>::min(), 0, 0);
    for (int b = 0; b < board.shape().cells(); ++b) {
        for (int a = 0; a < b; ++a) {
            if (board[a] != 0 && board[b] != 0) {
                best = std::max(best, std::tuple(gain(a, b) + gain(b, a), a, b));
            }
        }
    }
    return {std::get<1>(best), std::get<2>(best)};
}

namespace detail {

std::string large_shape_limit(Shape shape) {
    return formatted("a {} board is outside the limits: 2 to {} rows, and as many columns", to_string(shape),
                     max_large_side);
}

std::string to_string(Shape shape, std::span<const LargeTile> tiles) {
    std::string text;
    for (int cell = 0; cell < shape.cells(); ++cell) {
        if (cell > 0) text += cell % shape.columns == 0 ? '/' : ' ';
        text += std::to_string(tiles[cell]);
    }
    return text;
}

bool is_legal(std::span<const LargeTile> tiles) {
    std::vector<bool> seen(tiles.size());
    for (const LargeTile tile : tiles) {
        if (tile >= seen.size() || seen[tile]) return false;
        seen[tile] = true;
    }
    return true;
}

std::vector<LargeTile> homes_of(const LargeBoard& board, const LargeBoard& goal) {
    std::vector<LargeTile> by_tile(goal.by_cell().size());
    for (LargeTile cell = 0; const LargeTile tile : goal.by_cell()) by_tile[tile] = cell++;
    std::vector<LargeTile> homes = board.by_cell();
    for (LargeTile& tile : homes) tile = by_tile[tile];
    return homes;
}

}  // namespace detail
}  // namespace tilebase
