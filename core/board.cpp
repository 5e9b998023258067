#include "core/board.hpp"

#include <cstring>

#include "core/goal.hpp"
#include "core/large_board.hpp"
#include "core/notation.hpp"
#include "core/sixteen.hpp"
#include "core/text.hpp"

namespace tilebase {

using namespace detail;

namespace {

Shape checked_shape(int rows, int columns) {
    const Shape shape{rows, columns};
    if (!shape.supported()) throw BoardError(shape_limit(shape));
    return shape;
}

}  // namespace

MoveStyle move_style(std::string_view name) {
    const auto found = std::ranges::find(move_style_names, lowercase(name));
    if (found != move_style_names.end()) return static_cast<MoveStyle>(found - move_style_names.begin());
    throw Error(formatted("moves are written as blank, tile or number, not {}", in_quotes(name)));
}

Board::Board(int rows, int columns, const std::vector<int>& tiles) : Board(checked_shape(rows, columns), {}) {
    const int cells = shape().cells();
    const bool in_range = std::ranges::all_of(tiles, [&](int tile) { return tile >= 0 && tile < cells; });
    if (std::ssize(tiles) == cells && in_range) std::ranges::copy(tiles, tiles_.begin());
    if (!is_legal(tiles_, cells)) {
        throw BoardError(
            formatted("a {} board holds each of 0 to {} once", detail::to_string(shape()), cells - 1));
    }
}

Board Board::parse(std::string_view text) { return parse_board(text); }

Board Board::parse(std::string_view text, int rows, int columns) {
    return parse_board(text, {.shape = checked_shape(rows, columns)});
}

Board Board::blank_last(int rows, int columns) {
    return goal_board(GoalName::Last, checked_shape(rows, columns));
}
Board Board::blank_first(int rows, int columns) {
    return goal_board(GoalName::First, checked_shape(rows, columns));
}
Board Board::snail(int rows, int columns) {
    return goal_board(GoalName::Snail, checked_shape(rows, columns));
}

std::vector<int> Board::tiles() const { return {tiles_.begin(), tiles_.begin() + shape().cells()}; }

std::optional<Board> Board::moved(Move move) const {
    const int from = blank();
    const auto to = neighbour(shape(), from, move);
    return to ? std::optional(swapped(from, *to)) : std::nullopt;
}

std::string Board::to_string() const {
    std::array<char, board_text_size> text{};
    return {text.data(), write_board(text.data(), *this)};
}

std::optional<std::string> why_unsolvable(const Board& board, const Board& goal) {
    return why_unsolvable(LargeBoard(board), LargeBoard(goal));
}

std::pair<int, int> mending_swap(const Board& board, const Board& goal) {
    return mending_swap(LargeBoard(board), LargeBoard(goal));
}

std::string write_moves(const Board& board, const std::vector<Move>& moves, MoveStyle style) {
    std::string text(moves.size() * move_text_size, '\0');
    text.resize(write_path(text.data(), board, moves, style) - text.data());
    return text;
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
    return formatted("a {} board is outside the limits: at least 2 rows and 2 columns, at most {} cells",
                     to_string(shape), max_cells);
}

void fail_on_shapes(Shape board, Shape goal) {
    throw BoardError(formatted("the board is {}, but its goal is {}", to_string(board), to_string(goal)));
}

bool can_reach(const Board& board, const Board& goal) {
    const auto parity = [dark = dark_cells(goal.shape())](const Board& of) {
        int swaps = dark >> of.blank();
        for (unsigned cell = 0, seen = 0; cell < unsigned(of.shape().cells()); ++cell) {
            swaps += std::popcount(seen >> of.by_cell()[cell]);
            seen |= tile_bits[of.by_cell()[cell]];
        }
        return swaps % 2;
    };
    return parity(board) == parity(goal);
}

char* write_board(char* out, Shape shape, const Tiles& tiles) {
    const auto values = std::bit_cast<Sixteen>(tiles);
    if (bits_of(values > 9) != 0) return write_any_board(out, shape, tiles);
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

// `tiles` is a copy, which the bytes written cannot alias.
char* write_any_board(char* out, Shape shape, Tiles tiles) {
    for (int row = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            out = std::to_chars(out, out + 2, tiles[row * shape.columns + column]).ptr;
            *out++ = ' ';
        }
        out[-1] = '/';
    }
    return out - 1;
}

char* write_path(char* out, const Board& board, std::span<const Move> path, MoveStyle style) {
    if (style == MoveStyle::OfBlank) {
        return std::copy_n(reinterpret_cast<const char*>(path.data()), path.size(), out);
    }
    if (style == MoveStyle::OfTile) {
        for (const Move move : path) *out++ = static_cast<char>(opposite(move));
        return out;
    }
    Board now = board;
    for (const Move move : path) {
        const int blank = now.blank();
        now = now.moved(move).value_or(now);
        out = std::to_chars(out, out + 2, now[blank]).ptr;
        *out++ = ' ';
    }
    return path.empty() ? out : out - 1;
}

}  // namespace detail
}  // namespace tilebase
