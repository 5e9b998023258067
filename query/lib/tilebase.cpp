// The public interface, as a thin layer over the private types.
#include "tilebase/tilebase.hpp"

#include <algorithm>

#include "core/goal.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "query/lib/catalog.hpp"
#include "query/lib/paths.hpp"

namespace tilebase {

using detail::BoardAccess;

struct detail::BoardAccess {
    static tilebase::Board wrap(const detail::Board& inner) {
        tilebase::Board board;
        board.rows_ = inner.shape.rows;
        board.columns_ = inner.shape.cols;
        std::ranges::copy(inner.tiles, board.tiles_.begin());
        return board;
    }
    static detail::Board unwrap(const tilebase::Board& board) {
        detail::Board inner{{board.rows_, board.columns_}};
        std::copy_n(board.tiles_.begin(), inner.tiles.size(), inner.tiles.begin());
        return inner;
    }
};

namespace {

detail::Shape checked_shape(int rows, int columns) {
    const detail::Shape shape{rows, columns};
    if (!shape.supported()) throw BoardError(detail::shape_limit(shape));
    return shape;
}

Board named_goal(detail::GoalName name, int rows, int columns) {
    return BoardAccess::wrap(detail::goal_board(name, checked_shape(rows, columns)));
}

detail::Lookup lookup_for(const detail::Catalog& catalog, const Board& board,
                          const std::optional<Board>& goal) {
    const detail::Shape shape = BoardAccess::unwrap(board).shape;
    const detail::Board target = goal ? BoardAccess::unwrap(*goal) : catalog.default_goal(shape);
    if (target.shape != shape) {
        throw BoardError(
            detail::concat("the board is ", to_string(shape), ", but its goal is ", to_string(target.shape)));
    }
    return catalog.lookup(target);
}

std::vector<Move> wrap(const std::vector<detail::Move>& inner) {
    std::vector<Move> moves(inner.size());
    std::ranges::transform(inner, moves.begin(), [](detail::Move move) { return static_cast<Move>(move); });
    return moves;
}

}  // namespace

Board::Board(int rows, int columns, const std::vector<int>& tiles) {
    detail::Board inner{checked_shape(rows, columns)};
    const int cells = inner.shape.cells();
    const bool in_range = std::ranges::all_of(tiles, [&](int tile) { return tile >= 0 && tile < cells; });
    if (std::ssize(tiles) == cells && in_range) std::ranges::copy(tiles, inner.tiles.begin());
    if (!inner.legal()) {
        throw BoardError(detail::concat("a ", detail::to_string(inner.shape), " board holds each of 0 to ",
                                        cells - 1, " once"));
    }
    *this = BoardAccess::wrap(inner);
}

Board Board::parse(std::string_view text) { return BoardAccess::wrap(detail::parse_board(text)); }

Board Board::parse(std::string_view text, int rows, int columns) {
    return BoardAccess::wrap(detail::parse_board(text, {.shape = checked_shape(rows, columns)}));
}

Board Board::blank_last(int rows, int columns) { return named_goal(detail::GoalName::Last, rows, columns); }
Board Board::blank_first(int rows, int columns) { return named_goal(detail::GoalName::First, rows, columns); }
Board Board::snail(int rows, int columns) { return named_goal(detail::GoalName::Snail, rows, columns); }

std::vector<int> Board::tiles() const {
    return {tiles_.begin(), tiles_.begin() + std::ptrdiff_t{rows_} * columns_};
}

std::optional<Board> Board::moved(Move move) const {
    const auto next = detail::moved(BoardAccess::unwrap(*this), static_cast<detail::Move>(move));
    return next ? std::optional(BoardAccess::wrap(*next)) : std::nullopt;
}

std::string Board::to_string() const { return detail::to_string(BoardAccess::unwrap(*this)); }

Tablebase::Tablebase() : catalog_(std::make_shared<detail::Catalog>()) {}

Tablebase::Tablebase(const std::filesystem::path& file)
    : catalog_(std::make_shared<detail::Catalog>(file.native())) {}

std::optional<int> Tablebase::distance(const Board& board, const std::optional<Board>& goal) const {
    const detail::Distance distance = lookup_for(*catalog_, board, goal).distance(BoardAccess::unwrap(board));
    return distance == detail::Distance::Unsolvable ? std::nullopt : std::optional(to_int(distance));
}

std::optional<std::vector<Move>> Tablebase::solve(const Board& board,
                                                  const std::optional<Board>& goal) const {
    const detail::Lookup lookup = lookup_for(*catalog_, board, goal);
    const detail::Board start = BoardAccess::unwrap(board);
    return lookup.rank(start) ? std::optional(wrap(first_path(lookup, start))) : std::nullopt;
}

std::vector<Move> Tablebase::best_moves(const Board& board, const std::optional<Board>& goal) const {
    return wrap(detail::best_moves(lookup_for(*catalog_, board, goal), BoardAccess::unwrap(board)));
}

}  // namespace tilebase
