#include "core/notation.hpp"

#include <span>
#include <vector>

#include "core/text.hpp"
#include "tilebase/given.hpp"

namespace tilebase::detail {
namespace {

using namespace std::string_view_literals;
using Places = std::vector<std::size_t>;

/// No board's text is longer, so a long field costs nothing here.
constexpr std::size_t longest_text = std::size_t{16} * max_side * max_side;

/// The bytes taken by a separator that always parts two cells, as a space does not.
std::size_t divider_size(std::string_view text) {
    const char c = text.empty() ? '\0' : text[0];
    if (is_ascii(c)) return c == ',' || c == ';' || c == '\t' || c == '|' ? 1 : 0;
    for (const std::string_view divider : {"\u2502"sv, "\u2503"sv, "\u2551"sv, "\uFF0C"sv}) {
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
        const bool starts_row = at == 0 || contains("\n\r/[({", text[at - 1]);
        if (!after_divider && !starts_row) continue;
        const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \"'", at), text.size()));
        const bool closes = !rest.empty() && contains("])}", rest[0]);  // `[1,2,]` has two cells.
        if (divider_size(rest) != 0) (after_divider ? inner : outer).push_back(at);
        const bool ends_row =
            rest.empty() || contains("\n\r/", rest[0]) || (closes && rest.data() != &text[at]);
        if (after_divider && ends_row) outer.push_back(at);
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
        } else if (is_alphanumeric(text[at - 1]) && is_alphanumeric(text[end])) {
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
    if (rows.size() < 2 || rows.size() > max_side) return holes;
    for (std::size_t column = 0; column < std::min<std::size_t>(rows[0].size(), 16 * max_side); ++column) {
        const auto lacks_cell = [&](std::string_view row) {
            return column >= row.size() || !is_alphanumeric(row[column]);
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

/// Why the tiles of a full grid are not legal.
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

/// Throws BoardError.
Board board_or_fail(const Cells& cells, const Spelling& spelling) {
    if (auto board = legal_board(cells, spelling)) return std::move(*board);
    throw BoardError(explain(cells, spelling));
}

/// For a text that can be nothing but a board.
Cells read_given(std::string_view text, const Spelling& spelling) {
    Cells cells = read_board(text, spelling);
    if (!cells.large && is_meant_as_large(text, cells, spelling)) cells = read_as_large(text, spelling);
    return cells;
}

void require_room(std::ptrdiff_t cells) {
    constexpr int most = max_side * max_side;
    if (cells == most) throw BoardError(formatted("a board has at most {} cells", with_commas(most)));
}

}  // namespace

WideTiles tiles_of(const Cells& cells, const Spelling& spelling) {
    WideTiles tiles = cells.all();
    if (spelling.blank == "-1" && cells.symbol_at >= 0 && cells.symbol_at < cells.count) {
        WideTiles from_one = tiles;
        for (WideTile& tile : from_one) ++tile;
        from_one[cells.symbol_at] = 0;
        return is_legal(from_one) ? from_one : tiles;
    }
    const auto number = parse_decimal<WideTile>(spelling.blank);
    if (!number) return tiles;
    const int shift = *number == cells.count - 1 && cells.symbol_at < 0 && is_legal(tiles) ? 1 : 0;
    for (WideTile& tile : tiles) tile = static_cast<WideTile>(tile == *number ? 0 : tile + shift);
    return tiles;
}

std::optional<Board> legal_board(const Cells& cells, const Spelling& spelling) {
    const auto shape = grid_shape(cells, spelling);
    if (!shape) return std::nullopt;
    if (cells.large || !spelling.blank.empty()) {
        const WideTiles tiles = tiles_of(cells, spelling);
        return is_legal(tiles) ? std::optional(Board::unchecked(*shape, tiles)) : std::nullopt;
    }
    if (!is_legal(cells.values, cells.count)) return std::nullopt;
    return Board::unchecked(*shape, cells.values);
}

std::string explain(const Cells& cells, const Spelling& spelling) {
    if (std::string_view rest = cells.stray; !rest.empty()) {
        return in_quotes(take_word(rest)) + " is neither a tile nor a packed board";
    }
    if (cells.count == 0) return "there is no board";
    if (cells.ragged) return "the rows differ in length";
    const auto shape = shape_of(cells, spelling);
    if (!shape) {
        const Shape nearest = spelling.shape.value_or(cells.large ? nearest_square(cells.count) : Shape{});
        return formatted("found {}, but a {} board needs {}", counted(cells.count, "cell"),
                         to_string(nearest), nearest.cells());
    }
    if (!shape->supported()) return shape_limit(*shape);
    if (!shape->is_compact() && !cells.large) {
        return formatted("a {} board cannot be packed, a character to a cell", to_string(*shape));
    }
    if (spelling.shape && shape != spelling.shape) {
        return formatted("the board is {}, but {} was asked for", to_string(*shape),
                         to_string(*spelling.shape));
    }
    if (cells.large && !mostly_differ(cells.all())) {
        return formatted("as one {} board, too many of its tiles are repeated", to_string(*shape));
    }
    return explain_tiles(tiles_of(cells, spelling), *shape);
}

Board parse_board(std::string_view text, const Spelling& spelling) {
    return board_or_fail(read_given(text, spelling), spelling);
}

std::optional<Cells> read_with_gap(std::string_view text, const Spelling& spelling) {
    if (text.find_first_of(" ,;|\t\xE2\xEF") == npos) return std::nullopt;
    if (text.size() > longest_text || std::ranges::count_if(text, is_alphanumeric) < 3) return std::nullopt;
    if (contains(text, '\t') && text.find_first_of(",;|\xE2") != npos) {  // Beside other dividers, tabs pad.
        std::string padded(text);
        std::ranges::replace(padded, '\t', ' ');
        if (auto filled = read_with_gap(padded, spelling)) return filled;
    }
    const auto with_blank = [&](std::size_t at, std::size_t size, std::string_view blank) {
        Cells cells = read_cells(std::string(text).replace(at, size, blank), spelling);
        return legal_board(cells, spelling) ? std::optional(std::move(cells)) : std::nullopt;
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

bool is_meant_as_large(std::string_view text, const Cells& cells, const Spelling& spelling) {
    const bool too_many = cells.count > compact_cells && !cells.packed;
    if (cells.large || (too_many && cells.rows > 0)) return true;
    const bool garbled = !cells.stray.empty();
    if (spelling.shape) return !spelling.shape->is_compact() && (too_many || (garbled && !cells.packed));
    return garbled && text.size() > 200 && read_wide(text, spelling).count > cells.count;
}

Cells read_as_large(std::string_view text, const Spelling& spelling, std::optional<Shape> stated) {
    const auto filled = shape_of(read_cells(text, spelling), spelling)
                            ? std::nullopt
                            : read_with_gap(text, stated ? Spelling{stated, spelling.blank} : spelling);
    Cells cells = filled ? *filled : read_wide(text, spelling);
    cells.large = true;
    const bool fits_stated = stated && cells.rows == 0 && stated->cells() == cells.count;
    if (fits_stated) cells.rows = stated->rows;
    return cells;
}

}  // namespace tilebase::detail

namespace tilebase {

using namespace detail;

Board Board::parse(std::string_view text) { return parse_board(text, {}); }

Board Board::parse(std::string_view text, int rows, int columns) {
    return parse_board(text, {.shape = supported_or_fail({rows, columns})});
}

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

Cells Given::cells() const {
    Cells cells{.large = values_.size() > compact_cells, .symbol_at = symbol_at_};
    for (const WideTile value : values_) {
        const bool fits = cells.large || value <= std::numeric_limits<Tile>::max();
        const bool is_blank = value == parse_decimal<WideTile>(blank_);
        if (!fits && !is_blank) throw BoardError(formatted("{} is no tile", value));
        cells.push(value);
    }
    cells.rows = rows_ == 1 || rows_ == cells.count ? 0 : rows_;
    cells.ragged = ragged_ || (width_ > 0 && cells.count != rows_ * width_);
    return cells;
}

Board Given::board(std::optional<Shape> shape) const {
    if (shape) supported_or_fail(*shape);
    return text_ ? parse_board(*text_, {shape, blank_}) : board_or_fail(cells(), {shape, blank_});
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
    const Spelling spelling{.blank = blank_};
    const Cells given = text_ ? read_given(*text_, spelling) : cells();
    return given.large && !mostly_differ(given.all()) ? std::nullopt : grid_shape(given, spelling);
}

}  // namespace tilebase
