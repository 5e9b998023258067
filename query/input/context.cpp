#include "query/input/context.hpp"

namespace tilebase::detail {
namespace {

/// The cells in the row after the line's label, or 0 if there is no such row.
int labelled_width(const TextLine& line, const Spelling& spelling) {
    const std::size_t label = line.label_size();
    if (label == 0) return 0;
    const TextLine row(line.text.substr(label), spelling);
    return row.opens_brackets() || (row.is_row(spelling.expected().cols) && !row.cells.packed)
               ? row.cells.count
               : 0;
}

}  // namespace

bool may_start_grid(const TextLine& line, const Spelling& spelling) {
    return line.as_size() || labelled_width(line, spelling) != 0;
}

bool fits_as_row(const TextLine& line, const TextLine& below, const Spelling& spelling) {
    const int width = spelling.expected().cols;
    return line.is_row(width) &&
           (!line.cells.packed || (below.kind == TextLine::Kind::Numbers && below.cells.packed &&
                                   below.is_short(spelling.expected())));
}

std::optional<Shape> size_stated(const TextLine& line, const TextLine& below, const Spelling& spelling) {
    const auto size = line.as_size();
    if (!size) return std::nullopt;
    // `3x3` and `2 2` repeat a number, so they are no row of a legal board.
    const bool one_number = line.as_count({}).has_value();
    if ((one_number || size->rows != size->cols) && fits_as_row(line, below, spelling)) return std::nullopt;
    if (below.is_row(size->cols) && (!below.cells.packed || size->cols <= max_cells / 2)) return size;
    // Above a board on one line, a lone number is a count.
    if (below.cells.flat() && below.cells.count == size->cells() && !one_number) return size;
    return std::nullopt;
}

std::size_t label_before_grid(const TextLine& line, const TextLine& below, const Spelling& spelling) {
    const int width = labelled_width(line, spelling);
    return width != 0 && below.is_row(width) ? line.label_size() : 0;
}

}  // namespace tilebase::detail
