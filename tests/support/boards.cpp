#include "tests/support/boards.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace tilebase::detail {

Tablebase without_files(Metric metric) {
    setenv("TILEBASE_TABLES", "/nonexistent", 1);
    return Tablebase(metric);
}

WithoutVectors::WithoutVectors() {
    if (const char* value = std::getenv("TILEBASE_SIMD")) before_ = value;
    setenv("TILEBASE_SIMD", "off", 1);
}

WithoutVectors::~WithoutVectors() { setenv("TILEBASE_SIMD", before_.c_str(), 1); }

Board to_board(const naive::Tiles& tiles, Shape shape) {
    return {shape.rows, shape.columns, std::vector<int>(tiles.begin(), tiles.end())};
}

naive::Tiles to_tiles(const Board& board) {
    naive::Tiles tiles;
    for (int cell = 0; cell < board.shape().cells(); ++cell) tiles += static_cast<char>(board[cell]);
    return tiles;
}

Board random_board(Shape shape, std::mt19937& random) {
    std::vector<int> tiles(shape.cells());
    std::iota(tiles.begin(), tiles.end(), 0);
    std::ranges::shuffle(tiles, random);
    return {shape.rows, shape.columns, tiles};
}

Board random_goal(Shape shape, int blank, std::mt19937& random) {
    const Board goal = random_board(shape, random);
    return goal.swapped(goal.blank(), blank);
}

Board reachable_from(const Board& goal, std::mt19937& random) {
    Board board = random_board(goal.shape(), random);
    if (solvable(board, goal)) return board;
    return board.blank() < 2 ? board.swapped(2, 3) : board.swapped(0, 1);
}

Board wandered(Board board, int moves, std::mt19937& random) {
    for (int before = -1; moves > 0;) {
        const auto next = board.moved(static_cast<Move>("DLRU"[random() % 4]));
        if (!next || next->blank() == before) continue;
        before = board.blank();
        board = *next;
        --moves;
    }
    return board;
}

std::vector<int> replayed(const Board& board, const std::vector<Move>& moves) {
    std::vector<int> tiles = board.tiles();
    auto blank = static_cast<int>(std::ranges::find(tiles, 0) - tiles.begin());
    for (const Move move : moves) {
        const char letter = static_cast<char>(move);
        const int row = blank / board.columns() + (letter == 'D' ? 1 : 0) - (letter == 'U' ? 1 : 0);
        const int column = blank % board.columns() + (letter == 'R' ? 1 : 0) - (letter == 'L' ? 1 : 0);
        if (row < 0 || row >= board.rows() || column < 0 || column >= board.columns()) return {};
        std::swap(tiles[blank], tiles[row * board.columns() + column]);
        blank = row * board.columns() + column;
    }
    return tiles;
}

std::string letters(const std::vector<Move>& moves) {
    std::string text;
    for (const Move move : moves) text += static_cast<char>(move);
    return text;
}

std::vector<std::string> all_paths(Solutions solutions) {
    std::vector<std::string> paths;
    while (const auto path = solutions.next()) paths.push_back(letters(*path));
    return paths;
}

std::string first_letters(const std::vector<std::string>& solutions) {
    std::string firsts;
    for (const std::string& path : solutions) {
        if (!path.empty() && !firsts.ends_with(path[0])) firsts += path[0];
    }
    return firsts;
}

}  // namespace tilebase::detail
