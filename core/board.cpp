#include "core/board.hpp"

#include "core/text.hpp"

namespace tilebase::detail {

std::string to_string(Shape shape) { return concat(shape.rows, "x", shape.cols); }

std::optional<Shape> parse_shape(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos) return std::nullopt;
    const auto rows = parse_decimal<std::int16_t>(trim(text.substr(0, cross)));
    const auto cols = parse_decimal<std::int16_t>(trim(text.substr(cross + 1)));
    if (!rows || !cols) return std::nullopt;
    return Shape{*rows, *cols};
}

std::string shape_limit(Shape shape) {
    return concat("a ", to_string(shape),
                  " board is outside the limits: at least 2 rows and 2 columns, at most ", max_cells,
                  " cells");
}

char* write_board(char* out, const Board& board) {
    const Shape shape = board.shape;
    const auto tiles = board.tiles;  // A copy, which the bytes written cannot alias.
    for (int row = 0; row < shape.rows; ++row) {
        for (int col = 0; col < shape.cols; ++col) {
            Tile tile = tiles[row * shape.cols + col];
            if (tile >= 10) {
                *out++ = static_cast<char>('0' + tile / 10);
                tile %= 10;
            }
            *out++ = static_cast<char>('0' + tile);
            *out++ = ' ';
        }
        out[-1] = '/';
    }
    return out - 1;
}

std::string to_string(const Board& board) {
    std::array<char, board_text_size> text{};
    return {text.data(), write_board(text.data(), board)};
}

}  // namespace tilebase::detail
