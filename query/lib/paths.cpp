#include "query/lib/paths.hpp"

#include <charconv>

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

struct Step {
    Move move;
    Board board;
    Rank rank;
};

/// Calls `visit` with each step that leads closer, until it returns false.
template <class Visit>
void for_each_step(const Lookup& lookup, const Board& board, Distance distance, const Visit& visit) {
    if (distance <= Distance::Solved) return;
    bool found = false;
    const int blank = board.blank();
    for (const Move move : all_moves) {
        const auto cell = neighbour(board.shape, blank, move);
        if (!cell) continue;
        const Board next = board.swapped(blank, *cell);
        const auto rank = lookup.rank(next);
        if (!rank || to_int(lookup.table().at(*rank)) != to_int(distance) - 1) continue;
        if (distance == Distance{1} && next != lookup.goal()) continue;
        found = true;
        if (!visit(Step{move, next, *rank})) break;
    }
    if (!found) fail_on_the_way(lookup, board);
}

Step first_step(const Lookup& lookup, const Board& board, Distance distance) {
    Step first{};
    for_each_step(lookup, board, distance, [&](const Step& step) {
        first = step;
        return false;
    });
    return first;
}

void extend(const Lookup& lookup, const Board& board, Distance distance, Path& path,
            const std::function<void(const Path&)>& visit) {
    if (distance == Distance::Solved) visit(path);
    for_each_step(lookup, board, distance, [&](const Step& step) {
        path.push_back(step.move);
        extend(lookup, step.board, lookup.table().at(step.rank), path, visit);
        path.pop_back();
        return true;
    });
}

}  // namespace

void fail_on_the_way(const Lookup& lookup, const Board& board) {
    lookup.table().fail(concat("the distance of ", to_string(board), " is wrong"));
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
        now = moved(now, move).value_or(now);
        out = std::to_chars(out, out + 2, now.tiles[blank]).ptr;
        *out++ = ' ';
    }
    return path.empty() ? out : out - 1;
}

std::vector<Move> best_moves(const Lookup& lookup, const Board& board) {
    std::vector<Move> moves;
    for_each_step(lookup, board, lookup.distance(board), [&](const Step& step) {
        moves.push_back(step.move);
        return true;
    });
    return moves;
}

Path first_path(const Lookup& lookup, const Board& board) {
    Path path;
    Board now = board;
    for (int left = to_int(lookup.distance(board)); left > 0; --left) {
        const Step step = first_step(lookup, now, static_cast<Distance>(left));
        path.push_back(step.move);
        now = step.board;
    }
    return path;
}

void for_each_path(const Lookup& lookup, const Board& board, const std::function<void(const Path&)>& visit) {
    Path path;
    extend(lookup, board, lookup.distance(board), path, visit);
}

}  // namespace tilebase::detail
