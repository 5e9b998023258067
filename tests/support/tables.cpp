#include "tests/support/tables.hpp"

#include <algorithm>

#include "generator/compress.hpp"
#include "platform/file.hpp"

namespace tilebase::detail {

Board to_board(const naive::Tiles& tiles, Shape shape) {
    Tiles by_cell{};
    std::ranges::copy(tiles, by_cell.begin());
    return Board::unchecked(shape, by_cell);
}

naive::Tiles to_tiles(const Board& board) {
    return {board.by_cell().begin(), board.by_cell().begin() + board.shape().cells()};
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

std::unique_ptr<Table> table_in(std::string_view bytes) {
    return std::make_unique<Table>(TableBytes::in_memory("t", bytes));
}

std::string read_file(const std::string& path) {
    const File file(path);
    std::string bytes(file.size().value_or(0), '\0');
    bytes.resize(file.read_at(0, bytes));
    return bytes;
}

}  // namespace tilebase::detail
