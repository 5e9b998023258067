#include "query/read/sizes.hpp"

#include "core/text.hpp"
#include "query/read/grid.hpp"
#include "query/read/large_grid.hpp"

namespace tilebase::detail {
namespace {

TextLine take_text(Cursor& cursor, const Spelling& spelling) {
    const auto line = cursor.take_line();
    return {line ? line->text : "", spelling};
}

}  // namespace

bool fits_as_row(const TextLine& line, Cursor below, const Spelling& spelling) {
    if (!line.is_row(spelling.expected().columns)) return false;
    if (!line.cells.packed && line.cells.symbol_at != 1) return true;
    const TextLine next = take_text(below, spelling);
    if (!line.cells.packed) return next.kind != TextLine::Kind::Board;  // `2 x 8`
    return (next.cells.packed && next.is_fragment(spelling)) ||
           (count_words(next.text) == 1 && next.is_garbled_row(line.cells.count, spelling));
}

std::optional<SizeLine> read_size_line(const TextLine& line, Cursor below, const Spelling& spelling) {
    const auto shape = line.as_size();
    if (!shape || line.bracket_balance() > 0) return std::nullopt;
    const bool one_number = line.as_count({}).has_value();
    // `3x3` and `2 2` repeat a number, so they are no row of a legal board.
    if ((one_number || shape->rows != shape->columns) && spelling.expected().is_compact() &&
        fits_as_row(line, below, spelling)) {
        return std::nullopt;
    }

    const bool both_small = shape->is_compact() && spelling.expected().is_compact();
    if (one_number && spelling.shape && spelling.shape != shape && !both_small) {
        return std::nullopt;  // A count.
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

std::optional<std::string_view> take_cell_lines(Cursor& cursor, int count) {
    const bool wide = count > 100;
    Cursor next = cursor;
    for (; count > 0; --count) {
        const std::string_view line = trim(next.take_line().value_or(Line{}).text, " \t,");
        if (line.empty() || line.size() > (wide ? 4U : 2U)) return std::nullopt;
    }
    const std::string_view lines = cursor.rest().substr(0, next.at - cursor.at);
    cursor = next;
    return lines;
}

bool is_whole_large(const TextLine& line, Shape shape) {
    return !shape.is_compact() &&
           (line.cells.count == shape.cells() || std::abs(count_words(line.text) - shape.cells()) <= 1);
}

}  // namespace tilebase::detail
