#include "core/notation.hpp"

#include <algorithm>
#include <span>

#include "core/gaps.hpp"
#include "core/text.hpp"

namespace tilebase::detail {

std::string explain_tiles(std::span<const WideTile> values, Shape shape) {
    const int count = shape.cells();
    const int highest = *std::ranges::max_element(values);
    if (highest == count && std::ranges::count(values, 0) == 0) {
        return formatted("there is no blank, and tile {} is out of range", count);
    }
    if (highest >= count) {
        return formatted("tile {} is out of range: a {} board has 1 to {}", highest, to_string(shape),
                         count - 1);
    }
    std::vector<int> times(count);
    for (const WideTile tile : values) ++times[tile];
    const int repeated = *std::ranges::find_if(values, [&](WideTile tile) { return times[tile] > 1; });
    return repeated == 0 ? "there is more than one blank" : formatted("tile {} is repeated", repeated);
}

void renumber(std::span<WideTile> tiles, int symbol_at, std::string_view blank) {
    if (blank == "-1" && symbol_at >= 0 && symbol_at < std::ssize(tiles)) {
        WideTiles from_one(tiles.begin(), tiles.end());
        for (WideTile& tile : from_one) ++tile;
        from_one[symbol_at] = 0;
        if (is_legal(from_one)) std::ranges::copy(from_one, tiles.begin());
    }
    const auto number = parse_decimal<WideTile>(blank);
    if (!number) return;
    const bool from_zero = *number == std::ssize(tiles) - 1 && symbol_at < 0 && is_legal(tiles);
    for (WideTile& tile : tiles) {
        tile = tile == *number ? 0 : static_cast<WideTile>(tile + (from_zero ? 1 : 0));
    }
}

Tiles renumbered(const Cells& cells, std::string_view blank) {
    std::array<WideTile, compact_cells> wide{};
    std::ranges::copy(cells.values, wide.begin());
    renumber(std::span(wide).first(cells.count), cells.symbol_at, blank);
    Tiles tiles{};
    std::ranges::transform(wide, tiles.begin(), [](WideTile tile) { return static_cast<Tile>(tile); });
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
    if (!shape->is_compact())
        return formatted("a {} board cannot be packed, a character to a cell", to_string(*shape));
    if (spelling.shape && *shape != *spelling.shape) {
        return formatted("the board is {}, but {} was asked for", to_string(*shape),
                         to_string(*spelling.shape));
    }
    return explain_tiles(wide_tiles(Board::unchecked(*shape, tiles_of(cells, spelling))), *shape);
}

Board board_of(const Cells& cells, const Spelling& spelling) {
    if (const auto board = legal_board(cells, spelling)) return *board;
    throw BoardError(explain(cells, spelling));
}

}  // namespace tilebase::detail
