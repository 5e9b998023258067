#include "core/large_notation.hpp"

#include "core/gaps.hpp"
#include "core/text.hpp"

namespace tilebase {

using namespace detail;

Board Board::parse(std::string_view text) { return parse_board(text, {}); }

Board Board::parse(std::string_view text, int rows, int columns) {
    return parse_board(text, {.shape = supported_or_fail({rows, columns})});
}

namespace detail {
namespace {

WideTiles large_tiles_of(const LargeCells& cells, const Spelling& spelling) {
    WideTiles tiles = cells.values;
    renumber(tiles, cells.symbol_at, spelling.blank);
    return tiles;
}

}  // namespace

bool mostly_differ(std::span<const WideTile> values) {
    std::vector<bool> seen(values.empty() ? 0 : std::ranges::max(values) + 1);
    std::size_t different = 0;
    for (const WideTile value : values) {
        different += seen[value] ? 0 : 1;
        seen[value] = true;
    }
    return 4 * different > 3 * values.size();
}

std::optional<Cells> summary_of(const LargeCells& cells, const Spelling& spelling) {
    if (cells.count <= compact_cells || !cells.stray.empty() || !mostly_differ(cells.values))
        return std::nullopt;
    const bool legal = std::ssize(cells.values) == cells.count && is_legal(large_tiles_of(cells, spelling));
    return Cells{.count = cells.count,
                 .rows = cells.rows,
                 .ragged = cells.ragged,
                 .packed = cells.packed,
                 .large = legal ? Cells::Large::Legal : Cells::Large::Spoiled};
}

bool is_meant_as_large(std::string_view text, const Cells& cells, const Spelling& spelling) {
    if (cells.large != Cells::Large::No || (cells.rows > 0 && cells.count > compact_cells && !cells.packed)) {
        return true;
    }
    if (spelling.shape) {
        return !spelling.shape->is_compact() && (cells.count > compact_cells || !cells.stray.empty()) &&
               !cells.packed;
    }
    return !cells.stray.empty() && read_large_cells(text, spelling).count > cells.count && text.size() > 200;
}

Board LargeReading::legal() && {
    if (!fault.empty()) throw BoardError(fault);
    return std::move(*grid);
}

LargeReading large_board_of(const LargeCells& cells, const Spelling& spelling, std::optional<Shape> stated) {
    if (!cells.stray.empty() || cells.ragged) {
        return {{}, explain({.count = cells.count, .ragged = cells.ragged, .stray = cells.stray}, spelling)};
    }
    if (!stated || stated->cells() != cells.count) stated = spelling.shape;
    const Shape shape = cells.rows != 0 ? Shape{cells.rows, cells.count / cells.rows}
                                        : stated.value_or(nearest_square(cells.count));
    if (shape.cells() != cells.count) {
        return {{},
                formatted("found {}, but a {} board needs {}", counted(cells.count, "cell"), to_string(shape),
                          shape.cells())};
    }
    if (!shape.supported()) return {{}, shape_limit(shape)};
    if (spelling.shape && shape != spelling.shape) {
        return {
            {},
            formatted("the board is {}, but {} was asked for", to_string(shape), to_string(*spelling.shape))};
    }
    if (!mostly_differ(cells.values)) {
        return {{}, formatted("as one {} board, too many of its tiles are repeated", to_string(shape))};
    }
    const WideTiles tiles = large_tiles_of(cells, spelling);
    return {Board::unchecked(shape, tiles), is_legal(tiles) ? "" : explain_tiles(tiles, shape)};
}

LargeReading read_large_board(std::string_view text, const Spelling& spelling, std::optional<Shape> stated) {
    const auto filled = shape_of(read_cells(text, spelling), spelling)
                            ? std::nullopt
                            : fill_gap(text, stated ? Spelling{stated, spelling.blank} : spelling);
    return large_board_of(read_large_cells(filled ? std::string_view(*filled) : text, spelling), spelling,
                          stated);
}

Board parse_board(std::string_view text, const Spelling& spelling) {
    const Cells cells = read_board(text, spelling);
    return is_meant_as_large(text, cells, spelling) ? read_large_board(text, spelling).legal()
                                                    : board_of(cells, spelling);
}

}  // namespace detail
}  // namespace tilebase
