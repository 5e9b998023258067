#include "tests/support/tables.hpp"

#include <algorithm>

#include "generator/compress.hpp"
#include "platform/file.hpp"

namespace tilebase::detail {

Board to_board(const naive::Tiles& tiles, Shape shape) {
    Board board{shape};
    std::ranges::copy(tiles, board.tiles.begin());
    return board;
}

naive::Tiles to_tiles(const Board& board) {
    return {board.tiles.begin(), board.tiles.begin() + board.shape().cells()};
}

Board random_board(Shape shape, std::mt19937& random) {
    naive::Tiles tiles = naive::in_order(shape.cells());
    std::ranges::shuffle(tiles, random);
    return to_board(tiles, shape);
}

std::string table_file(const Distances& distances) {
    std::string bytes;
    for (const std::string& piece : compress(distances, 1)) bytes += piece;
    return bytes;
}

std::string read_file(const std::string& path) {
    const File file(path);
    std::string bytes(file.size().value_or(0), '\0');
    bytes.resize(file.read_at(0, bytes));
    return bytes;
}

}  // namespace tilebase::detail
