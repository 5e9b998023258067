#include <utility>

#include "query/read/syntax.hpp"

namespace tilebase::detail {
namespace {

/// Brackets that never close must not swallow the file.
constexpr int most_rows = 99;

constexpr std::string_view passed_over =
    "; any rows right under it are passed over, up to the next empty line";

std::string too_few_rows(int rows, Shape shape) {
    return formatted("the grid stops after {}, but a {} board needs {}", counted(rows, "row"),
                     to_string(shape), shape.rows);
}

std::string wrong_row(int cells, Shape shape) {
    return formatted("the row has {}, but a {} board needs {}", counted(cells, "cell"), to_string(shape),
                     shape.columns);
}

/// As advice, if the cells are a legal board in these rows.
std::string size_that_fits(const Cells& cells, Shape shape, const Spelling& spelling) {
    return legal_board(cells, spelling) ? "; for that shape, pass --size " + to_string(shape) : "";
}

void note_row(const TextLine& line, Grid& grid) {
    if (grid.rows == 0) grid.drawn = line.is_drawn();
    grid.rows = std::min(grid.rows + 1, most_rows);
    grid.rows_since_rule = std::min(grid.rows_since_rule + 1, 2);
}

bool is_inner_rule(const TextLine& line, Grid& grid) {
    return line.kind == TextLine::Kind::Rule && grid.drawn && std::exchange(grid.rows_since_rule, 0) == 1;
}

/// `3x3` under a row that is not packed starts the next grid.
bool repeats_size(const TextLine& line, Shape shape) {
    return shape.rows == shape.columns && shape.rows > 2 && line.as_size() == shape;
}

/// The size that makes a legal board of these rows and those of the same width under them, as advice.
std::string size_advice(Cells cells, int width, Cursor below, const Spelling& spelling) {
    if (spelling.shape || width < 2) return "";
    while (cells.count <= compact_cells) {
        const TextLine row(below.take_text(), spelling);
        if (!row.is_row(width)) break;
        cells.append(row.cells);
    }
    cells.rows = cells.count / width;
    return cells.rows < 2 ? "" : size_that_fits(cells, {cells.rows, width}, spelling);
}

/// The cursor is where a row should have been. That line is consumed, unless it can stand on its own.
void fail_inside(Cursor& cursor, const Cells& cells, bool stated, const Spelling& spelling, Grid& grid,
                 Record& record) {
    const Shape shape = grid.shape;
    grid.passing = true;
    Cursor next = cursor;
    const auto line = next.take_line();
    const TextLine text(line && !line->too_long ? line->text : "", spelling);
    const bool short_text =
        text.kind == TextLine::Kind::Other && count_digits(text.text) <= shape.cells() - shape.columns;
    const bool size = (stated && text.as_size()) || repeats_size(text, shape);
    const bool stands_alone = size || text.ends_with_colon() || holds_board(text.text, spelling);
    const bool may_be_row = short_text || text.is_fragment(spelling);
    if (stands_alone || !may_be_row || (short_text && is_stray(text, next, spelling))) {
        const bool may_advise = !stated && cells.stray.empty();
        return record.fail(too_few_rows(grid.rows, shape) +
                           (may_advise ? size_advice(cells, shape.columns, cursor.glance(), spelling) : ""));
    }
    record.fault_line = cursor.line;
    const bool numbers = text.kind == TextLine::Kind::Numbers;
    record.fail((numbers ? wrong_row(text.cells.count, shape) : explain(text.cells, spelling)) +
                std::string(passed_over));
    note_row(text, grid);
    cursor = next;
}

/// The rows so far of what may be a large grid.
class LargeRows {
public:
    LargeRows(std::optional<Shape> shape, std::size_t label_size, const Spelling& spelling)
        : shape_(shape), spelling_(spelling), text_(label_size, ' ') {}

    /// False if the line is no row of it. It may have spoiled cells, or some too many or too few.
    bool add(const TextLine& line, std::uint64_t number) {
        Cells cells = read_wide(line.text, spelling_);
        const bool garbled = !cells.stray.empty() || cells.packed;
        if (garbled) cells = numbers_in(line.text);
        const int width = garbled ? count_words(line.text) : cells.count;
        if (widths_.empty()) {
            bracketed_ = line.bracket_balance() > 0;
            may_repeat_ =
                shape_ && width == shape_->columns && width > 4 && line.kind != TextLine::Kind::Board;
        }
        const bool mostly_cells = cells.count > 0 && width - cells.count <= std::max(1, width / 4);
        const bool is_record = line.text.find_first_of(":=") != npos || line.marks.has_long_number() ||
                               (cells.rows != 0 && !bracketed_);
        if (!mostly_cells || is_record || !is_about_right(width)) return false;
        if (garbled && spoiled_line_ == 0) spoiled_line_ = number;
        widths_.emplace_back(width, number);
        std::ranges::copy(cells.all(), std::back_inserter(values_));
        open_ += line.bracket_balance();
        text_.append(line.text) += '\n';
        return true;
    }

    /// Takes a line of nothing but brackets.
    bool add_brackets(const TextLine& line) {
        if (!bracketed_ || line.bracket_balance() == 0) return false;
        open_ += line.bracket_balance();
        text_.append(line.text);
        return true;
    }

    [[nodiscard]] int rows() const { return static_cast<int>(widths_.size()); }
    /// Of the first three rows the middle one, since any may be spoiled.
    [[nodiscard]] int width() const {
        if (shape_) return shape_->columns;
        if (rows() < 3) return std::ranges::max(widths_).first;
        return std::clamp(widths_[2].first, std::min(widths_[0], widths_[1]).first,
                          std::max(widths_[0], widths_[1]).first);
    }
    [[nodiscard]] int height() const { return shape_ ? shape_->rows : std::max(width(), 3); }
    [[nodiscard]] bool is_whole() const {
        return rows() > 0 && (bracketed_ ? open_ <= 0 : rows() >= height());
    }

    /// It is asked after each row, so that lines that are something else are not waited for.
    [[nodiscard]] bool may_be_large() const {
        const bool narrow = !shape_ && !bracketed_ && rows() >= 3 && width() <= 4;
        const bool ragged = (rows() == 2 || rows() == 3) && !mostly_fit();
        const bool repeats = rows() <= 3 && values_.size() >= 8 && !differ();
        return !(narrow || ragged || repeats);
    }
    [[nodiscard]] bool is_large() const {
        const bool stated = shape_ && (rows() > 1 || !shape_of(read_cells(text_, spelling_), spelling_));
        const bool too_many_for_small = rows() > 1 && std::ssize(values_) > compact_cells;
        const bool is_grid = rows() > 0 && may_be_large() && mostly_fit() && differ();
        return is_grid && (stated || too_many_for_small);
    }

    void finish(Feed feed, Record& record) {
        const auto odd = std::ranges::find_if(widths_, [&](const auto& row) { return row.first != width(); });
        const Shape shape{height(), width()};
        record.spare = std::move(text_);
        Cells cells = read_board(record.spare, spelling_);
        if (!bracketed_ && rows() < shape.rows) {
            std::string advice = shape_ ? "" : size_that_fits(cells, {rows(), width()}, spelling_);
            const bool lacks_first_row = !shape_ && rows() + 1 == width() && square_of(width());
            if (lacks_first_row && feed != Feed::File) advice = "; on a pipe, such a grid needs a size line";
            return record.fail(too_few_rows(rows(), shape) + advice);
        }
        if (spoiled_line_ != 0) record.fault_line = spoiled_line_;
        const bool only_ragged = !bracketed_ && spoiled_line_ == 0 && odd != widths_.end();
        if (only_ragged && !legal_board(cells, spelling_)) {
            record.fault_line = odd->second;
            return record.fail(wrong_row(odd->first, shape));
        }
        cells.large = true;
        record.set_board(record.spare, cells);
    }

private:
    [[nodiscard]] bool differ() const { return may_repeat_ || mostly_differ(values_); }
    [[nodiscard]] bool mostly_fit() const {
        return bracketed_ ||
               2 * std::ranges::count(widths_, width(), &std::pair<int, std::uint64_t>::first) >= rows();
    }

    [[nodiscard]] Cells numbers_in(std::string_view text) const {
        Cells all;
        for (std::string_view word; !(word = take_word(text)).empty();) {
            const Cells cell = read_wide(word, spelling_);
            if (cell.stray.empty() && cell.count == 1) all.append(cell);
        }
        return all;
    }

    [[nodiscard]] bool is_about_right(int cells) const {
        if (bracketed_ || (!shape_ && widths_.empty())) return cells <= 10 * max_side;
        // A narrow grid's first row must be right, or a count would pass for it.
        const int slack = !widths_.empty() ? std::max(1, width() / 2) : width() < 4 ? 0 : 1;
        return std::abs(cells - width()) <= slack;
    }

    std::optional<Shape> shape_;
    const Spelling& spelling_;
    std::string text_;
    std::vector<std::pair<int, std::uint64_t>> widths_;  // And each one's line.
    WideTiles values_;
    bool bracketed_ = false;
    bool may_repeat_ = false;  // Its size is stated, and its rows could be nothing else.
    int open_ = 0;
    std::uint64_t spoiled_line_ = 0;
};

}  // namespace

std::optional<Shape> starts_grid(const TextLine& line, Cursor below, const Spelling& spelling) {
    const Shape expected = spelling.expected();
    if (!expected.is_compact()) return std::nullopt;
    if (line.is_row(expected.columns)) return expected;
    if (line.opens_brackets()) return Shape{expected.rows, line.cells.count};
    if (line.is_row_of_4x4(spelling)) return Shape{4, 4};
    for (const Shape shape : {expected, spelling.shape.value_or(Shape{4, 4})}) {
        if (!line.is_garbled_row(shape.columns, spelling)) continue;
        for (int looked = 0; looked < 2; ++looked) {
            const TextLine row(below.take_text(), spelling);
            if (row.is_row(shape.columns)) return shape;
            if (row.kind != TextLine::Kind::Rule) break;
        }
        break;
    }
    return std::nullopt;
}

void read_grid(Cursor& cursor, Shape shape, bool stated, std::size_t label_size, const Spelling& spelling,
               Grid& grid, Record& record) {
    grid = {shape};
    const char* const first = cursor.rest().data() + label_size;
    std::string_view all;
    bool bracketed = false;
    bool has_empty_cell = false;
    Cells cells;
    while (grid.rows < (bracketed ? most_rows : shape.rows)) {
        Cursor next = cursor;
        const auto line = next.take_line();
        if (!line || line->too_long) return fail_inside(cursor, cells, stated, spelling, grid, record);
        const TextLine text(line->text.substr(std::exchange(label_size, 0)), spelling);
        bracketed = bracketed || (grid.rows == 0 && !stated && text.opens_brackets());
        const bool closes = bracketed && text.bracket_balance() < 0;
        const bool is_next_size = !cells.packed && grid.rows > 0 && repeats_size(text, shape);
        if (text.is_row(shape.columns) && !is_next_size) {
            note_row(text, grid);
            cells.append(text.cells);
            cells.packed = text.cells.packed;
        } else if (text.is_garbled_row(shape.columns, spelling)) {
            note_row(text, grid);
            if (cells.stray.empty()) record.fault_line = cursor.line;
            cells.stray = text.cells.stray.empty() ? text.text : text.cells.stray;
            has_empty_cell = has_empty_cell || text.cells.stray.empty();
        } else if (!is_inner_rule(text, grid) && !(closes && text.skipped())) {
            return fail_inside(cursor, cells, stated, spelling, grid, record);
        }
        all = {first, text.text.data() + text.text.size()};
        cursor = next;
        if (closes) break;
    }
    cells.rows = grid.rows > 1 ? grid.rows : 0;
    has_empty_cell ? record.fail("the row has an empty cell") : record.set_board(all, cells);
    grid = {};
}

bool read_gapped_grid(Cursor& cursor, Shape shape, std::size_t label_size, const Spelling& spelling,
                      Record& record) {
    if (!shape.is_compact()) return false;
    Cursor next = cursor;
    std::string rows(label_size, ' ');
    unsigned lacking = (1U << shape.cells()) - 2;
    bool has_short_row = false;
    // It gives up at the first line that tells, so as not to wait for more.
    for (Grid grid{shape}; grid.rows < shape.rows;) {
        const auto line = next.take_line();
        const TextLine row(line ? line->text.substr(std::exchange(label_size, 0)) : "", spelling);
        if (is_inner_rule(row, grid)) continue;
        const bool is_first_short = row.is_row(shape.columns - 1) && !std::exchange(has_short_row, true);
        if (!row.is_row(shape.columns) && !is_first_short) return false;
        for (const Tile tile : std::span(row.cells.values).first(row.cells.count)) {
            if ((lacking & tile_bits[tile]) == 0) return false;
            lacking -= tile_bits[tile];
        }
        note_row(row, grid);
        const bool has_comment = row.text.data() + row.text.size() != line->text.data() + line->text.size();
        rows.append(has_comment ? row.text.substr(0, row.text.find_last_not_of(' ') + 1) : row.text) += '\n';
    }
    auto cells = read_with_gap(rows, {shape, spelling.blank});
    if (cells) cells->rows = shape.rows;
    cells ? record.set_board("", *cells) : record.fail(std::string(no_gap_shows));
    cursor = next;
    return true;
}

void fail_at_fragment(const TextLine& line, Cursor below, const Spelling& spelling, Grid& grid,
                      Record& record) {
    grid = {.shape = spelling.expected(), .passing = true, .lone_words = count_words(line.text) == 1};
    note_row(line, grid);
    const std::string advice = line.kind == TextLine::Kind::Numbers
                                   ? size_advice(line.cells, line.cells.count, below.glance(), spelling)
                                   : "";
    record.fail(explain(line.cells, spelling) +
                (advice.empty() ? spelling_advice(line.text, line.cells, spelling) : advice) +
                std::string(passed_over));
}

bool passes_over(const TextLine& line, const Spelling& spelling, Grid& grid) {
    if (!grid.passing) return false;
    if (line.skipped()) {
        grid.passing = is_inner_rule(line, grid);
        return true;
    }
    const bool row = line.is_row(grid.shape.columns) || line.is_row(spelling.expected().columns);
    const bool is_next_fault = grid.lone_words && count_words(line.text) == 1;
    grid.passing = row || (line.is_fragment(spelling) && !is_next_fault);
    grid.lone_words = false;
    if (grid.passing) note_row(line, grid);
    return grid.passing;
}

bool read_large_grid(Cursor& cursor, std::optional<Shape> shape, std::size_t label_size,
                     const Spelling& spelling, Record& record) {
    if (shape && shape->is_compact()) return false;
    LargeRows rows(shape, label_size, spelling);
    Cursor end = cursor;
    bool drawn = false;
    for (Cursor next = cursor; !rows.is_whole() && rows.may_be_large();) {
        const auto line = next.take_line();
        if (!line || line->too_long) break;
        const TextLine text(line->text.substr(std::exchange(label_size, 0)), spelling);
        if (std::exchange(drawn, false) && text.kind == TextLine::Kind::Rule) continue;
        const std::uint64_t number = end.line + (next.line - end.line > 1 ? 1 : 0);
        if (text.skipped() ? !rows.add_brackets(text) : !rows.add(text, number)) break;
        drawn = text.is_drawn();
        end = next;
        // A first line that may be a board is due its answer: on a pipe if it is legal, at a terminal always.
        const bool may_stand_alone = rows.rows() == 1 && !shape && text.bracket_balance() <= 0;
        const bool is_due = may_stand_alone && cursor.chunk->feed != Feed::File;
        if (is_due && legal_board(read_board(text.text, spelling), spelling)) return false;
        next.patient = cursor.patient && !(may_stand_alone && rows.width() > 7);
    }
    if (!rows.is_large()) return false;
    rows.finish(cursor.chunk->feed, record);
    cursor.at = end.at;
    cursor.line = end.line;
    return true;
}

bool at_legal_grid(Cursor cursor, const Spelling& spelling, std::optional<Shape> shape) {
    const TextLine line(cursor.peek_text(), spelling);
    const std::size_t label = line.label_size();
    if (!shape) shape = starts_grid(TextLine(line.text.substr(label), spelling), cursor, spelling);
    Grid grid;
    Record record;
    const bool is_read =
        read_large_grid(cursor, shape ? shape : spelling.shape, label, spelling, record) ||
        read_gapped_grid(cursor, shape.value_or(spelling.expected()), label, spelling, record);
    if (!is_read && shape) read_grid(cursor, *shape, true, label, spelling, grid, record);
    return record.is_legal_board(spelling);
}

bool is_stray(const TextLine& line, const Cursor& below, const Spelling& spelling) {
    const TextLine row(below.glance().peek_text(), spelling);
    const std::string_view own = line.text.substr(line.label_size());
    std::string_view rest = own;
    const std::string_view first = take_word(rest);
    const bool starts_with_cell = count_letters(first) < 2 || is_lost(first);
    const auto divided = [](std::string_view text) { return text.find_first_of(",;|") != npos; };
    const bool has_cells = row.cells.packed
                               ? count_words(own) == 1 && count_digits(own) > 1
                               : count_words(own) == row.cells.count || read_wide(own, spelling).count > 1;
    const bool is_like_row = starts_with_cell && has_cells && divided(own) == divided(row.text);
    return (!is_like_row || row.label_size() != 0) && at_legal_grid(below.glance(), spelling);
}

}  // namespace tilebase::detail
