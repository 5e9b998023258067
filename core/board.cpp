#include "core/board.hpp"

#include <cstring>
#include <numeric>
#include <tuple>

#include "core/os/processor.hpp"
#include "core/text.hpp"

namespace tilebase {

using namespace detail;

Board::Board(int rows, int columns, const std::vector<int>& tiles) {
    const Shape shape = supported_or_fail({rows, columns});
    WideTiles own(tiles.begin(), tiles.end());
    if (std::ssize(own) != shape.cells() || !std::ranges::equal(own, tiles) || !is_legal(own)) {
        throw BoardError(
            formatted("a {} board holds each of 0 to {} once", detail::to_string(shape), shape.cells() - 1));
    }
    *this = unchecked(shape, own);
}

Board Board::unchecked(Shape shape, const WideTiles& tiles) {
    Board board(shape, {});
    if (shape.is_compact()) {
        std::ranges::transform(tiles, board.compact_.begin(),
                               [](WideTile tile) { return static_cast<Tile>(tile); });
    } else {
        board.wide_ = std::make_unique<WideTile[]>(tiles.size());
        std::ranges::copy(tiles, board.wide_.get());
    }
    return board;
}

std::unique_ptr<WideTile[]> Board::copy_wide() const {
    auto copy = std::make_unique_for_overwrite<WideTile[]>(shape().cells());
    std::copy_n(wide_.get(), shape().cells(), copy.get());
    return copy;
}

int Board::wide_blank() const noexcept {
    return static_cast<int>(std::find(wide_.get(), wide_.get() + shape().cells(), 0) - wide_.get());
}

bool Board::has_wide_tiles_of(const Board& other) const noexcept {
    return std::equal(wide_.get(), wide_.get() + shape().cells(), other.wide_.get());
}

Board Board::blank_last(int rows, int columns) {
    return goal_board(GoalName::Last, supported_or_fail({rows, columns}));
}
Board Board::blank_first(int rows, int columns) { return in_order(supported_or_fail({rows, columns}), 0); }

/// Clockwise from the top left corner, inward. The cell left over is the blank.
Board Board::snail(int rows, int columns) {
    constexpr std::array clockwise{Move::Right, Move::Down, Move::Left, Move::Up};
    const Shape shape = supported_or_fail({rows, columns});
    WideTiles tiles(shape.cells());
    int cell = 0;
    std::size_t turns = 0;
    for (WideTile tile = 1; tile < shape.cells();) {
        const auto next = neighbour(shape, cell, clockwise[turns % clockwise.size()]);
        if (next && tiles[*next] == 0) {
            tiles[cell] = tile++;
            cell = *next;
        } else {
            ++turns;
        }
    }
    return unchecked(shape, tiles);
}

std::vector<int> Board::tiles() const {
    const WideTiles all = wide_tiles(*this);
    return {all.begin(), all.end()};
}

std::optional<Board> Board::moved(Move move) const {
    const int from = blank();
    const auto to = neighbour(shape(), from, move);
    return to ? std::optional(swapped(from, *to)) : std::nullopt;
}

std::string Board::to_string() const {
    std::string text(board_text_size(shape()), '\0');
    text.resize(write_board(text.data(), *this) - text.data());
    return text;
}

/// Each move swaps two cells and changes the colour of the blank's, so those two parities must agree.
bool solvable(const Board& board, const Board& goal) {
    require_same_shape(board, goal);
    WideTiles homes = homes_of(board, goal);
    int swaps = 0;
    for (std::size_t cell = 0; cell < homes.size(); ++cell) {
        for (; homes[cell] != cell; ++swaps) std::swap(homes[cell], homes[homes[cell]]);
    }
    return swaps % 2 == steps_between(board.shape(), board.blank(), goal.blank()) % 2;
}

std::optional<std::string> why_unsolvable(const Board& board, const Board& goal) {
    if (solvable(board, goal)) return std::nullopt;
    const int steps = steps_between(board.shape(), board.blank(), goal.blank());
    return formatted(
        "Each move is one swap and one step of the blank. The blank is {} from its place, so it would take "
        "an {} number of moves, but only an {} number of swaps turns this board into the goal.",
        counted(steps, "step"), steps % 2 == 0 ? "even" : "odd", steps % 2 == 0 ? "odd" : "even");
}

std::pair<int, int> mending_swap(const Board& board, const Board& goal) {
    require_same_shape(board, goal);
    const WideTiles homes = homes_of(board, goal);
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

std::string to_string(Shape shape) { return formatted("{}x{}", shape.rows, shape.columns); }

std::optional<Shape> parse_shape(std::string_view text) {
    constexpr std::string_view times = "\u00D7";
    const std::size_t cross = std::min(text.find_first_of("xX"), text.find(times));
    if (cross == std::string_view::npos) return std::nullopt;
    const auto rows = parse_decimal<std::int16_t>(trim(text.substr(0, cross)));
    const auto columns =
        parse_decimal<std::int16_t>(trim(text.substr(cross + (is_letter(text[cross]) ? 1 : times.size()))));
    if (!rows || !columns) return std::nullopt;
    return Shape{*rows, *columns};
}

std::string shape_limit(Shape shape) {
    return formatted("a {} board is outside the limits: 2 to {} rows, and as many columns", to_string(shape),
                     max_side);
}

Shape supported_or_fail(Shape shape) {
    if (!shape.supported()) throw BoardError(shape_limit(shape));
    return shape;
}

void require_table(Shape shape, Metric metric) {
    if (can_have_table(shape, metric)) return;
    const bool multi = metric == Metric::Multi;
    throw BoardError(formatted("a {} board has no table: there are none above {} cells{}", to_string(shape),
                               multi ? compact_cells : most_file_cells,
                               multi ? " in the multi-tile metric" : ""));
}

void fail_on_shapes(Shape board, Shape goal) {
    throw BoardError(formatted("the board is {}, but its goal is {}", to_string(board), to_string(goal)));
}

bool is_legal(std::span<const WideTile> tiles) {
    std::vector<bool> seen(tiles.size());
    for (const WideTile tile : tiles) {
        if (tile >= seen.size() || seen[tile]) return false;
        seen[tile] = true;
    }
    return true;
}

WideTiles wide_tiles(const Board& board) {
    WideTiles tiles(board.shape().cells());
    for (int cell = 0; WideTile & tile : tiles) tile = static_cast<WideTile>(board[cell++]);
    return tiles;
}

WideTiles homes_of(const Board& board, const Board& goal) {
    WideTiles homes = wide_tiles(board);
    WideTiles by_tile(homes.size());
    for (int cell = 0; cell < std::ssize(by_tile); ++cell) by_tile[goal[cell]] = static_cast<WideTile>(cell);
    for (WideTile& tile : homes) tile = by_tile[tile];
    return homes;
}

std::vector<std::array<int, 4>> next_cells(Shape shape) {
    std::vector<std::array<int, 4>> next(shape.cells());
    for (int cell = 0; cell < shape.cells(); ++cell) {
        for (int move = 0; move < 4; ++move) {
            next[cell][move] = neighbour(shape, cell, all_moves[move]).value_or(cell);
        }
    }
    return next;
}

Board in_order(Shape shape, int blank) {
    const auto filled = [&](auto tiles) {
        std::iota(tiles.begin(), tiles.begin() + blank, 1);
        std::iota(tiles.begin() + blank + 1, tiles.begin() + shape.cells(), blank + 1);
        return Board::unchecked(shape, tiles);
    };
    return shape.is_compact() ? filled(Tiles{}) : filled(WideTiles(shape.cells()));
}

char* write_board(char* out, const Board& board) {
    const Shape shape = board.shape();
    const auto values = std::bit_cast<Sixteen>(board.by_cell());
    if (!board.is_compact() || bits_of(values > 9) != 0) return write_any_board(out, board);
    const Sixteen digits = values + '0';
    const Sixteen spaces = Sixteen{} + ' ';
    const std::array<Sixteen, 2> text{
        __builtin_shufflevector(digits, spaces, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
        __builtin_shufflevector(digits, spaces, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                31)};
    std::memcpy(out, &text, sizeof text);
    for (int row = 1; row < shape.rows; ++row) out[2 * row * shape.columns - 1] = '/';
    return out + 2 * shape.cells() - 1;
}

char* write_any_board(char* out, const Board& board) {
    const Shape shape = board.shape();
    for (int row = 0, cell = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            out = std::to_chars(out, out + 5, board[cell++]).ptr;
            *out++ = ' ';
        }
        out[-1] = '/';
    }
    return out - 1;
}

std::optional<GoalName> parse_goal_name(std::string_view text) {
    return named<GoalName>(text == "spiral" ? "snail" : text, goal_names);
}

Board goal_board(const GoalSpec& goal, Shape shape) {
    if (const auto* board = std::get_if<Board>(&goal)) return *board;
    const GoalName name = std::get<GoalName>(goal);
    if (name == GoalName::Snail) return Board::snail(shape.rows, shape.columns);
    return in_order(shape, name == GoalName::First ? 0 : shape.cells() - 1);
}

std::vector<std::string_view> reachable_goals(const Board& board) {
    std::vector<std::string_view> names;
    for (const std::string_view name : goal_names) {
        if (solvable(board, goal_board(*parse_goal_name(name), board.shape()))) names.push_back(name);
    }
    return names;
}

}  // namespace detail
}  // namespace tilebase
