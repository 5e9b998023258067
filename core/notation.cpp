#include "core/notation.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "core/board.hpp"
#include "core/text.hpp"
#include "tilebase/given.hpp"

namespace tilebase::detail {
namespace {

using namespace std::string_view_literals;
using Places = std::vector<std::size_t>;

/// No board's text is longer, so a long field costs nothing here.
constexpr std::size_t longest_text = std::size_t{16} * max_side * max_side;

bool is_cell(char c) { return is_digit(c) || is_letter(c); }

/// The bytes taken by a separator that always parts two cells, as a space does not.
std::size_t divider_size(std::string_view text) {
    for (const std::string_view divider :
         {","sv, ";"sv, "\t"sv, "|"sv, "\u2502"sv, "\u2503"sv, "\u2551"sv, "\uFF0C"sv}) {
        if (text.starts_with(divider)) return divider.size();
    }
    return 0;
}

/// Where cells hold nothing: between two dividers, or else between one and the end of a row.
Places empty_cells(std::string_view text) {
    Places inner;
    Places outer;
    for (std::size_t at = 0, divider = 0; at <= text.size(); at += std::max<std::size_t>(divider, 1)) {
        const bool after_divider = divider != 0;
        divider = divider_size(text.substr(at));
        if (!after_divider && at > 0 && !contains("\n\r/[({", text[at - 1])) continue;
        const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \"'", at), text.size()));
        const bool closes = !rest.empty() && contains("])}", rest[0]);  // `[1,2,]` has two cells.
        if (divider_size(rest) != 0) (after_divider ? inner : outer).push_back(at);
        if (after_divider &&
            (rest.empty() || contains("\n\r/", rest[0]) || (closes && rest.data() != &text[at]))) {
            outer.push_back(at);
        }
    }
    return inner.empty() ? outer : inner;
}

/// Where more than one space parts two cells; or else, in a grid, where two start or end a row.
Places wide_spaces(std::string_view text) {
    Places inner;
    Places outer;
    const auto at_edge = [&](std::size_t at) { return at >= text.size() || contains("\n\r", text[at]); };
    for (std::size_t at = text.find("  "), end = 0; at != npos; at = text.find("  ", end)) {
        end = std::min(text.find_first_not_of(' ', at), text.size());
        if (at == 0 || at_edge(at - 1) || at_edge(end)) {
            if (end == at + 2 && contains(text, '\n')) outer.push_back(at + 1);
        } else if (is_cell(text[at - 1]) && is_cell(text[end])) {
            inner.push_back(at + 1);
        }
    }
    return inner.empty() ? outer : inner;
}

/// Where one row has a space, and each of the others a cell.
Places holes_in_columns(std::string_view text) {
    std::vector<std::string_view> rows;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
        end = std::min(text.find('\n', at), text.size());
        rows.push_back(text.substr(at, end - at));
    }
    Places holes;
    for (std::size_t column = 0; rows.size() > 1 && rows.size() <= max_side &&
                                 column < std::min<std::size_t>(rows[0].size(), 16 * max_side);
         ++column) {
        const auto lacks_cell = [&](std::string_view row) {
            return column >= row.size() || !is_cell(row[column]);
        };
        if (std::ranges::count_if(rows, lacks_cell) != 1) continue;
        const std::string_view row = *std::ranges::find_if(rows, lacks_cell);
        const bool after_divider =
            column > 0 && column < row.size() && divider_size(row.substr(column - 1)) != 0;
        if (column < row.size() && row[column] == ' ' && !after_divider) {
            holes.push_back(row.data() + column - text.data());
        }
    }
    return holes;
}

}  // namespace

std::optional<std::string> fill_gap(std::string_view text, const Spelling& spelling) {
    if (text.size() > longest_text || std::ranges::count_if(text, is_cell) < 3) return std::nullopt;
    const auto with_blank = [&](std::size_t at, std::size_t size, std::string_view blank) {
        std::string filled = std::string(text).replace(at, size, blank);
        return is_legal_board(read_cells(filled, spelling), spelling) ? std::optional(std::move(filled))
                                                                      : std::nullopt;
    };
    for (const auto find : {empty_cells, wide_spaces}) {
        const Places gaps = find(text);
        if (auto filled = gaps.size() == 1 ? with_blank(gaps[0], 0, " _ ") : std::nullopt) return filled;
    }
    for (const std::size_t hole : holes_in_columns(text)) {
        if (auto filled = with_blank(hole, 1, "_")) return filled;
    }
    return std::nullopt;
}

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
using namespace detail;

namespace {

void require_room(std::ptrdiff_t cells) {
    constexpr int most = max_side * max_side;
    if (cells == most) throw BoardError(formatted("a board has at most {} cells", with_commas(most)));
}

}  // namespace

Given::Given(const Board& board) : values_(wide_tiles(board)), rows_(board.rows()) {}

void Given::add(double number) {
    if (number < 0 && formatted("{}", number) == blank_) {
        symbol_at_ = static_cast<int>(values_.size());
        number = 0;
    }
    // The others are left to `explain`, which knows the board's range.
    if (!(number >= 0 && number <= std::numeric_limits<WideTile>::max()) ||
        static_cast<WideTile>(number) != number) {
        throw BoardError(formatted("{} is no tile", number));
    }
    require_room(std::ssize(values_));
    values_.reserve(compact_cells);
    values_.push_back(static_cast<WideTile>(number));
}

void Given::end_row() {
    require_room(rows_++);
    if (rows_ == 1) width_ = static_cast<int>(values_.size());
    ragged_ = ragged_ || std::cmp_not_equal(values_.size(), rows_ * width_);
}

/// Of numbers, with 0 for the blank.
template <class AnyCells>
AnyCells Given::cells() const {
    WideTiles renumbered;
    if (!blank_.empty()) renumber(renumbered = values_, symbol_at_, blank_);
    AnyCells cells;
    for (const WideTile value : blank_.empty() ? values_ : renumbered) {
        if (value > std::numeric_limits<Tile>::max() && values_.size() <= compact_cells) {
            throw BoardError(formatted("{} is no tile", value));
        }
        cells.push(value);
    }
    cells.rows = rows_ == 1 || rows_ == cells.count ? 0 : rows_;
    cells.ragged = ragged_ || (width_ > 0 && cells.count != rows_ * width_);
    return cells;
}

Board Given::board(std::optional<Shape> shape) const {
    if (shape) supported_or_fail(*shape);
    if (text_) return parse_board(*text_, {shape, blank_});
    if (values_.size() <= compact_cells) return board_of(cells<Cells>(), {shape});
    return large_board_of(cells<LargeCells>(), {shape}).legal();
}

Board Given::goal(std::optional<Shape> shape) const {
    if (const auto name = text_ ? parse_goal_name(*text_) : std::nullopt) {
        return goal_board(*name, supported_or_fail(shape.value_or(Shape{})));
    }
    try {
        return board(shape);
    } catch (const BoardError& error) {
        throw BoardError(formatted("a goal is last, first, snail or a board: {}", error.what()));
    }
}

std::optional<Shape> Given::shape() const {
    if (text_ && parse_goal_name(*text_)) return std::nullopt;
    const Spelling spelling{.blank = text_ ? blank_ : ""};
    const Cells small = text_ ? read_board(*text_, spelling) : cells<Cells>();
    if (text_ ? !is_meant_as_large(*text_, small, spelling) : small.count <= compact_cells) {
        return grid_shape(small, spelling);
    }
    const auto grid =
        (text_ ? read_large_board(*text_, spelling) : large_board_of(cells<LargeCells>(), {})).grid;
    return grid ? std::optional(grid->shape()) : std::nullopt;
}

}  // namespace tilebase
