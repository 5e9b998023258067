// Free text: which of its lines are sizes, counts, headings, grids and records.
#include <utility>

#include "query/read/syntax.hpp"

namespace tilebase::detail {
namespace {

struct SizeLine {
    Shape shape;
    Cursor first_row;  ///< Past any comments and headings.
    Role heading = Role::None;
};

/// Takes `count` lines that hold one short word each, as one text. Nothing if there are fewer.
std::optional<std::string_view> take_cell_lines(Cursor& cursor, int count) {
    const bool wide = count > 100;
    Cursor next = cursor;
    for (; count > 0; --count) {
        const std::string_view line = trim(next.take_text(), " \t,");
        if (line.empty() || line.size() > (wide ? 4U : 2U)) return std::nullopt;
    }
    const std::string_view lines = cursor.rest().substr(0, next.at - cursor.at);
    cursor = next;
    return lines;
}

/// Is the line all of a large board of this shape, if a spoiled one?
bool is_whole_large(const TextLine& line, Shape shape) {
    return !shape.is_compact() &&
           (line.cells.count == shape.cells() || std::abs(count_words(line.text) - shape.cells()) <= 1);
}

/// Is the line the first row of a grid, though it could be a size or a count? `below` is the line under it.
bool fits_as_row(const TextLine& line, Cursor below, const Spelling& spelling) {
    if (!line.is_row(spelling.expected().columns)) return false;
    if (!line.cells.packed && line.cells.symbol_at != 1) return true;
    const TextLine next(below.take_text(), spelling);
    if (!line.cells.packed) return next.kind != TextLine::Kind::Board;  // `2 x 8`
    const bool packed_row = next.cells.packed && next.is_fragment(spelling);
    return packed_row || (count_words(next.text) == 1 && next.is_garbled_row(line.cells.count, spelling));
}

/// Nothing unless the line is a size, and a board of that size follows.
/// A lone number above boards on one line each is a count.
std::optional<SizeLine> read_size_line(const TextLine& line, Cursor below, const Spelling& spelling) {
    const auto shape = line.as_size();
    if (!shape || line.bracket_balance() > 0) return std::nullopt;
    const bool one_number = line.as_count({}).has_value();
    // `3x3` and `2 2` repeat a number, so they are no row of a legal board.
    const bool may_be_row = (one_number || shape->rows != shape->columns) && spelling.expected().is_compact();
    if (may_be_row && fits_as_row(line, below, spelling)) return std::nullopt;

    const bool may_be_count = one_number && spelling.shape && spelling.shape != shape;
    const bool both_small = shape->is_compact() && spelling.expected().is_compact();
    if (may_be_count && !both_small) return std::nullopt;

    for (SizeLine size{*shape, below};
         (size.first_row = below = past_skipped(below, spelling)).peek_line();) {
        const TextLine text(below.take_text(), spelling);
        const Name said(text.text);
        const bool is_heading = text.ends_with_colon() && !looks_like_puzzle(text.text);
        const bool names_role = said.is_role && is_prose(text.text) && text.label_size() == 0;
        if (is_heading || names_role) {
            if (may_be_count) return std::nullopt;
            if (said.heading() != Role::None) size.heading = said.heading();
            continue;
        }
        const TextLine row(text.text.substr(text.label_size()), spelling);
        const bool whole =
            !one_number && (shape_of(row.cells, {shape}) == shape || is_whole_large(row, *shape));
        Cursor ahead = size.first_row;
        Record unused;
        const bool rows = shape->is_compact()
                              ? row.is_row(shape->columns) || row.is_garbled_row(shape->columns, spelling)
                              : !whole && read_large_grid(ahead, shape, text.label_size(), spelling, unused);
        const bool follows = whole || rows ||
                             (shape->supported() && take_cell_lines(ahead, shape->cells())) ||
                             read_gapped_grid(ahead, *shape, text.label_size(), spelling, unused);
        return follows ? std::optional(size) : std::nullopt;
    }
    return std::nullopt;
}

bool is_one_board(const TextLine& line, const ReadOptions& options) {
    return line.kind == TextLine::Kind::Board && !(options.pairs && may_be_two_boards(line.cells));
}

/// `,7` is a record that has lost its board, and no count.
bool follows_empty_field(std::string_view line) {
    return marks_in(trim(line).substr(0, trim(line).find_first_of("0123456789"))).has(Marks::Columns);
}

/// The fields of a line that is not one board: as JSON, or else by its labels.
void split_line(const TextLine& line, bool may_be_json, const ReadOptions& options, Record& record) {
    if (may_be_json && read_json_line(trim(line.text), options, record)) return;
    const bool is_open = may_be_json && trim(line.text).starts_with('{') && line.bracket_balance() > 0;
    if (is_open) return record.fail("the JSON is broken, or has text above it and takes several lines");
    split_labelled(line.text, options, record);
}

/// One step of free text.
struct TextSyntax {
    const Cursor& start;
    Cursor& cursor;
    const Dialect& dialect;
    const ReadOptions& options;
    TextState& state;
    Stated& stated;
    Record& record;
    const Spelling& spelling = options.spelling;
    bool sized = false;  // These two are for the state.
    bool large = false;

    [[gnu::noinline]] bool read(std::string_view text) {
        const TextLine line(text, spelling);
        hear_comment(line, text, start);
        const bool may_open_large = line.kind == TextLine::Kind::Board && may_be_large_row(line, line.cells);
        if (may_open_large && (read_told_large(line) || read_large(line, {}))) return true;
        if (!is_one_board(line, options)) return read_other(line);
        record.set_board(line.text, line.cells);
        record.source = line.text;
        return true;
    }

    /// `whole` is the line with its comment, and `from` is where that starts.
    void hear_comment(const TextLine& line, std::string_view whole, const Cursor& from) {
        if (line.kind != TextLine::Kind::Comment && line.text.size() == whole.size()) return;
        const std::size_t at = line.skipped() ? 0 : line.text.size();
        hear_line({from.chunk, from.at + at});
        record.goal_is_own = !line.skipped() && !record.goal.empty();
        const bool may_be_label = record.goal.empty() && count_digits(whole.substr(at)) == 0;
        const Name said(may_be_label && mentions_goal(whole) ? whole.substr(at) : "");
        if (said.is_role && said.role == Role::Goal) state.heading = Role::Goal;
    }

    /// Those at the ends of a grid's later rows.
    [[gnu::noinline]] void hear_comments_of_rows() {
        for (Cursor row = start; row.take_line() && row.at < cursor.at;) {
            const std::string_view text = row.peek_text();
            const bool ends_in_comment = contains(text, '#') && !TextLine(text, spelling).skipped();
            if (ends_in_comment) hear_comment({text, spelling}, text, row);
        }
    }

    /// What this record leaves for the next.
    void finish() {
        if (record.board() != nullptr && record.source.empty()) hear_comments_of_rows();
        const bool labelled = record.has_fields() && record.fields().has_names();
        if (record.heading == Role::None) record.heading = state.heading;
        record.after_gap = std::exchange(state.gap, false);
        state.heading = Role::None;
        state.has_records = true;
        state.sized = sized;
        state.after_large = large;
        state.labels = labelled ? std::hash<std::string>()(record.names()) : 0;
        if (record.fault() == nullptr) state.grid = {};
    }

    /// For a comment or a heading. Lines in a row add up: `rows: 2`, then `columns: 8`.
    [[gnu::noinline]] void hear_line(Cursor from) {
        const Stated before = state.sized ? stated : Stated();
        Stated said = before;
        hear(from, options, said, record.goal);
        if (said == before) return;
        record.stated = stated = said.over(stated);
        state.sized = true;
    }

    /// The rows of a 9x9 look like flat boards. One that is legal is a row only at the top of the file, in
    /// brackets or after another grid, and one that repeats its own tiles never is: a kernel's layout is
    /// found with such lines.
    [[nodiscard]] bool may_be_large_row(const TextLine& line, const Cells& cells) const {
        if (cells.packed || cells.rows != 0 || spelling.shape) return false;
        const bool told = state.sized && stated.columns == cells.count;
        const bool where_grids_start =
            !state.has_records || state.after_large || trim(line.text).starts_with("[[");
        if (told || where_grids_start) return true;
        if (cells.large) return !is_legal(tiles_of(cells, spelling));
        if (cells.count > compact_cells || is_legal(cells.values, cells.count)) return false;
        return std::ranges::max(cells.values) >= cells.count && !legal_board(cells, spelling);
    }

    /// By the same rule, `Board: 1 0 3 4 2 5 7 8 6` is no row.
    [[nodiscard]] bool has_whole_board(const TextLine& line) const {
        if (line.bracket_balance() > 0) return false;
        Record alone;
        split_labelled(line.text, options, alone);
        return std::ranges::any_of(alone.texts(), [&](std::string_view text) {
            const Cells cells = read_cells(text, spelling);
            const bool is_spaced_board = !cells.packed && cells.count > 4 && shape_of(cells, spelling);
            return is_spaced_board && !may_be_large_row(line, cells);
        });
    }

    /// Goes on from `end`, after a grid that started with this line.
    bool end_grid(const TextLine& line, const Cursor& end) {
        take_label(line);
        cursor = end;
        state.grid = {};
        return true;
    }

    bool read_large(const TextLine& line, std::optional<Shape> shape, std::optional<Cursor> from = {}) {
        Cursor rows = from.value_or(start);
        const std::size_t label = line.label_size();
        if (looks_like_puzzle(line.text.substr(0, label))) return false;
        large = read_large_grid(rows, shape, label, spelling, record);
        return large && end_grid(line, rows);
    }

    /// A grid of a large shape that a flag or the line above has given.
    bool read_told_large(const TextLine& line) {
        const Shape told = stated.shape();
        const auto shape = state.sized && is_large(told) ? told : spelling.shape;
        if (!shape || !is_large(*shape)) return false;
        const bool is_size = line.as_size() == shape && at_legal_grid(cursor, spelling, shape);
        return !is_size && read_large(line, shape);
    }

    /// Apart, so that a line that is a board costs no more than it needs.
    [[gnu::noinline]] bool read_other(const TextLine& line) {
        const bool is_no_row = line.kind == TextLine::Kind::Board ||
                               (line.kind == TextLine::Kind::Other && line.marks.has_long_number());
        if (is_no_row) return read_fields(line);
        if (line.skipped()) {
            passes(line);
            return false;
        }
        const std::size_t label = line.label_size();
        const TextLine row = label == 0 ? line : TextLine(line.text.substr(label), spelling);
        // These two come first, since `2   3` and `1 0 3 2` would pass for a size and a row.
        const Shape expected = spelling.expected();
        const bool short_row =
            expected.columns > 2 && row.is_row(expected.columns - 1) && line.as_size() != expected;
        if (read_told_large(line) || (short_row && read_gapped(line, expected, start))) return true;
        if (stated && label == 0 && read_as_stated(line)) return true;
        if (const auto size = read_size_line(line, cursor, spelling)) return read_sized(*size);
        if (take_lone_size(line)) return false;
        if (may_open_unsized_large(line, row) && read_large(line, {})) return true;
        if (passes(line) || dialect.is_header(line.text) || take_count(line)) return false;
        return read_unsized_grid(line, row) || read_fields(line);
    }

    /// Where no size is given, a row that is too wide for a small grid may start a large one.
    [[nodiscard]] bool may_open_unsized_large(const TextLine& line, const TextLine& row) const {
        if (state.grid.passing || spelling.shape) return false;
        const bool past_small_rows = row.kind == TextLine::Kind::Other || row.cells.count > 4;
        return past_small_rows && count_digits(row.text) >= 4 && !has_whole_board(line);
    }

    /// A lone number above the first record is a count, unless it fits as a row.
    bool take_count(const TextLine& line) {
        const auto count =
            state.has_records || state.count ? std::nullopt : line.as_count(spelling.expected());
        if (!count || follows_empty_field(line.text) || fits_as_row(line, cursor, spelling)) return false;
        state.count = count;
        state.count_line = record.line;
        return true;
    }

    bool passes(const TextLine& line) {
        if (state.grid.passing && !line.skipped()) {
            const bool opens_grid = line.label_size() != 0 && at_legal_grid(start.glance(), spelling);
            if (opens_grid || is_stray(line, cursor, spelling)) state.grid = {};
        }
        const bool passed = passes_over(line, spelling, state.grid);
        const bool lost_boards = state.grid.rows > state.grid.shape.rows + 1;  // Past the rest of one grid.
        state.gap = state.gap || (passed && lost_boards);
        return passed;
    }

    /// A flat board that has a shape only by the lines above it.
    bool read_as_stated(const TextLine& line) {
        const Cells cells = stated.read(line.text, spelling);
        if (stated.shaped(cells, spelling).rows == cells.rows) return false;
        const auto grid = starts_grid(line, cursor.glance(), spelling);
        if (grid && (!fill_some_shape(cells) || at_legal_grid(start, spelling, grid))) return false;
        record.set_board(line.text, cells);
        return true;
    }

    /// `2x8` above records that are more than a board. Above a spoiled one it holds too, but is not skipped.
    bool take_lone_size(const TextLine& line) {
        const auto shape = line.as_size();
        const bool is_size = shape && count_letters(line.text) > 0 && may_state_shape();
        if (!is_size || fits_as_row(line, cursor, spelling)) return false;
        stated = Stated{shape->rows, shape->columns}.over(stated);
        const auto next = cursor.peek_line();
        const TextLine below(next.value_or(Line{}).text, spelling);
        const bool is_no_record = (next && below.skipped()) || below.ends_with_colon() ||
                                  below.as_count(*shape) || is_title(below.text, options);
        return is_no_record || holds_board(below.text, spelling, stated);
    }

    /// Sizes stand above their boards, or else the first board would have been read without its own.
    [[nodiscard]] bool may_state_shape() const { return !state.has_records || stated; }

    bool read_gapped(const TextLine& line, Shape shape, Cursor first) {
        return read_gapped_grid(first, shape, line.label_size(), spelling, record) && end_grid(line, first);
    }

    [[nodiscard]] bool has_failed() const {
        const BareBoard* board = record.board();
        return board == nullptr || !board->cells.stray.empty() || board->cells.count > compact_cells;
    }

    bool read_sized(const SizeLine& size) {
        for (; cursor.at < size.first_row.at; cursor.take_line()) hear_line(cursor);
        state.grid = {};
        record.heading = size.heading;
        sized = options.pairs;
        record.stated = stated = Stated{size.shape.rows, size.shape.columns}.over(stated);
        Cursor next = cursor;
        const TextLine line(next.take_text(), spelling);
        const std::size_t label = take_label(line);
        TextLine row(line.text.substr(label), spelling);
        if (row.cells.count == size.shape.cells() || is_whole_large(row, size.shape)) {
            if (size.shape.is_compact()) row.cells.rows = size.shape.rows;
            record.set_board(row.text, row.cells);
            cursor = next;
        } else if (const auto cells = take_cell_lines(cursor, size.shape.cells())) {
            record.set_board(*cells, size.shape.is_compact() ? read_spaced(*cells, spelling)
                                                             : read_cells(*cells, spelling));
        } else if (!read_large(line, size.shape, size.first_row)) {
            read_grid(cursor, size.shape, true, label, spelling, state.grid, record);
            if (has_failed()) read_gapped(line, size.shape, size.first_row);
        }
        return true;
    }

    std::size_t take_label(const TextLine& line) {
        const std::size_t size = line.label_size();
        const Role role = Name(line.text.substr(0, size)).heading();
        if (role != Role::None) record.heading = role;
        return size;
    }

    /// The stated shape, if it is meant for the grid that starts with this row.
    [[nodiscard]] std::optional<Shape> stated_grid(const TextLine& row) const {
        const Shape shape = stated.shape();
        if (!state.sized || !shape.is_compact()) return std::nullopt;
        if (row.is_row(shape.columns)) return shape;
        const bool turned = stated.order == Stated::Order::Either && row.is_row(shape.rows);
        return turned ? std::optional(Shape{shape.columns, shape.rows}) : std::nullopt;
    }

    /// `row` is the line without its label.
    bool read_unsized_grid(const TextLine& line, const TextLine& row) {
        const std::size_t label = line.label_size();
        const auto told = stated_grid(row);
        const auto shape = told ? told : starts_grid(row, cursor.glance(), spelling);
        if (!shape) return false;
        const auto otherwise = [&] {
            return read_gapped(line, *shape, start) ||
                   (!spelling.shape && (read_gapped(line, {4, 4}, start) || read_large(line, {})));
        };
        if (label != 0 && row.cells.packed) return false;
        const TextLine next(label != 0 ? cursor.peek_text() : "", spelling);
        const bool row_follows = next.is_row(shape->columns) || next.is_garbled_row(shape->columns, spelling);
        if (label != 0 && !row_follows) return otherwise();
        const Cursor below = std::exchange(cursor, start);
        read_grid(cursor, *shape, told.has_value(), label, spelling, state.grid, record);
        if (!record.is_legal_board(spelling) && is_stray(line, below, spelling)) {
            cursor = below;
            record.start(start.line, stated);
            return false;
        }
        take_label(line);
        if (has_failed()) otherwise();
        return true;
    }

    /// Does the line have the labels of the record under it or, at the end, of the one above? Or is it one
    /// half of a pair, right above the other? Then its value is spoiled or empty,
    /// however much it looks like a title.
    [[nodiscard]] bool has_labels_of_records() const {
        if (!record.fields().has_names() || record.source.find_first_of(":=") == npos) return false;
        const auto below = past_skipped(cursor, spelling).peek_line();
        if (!below) return state.labels == std::hash<std::string>()(record.names());
        const TextLine text(below->text, spelling);
        Record next;
        if (text.kind == TextLine::Kind::Other) split_labelled(text.text, options, next);
        const Name half(record.names());
        const Name other(next.names());
        const bool same_labels = next.names() == record.names() && has_legal_board(next, spelling);
        const bool two_halves = options.pairs && half.is_role && other.is_role && half.role != other.role;
        return same_labels || (two_halves && count_words(record.texts()[0]) <= 1);
    }

    [[nodiscard]] bool is_heading(const TextLine& line) const {
        if (line.ends_with_colon()) {
            return (count_letters(line.text) > 0 || !looks_like_puzzle(line.text)) &&
                   !has_legal_board(record, spelling);
        }
        const bool is_plainly_record = state.has_records && line.marks.has_long_number();
        if (is_plainly_record || (stated && has_legal_board(record, spelling))) return false;
        const bool may_be_title = (!state.has_records && dialect.may_have_titles) || Name(line.text).is_role;
        if (may_be_title && is_title(line.text, options)) return true;
        // `rows: 2, columns: 8`
        const bool only_states_shape = Stated().add_fields(record.fields()) == record.texts().size();
        return only_states_shape && record.fields().has_names() && may_state_shape();
    }

    bool read_fields(const TextLine& line) {
        const bool json = trim(line.text).starts_with("{\"");
        split_line(line, json, options, record);
        state.grid = {};
        if (json) return true;
        if (is_heading(line) && !has_labels_of_records()) {
            hear_line(start);
            const Role role = Name(line.text).heading();
            if (role != Role::None && (record.goal.empty() || options.pairs)) state.heading = role;
            return false;
        }
        const bool is_fragment = !line.marks.has_long_number() && line.is_fragment(spelling);
        if (is_fragment && !holds_board(line.text, spelling, stated) && !is_stray(line, cursor, spelling)) {
            fail_at_fragment(line, cursor, spelling, state.grid, record);
        }
        return true;
    }
};

}  // namespace

bool read_text(const Cursor& start, Cursor& cursor, std::string_view line, const Dialect& dialect,
               const ReadOptions& options, TextState& state, Stated& stated, Record& record) {
    TextSyntax syntax{start, cursor, dialect, options, state, stated, record};
    if (!split_plain_row(line, record) && !syntax.read(line)) return false;
    syntax.finish();
    return true;
}

[[gnu::noinline]] void read_alone(std::string_view line, const ReadOptions& options, Record& record) {
    const std::string_view text = trim(line);
    const bool json = text.starts_with('{') || text.starts_with('[') || text.starts_with('"');
    if (json && read_json_line(text, options, record)) return;
    if (options.last_column() > 0) {
        Texts columns;
        split_row(line, delimiter_of(line, options), 0, columns);
        unquote(columns, record.spare);
        for (const std::string_view column : columns) record.fields().add("", column);
        return;
    }
    const TextLine read(line, options.spelling);
    const bool is_bare = is_one_board(read, options) && !options.asks_for_columns();
    if (is_bare) return record.set_board(read.text, read.cells);
    if (read.skipped()) return record.fail("there is no board");
    split_line(read, text.starts_with('{'), options, record);
}

}  // namespace tilebase::detail
