#include "core/notation.hpp"

#include <algorithm>
#include <span>

#include "core/gaps.hpp"
#include "platform/text.hpp"

namespace tilebase::detail {
namespace {

std::string explain_tiles(const Tiles& tiles, Shape shape) {
    const int count = shape.cells();
    const auto values = std::span(tiles).first(count);
    const int highest = *std::ranges::max_element(values);
    if (highest == count && std::ranges::count(values, 0) == 0) {
        return formatted("there is no blank, and tile {} is out of range", count);
    }
    if (highest >= count) {
        return formatted("tile {} is out of range: a {} board has 1 to {}", highest, to_string(shape),
                         count - 1);
    }
    const int repeated =
        *std::ranges::find_if(values, [&](Tile t) { return std::ranges::count(values, t) > 1; });
    return repeated == 0 ? "there is more than one blank" : formatted("tile {} is repeated", repeated);
}

}  // namespace

Tiles renumbered(const Cells& cells, std::string_view blank) {
    Tiles tiles = cells.values;
    if (blank == "-1" && cells.symbol_at >= 0) {
        for (int cell = 0; cell < cells.count; ++cell) tiles[cell] += cell == cells.symbol_at ? 0 : 1;
        return is_legal(tiles, cells.count) ? tiles : cells.values;
    }
    const auto number = parse_decimal<Tile>(blank);
    if (!number) return tiles;
    const bool from_zero = *number == cells.count - 1 && cells.symbol_at < 0 && is_legal(tiles, cells.count);
    for (Tile& tile : std::span(tiles).first(cells.count)) {
        tile = tile == *number ? 0 : static_cast<Tile>(tile + (from_zero ? 1 : 0));
    }
    return tiles;
}

std::string explain(const Cells& cells, const Spelling& spelling) {
    if (std::string_view rest = cells.stray; !rest.empty()) {
        return in_quotes(take_word(rest)) + " is neither a tile nor a packed board";
    }
    if (cells.count == 0) return "there is no board";
    if (cells.ragged) return "the rows differ in length";
    const auto shape = shape_of(cells, spelling);
    if (!shape) {
        return formatted("found {}, but a {} board needs {}", counted(cells.count, "cell"),
                         to_string(spelling.expected()), spelling.expected().cells());
    }
    if (!shape->supported()) return shape_limit(*shape);
    if (spelling.shape && *shape != *spelling.shape) {
        return formatted("the board is {}, but {} was asked for", to_string(*shape),
                         to_string(*spelling.shape));
    }
    return explain_tiles(tiles_of(cells, spelling), *shape);
}

Board parse_board(std::string_view text, const Spelling& spelling) {
    const Cells cells = read_board(text, spelling);
    if (const auto board = legal_board(cells, spelling)) return *board;
    throw BoardError(explain(cells, spelling));
}

}  // namespace tilebase::detail
