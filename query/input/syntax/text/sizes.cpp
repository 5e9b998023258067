#include "query/input/syntax/text/sizes.hpp"

#include "platform/text.hpp"
#include "query/input/syntax/text/grid.hpp"

namespace tilebase::detail {
namespace {

TextLine take_text(Cursor& cursor, const Spelling& spelling) {
    const auto line = cursor.take_line();
    return {line ? line->text : "", spelling};
}

/// Two rows of a 9x9 have nine numbers over 9. Two 3x3 boards under a count of 9 have none.
bool are_wide_rows(Cursor cursor, int width, const Spelling& spelling) {
    int large = 0;
    for (int row = 0; row < 2; ++row) {
        const TextLine line = take_text(cursor, spelling);
        if (legal_board(line.cells, spelling)) return false;
        for (std::string_view rest = line.text, word; !(word = take_word(rest)).empty();) {
            large += parse_decimal<int>(word) > width ? 1 : 0;
        }
    }
    return large >= width - 1;
}

}  // namespace

bool fits_as_row(const TextLine& line, Cursor below, const Spelling& spelling) {
    if (!line.is_row(spelling.expected().columns)) return false;
    if (!line.cells.packed && line.cells.symbol_at != 1) return true;
    const TextLine next = take_text(below, spelling);
    if (!line.cells.packed) return next.kind != TextLine::Kind::Board;  // `2 x 8`
    return (next.cells.packed && next.is_fragment(spelling)) ||
           next.is_garbled_row(line.cells.count, spelling);
}

std::optional<SizeLine> read_size_line(const TextLine& line, Cursor below, const Spelling& spelling) {
    const auto shape = line.as_size();
    if (!shape) return std::nullopt;
    const bool one_number = line.as_count({}).has_value();
    // `3x3` and `2 2` repeat a number, so they are no row of a legal board.
    if ((one_number || shape->rows != shape->columns) && fits_as_row(line, below, spelling)) {
        return std::nullopt;
    }

    SizeLine size{*shape, below};
    for (; below.peek_line(); size.first_row = below) {
        const TextLine text = take_text(below, spelling);
        if (text.skipped()) continue;
        const Name said(text.text);
        if ((text.ends_with_colon() && !looks_like_puzzle(text.text)) ||
            (said.is_role && is_prose(text.text) && text.label_size() == 0)) {
            if (one_number && spelling.shape && spelling.shape != shape) return std::nullopt;  // A count.
            if (said.heading() != Role::None) size.heading = said.heading();
            continue;
        }
        const TextLine row(text.text.substr(text.label_size()), spelling);
        if (!shape->supported()) {
            const bool crossed = line.text.find_first_of("xX") != std::string_view::npos;
            const int words = count_words(row.text);
            const bool rows = words == shape->columns && row.kind != TextLine::Kind::Board &&
                              !holds_board(text.text, spelling);
            const bool wide = words == shape->columns && row.kind == TextLine::Kind::Board &&
                              are_wide_rows(size.first_row, words, spelling);
            const bool numbers =
                2 * count_digits(row.text) > count_letters(row.text) && !row.has_long_number();
            return crossed || wide || (rows && numbers) || (!one_number && words == shape->cells())
                       ? std::optional(size)
                       : std::nullopt;
        }
        const bool whole = !one_number && shape_of(row.cells, {shape}) == shape;
        Cursor ahead = size.first_row;
        Record unused;
        const bool follows = whole || row.is_row(shape->columns) ||
                             row.is_garbled_row(shape->columns, spelling) ||
                             take_cell_lines(ahead, shape->cells()) ||
                             read_gapped_grid(ahead, *shape, text.label_size(), spelling, unused);
        return follows ? std::optional(size) : std::nullopt;
    }
    return std::nullopt;
}

std::optional<std::string_view> take_cell_lines(Cursor& cursor, int count) {
    Cursor next = cursor;
    for (; count > 0; --count) {
        const std::string_view line = trim(next.take_line().value_or(Line{}).text, " \t,");
        if (line.empty() || line.size() > 2) return std::nullopt;
    }
    const std::string_view lines = cursor.rest().substr(0, next.at - cursor.at);
    cursor = next;
    return lines;
}

void skip_rows(Cursor& cursor, Shape shape, const Spelling& spelling) {
    for (int rows = 0; rows < shape.rows;) {
        Cursor next = cursor;
        const auto line = next.take_line();
        if (!line || line->too_long) return;
        const TextLine text(line->text, spelling);
        const int words = count_words(text.text);
        const bool other = words != shape.columns &&
                           (text.kind == TextLine::Kind::Board || text.as_size() || text.ends_with_colon());
        if (text.kind == TextLine::Kind::Empty || other) return;
        cursor = next;
        if (!text.skipped()) rows += words == shape.cells() ? shape.rows : 1;
    }
}

}  // namespace tilebase::detail
