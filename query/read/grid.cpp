#include "query/read/grid.hpp"

#include <utility>

#include "core/text.hpp"
#include "query/read/spelling_advice.hpp"

namespace tilebase::detail {
namespace {

/// Brackets that never close must not swallow the file.
constexpr int most_rows = 99;

constexpr std::string_view passed_over =
    "; any rows right under it are passed over, up to the next empty line";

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
        const auto line = below.take_line();
        const TextLine row(line ? line->text : "", spelling);
        if (!row.is_row(width)) break;
        cells.append(row.cells);
    }
    cells.rows = cells.count / width;
    if (cells.rows < 2 || !legal_board(cells, spelling)) return "";
    return formatted("; for that shape, pass --size {}x{}", cells.rows, width);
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
    if (size || text.ends_with_colon() || holds_board(text.text, spelling) ||
        !(short_text || text.is_fragment(spelling))) {
        record.fail(formatted("the grid stops after {}, but a {} board needs {}{}", counted(grid.rows, "row"),
                              to_string(shape), shape.rows,
                              stated || !cells.stray.empty()
                                  ? ""
                                  : size_advice(cells, shape.columns, cursor.glance(), spelling)));
        return;
    }
    record.fault_line = cursor.line;
    const std::string cause =
        text.kind != TextLine::Kind::Numbers
            ? explain(text.cells, spelling)
            : formatted("the row has {}, but a {} board needs {}", counted(text.cells.count, "cell"),
                        to_string(shape), shape.columns);
    record.fail(cause + std::string(passed_over));
    note_row(text, grid);
    cursor = next;
}

}  // namespace

std::optional<Shape> starts_grid(const TextLine& line, Cursor below, const Spelling& spelling) {
    const Shape expected = spelling.expected();
    if (!expected.is_compact()) return std::nullopt;
    if (line.is_row(expected.columns)) return expected;
    if (line.opens_brackets()) return Shape{expected.rows, line.cells.count};
    if (!spelling.shape && line.is_row(4) && !line.cells.packed) return Shape{4, 4};
    for (const Shape shape : {expected, spelling.shape.value_or(Shape{4, 4})}) {
        if (!line.is_garbled_row(shape.columns, spelling)) continue;
        for (int looked = 0; looked < 2; ++looked) {
            const auto next = below.take_line();
            const TextLine row(next ? next->text : "", spelling);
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
        if (text.is_row(shape.columns) && (cells.packed || grid.rows == 0 || !repeats_size(text, shape))) {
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
        if (!row.is_row(shape.columns) &&
            (!row.is_row(shape.columns - 1) || std::exchange(has_short_row, true))) {
            return false;
        }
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
    grid.passing = row || (line.is_fragment(spelling) && !(grid.lone_words && count_words(line.text) == 1));
    grid.lone_words = false;
    if (grid.passing) note_row(line, grid);
    return grid.passing;
}

}  // namespace tilebase::detail
