#include "query/read/stated.hpp"

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// 0 unless it is a number that a side could have.
int side_length(std::string_view text) {
    const int length = is_small_number(text) ? whole_number(bare(text)).value_or(0) : 0;
    return length >= 2 && length <= max_side ? length : 0;
}

/// `2x8` or `2×8`. With longer sides it is a packed board, such as `1234x6758`.
std::optional<Shape> crossed(std::string_view text) {
    const auto shape = text.size() >= 3 && text.size() <= 10 ? parse_shape(bare(text)) : std::nullopt;
    return shape && std::min(shape->rows, shape->columns) >= 2 &&
                   std::max(shape->rows, shape->columns) <= max_side
               ? shape
               : std::nullopt;
}

}  // namespace

Stated Stated::over(const Stated& before) const {
    if (!*this) return before;
    Stated both{rows, columns, order, before.earlier | earlier,
                earlier_large.rows != 0 ? earlier_large : before.earlier_large};
    if (is_large({before.rows, before.columns}) && before.order != Order::Either) {
        both.earlier_large = {before.rows, before.columns};
    }
    if (const Shape shape{before.rows, before.columns}; shape.is_compact() && before.order != Order::Either) {
        const int shift = 4 * (shape.cells() - 1);
        both.earlier = (both.earlier & ~(std::uint64_t{15} << shift)) | std::uint64_t(shape.rows) << shift;
    }
    return both;
}

bool Stated::add_field(Side side, std::string_view text) {
    if (side == Side::Rows || side == Side::Columns) {
        const int length = side_length(text);
        if (length != 0 && order != Order::Known) *this = {};
        if (length != 0) (side == Side::Rows ? rows : columns) = length;
        return length != 0;
    }
    Stated both;
    if (const auto shape = crossed(text)) {
        both = {shape->rows, shape->columns, side == Side::Both ? Order::RowsFirst : Order::Either};
    } else if (side == Side::Both) {  // `4` or `[2, 8]`
        const int first = side_length(take_word(text));
        const std::string_view second = take_word(text);
        if (take_word(text).empty()) {
            both = {first, second.empty() ? first : side_length(second), Order::Either};
        }
    }
    if (both.rows == 0 || both.columns == 0) return false;
    if (!*this || order != Order::Known) *this = both.over(*this);  // Sides that are named come first.
    return true;
}

bool Stated::add_label(std::string_view label) {
    std::optional<Shape> only = crossed(trim(label, " :"));
    Stated sides;
    for (std::string_view before, word; !(word = trim(take_word(label), ":")).empty(); before = word) {
        const auto shape = crossed(word);
        if (shape && only && shape != only) return false;
        if (shape) only = shape;
        if (side_length(word) != 0 || shape) sides.add_field(Name(before).side, word);
    }
    // One side alone may be of something else: `beam width 2`.
    const bool named = sides.rows != 0 && sides.columns != 0;
    if (only || named) *this = (named ? sides : Stated{only->rows, only->columns, Order::Either}).over(*this);
    return only || named;
}

std::optional<Shape> Stated::shape_for(const Cells& cells, const Spelling& spelling) const {
    if (!*this || !cells.flat()) return std::nullopt;
    const Shape shape{rows != 0 ? rows : cells.count / columns, columns != 0 ? columns : cells.count / rows};
    if (shape.cells() != cells.count || !shape.supported()) {
        if (cells.count > compact_cells && cells.count == earlier_large.cells()) return earlier_large;
        const auto before = static_cast<int>(
            cells.count > 0 && cells.count <= compact_cells ? earlier >> 4 * (cells.count - 1) & 15 : 0);
        return before != 0 ? std::optional(Shape{before, cells.count / before}) : std::nullopt;
    }
    const Shape turned{shape.columns, shape.rows};
    return order != Order::Known && spelling.shape == turned ? turned : shape;
}

bool Stated::leaves_doubt(const Cells& cells, const Spelling& spelling) const {
    return order == Order::Either && rows != columns && !spelling.shape && rows * columns == cells.count &&
           shape_for(cells, spelling);
}

Cells Stated::shaped(Cells cells, const Spelling& spelling) const {
    if (const auto shape = shape_for(cells, spelling)) cells.rows = shape->rows;
    return cells;
}

Cells Stated::read(std::string_view text, const Spelling& spelling) const {
    const Cells cells = read_board(text, spelling);
    if (spelling.shape || !Shape{rows, columns}.is_compact() || shape_of(cells, spelling)) return cells;
    const Spelling sized{Shape{rows, columns}, spelling.blank, spelling.pad_zero};
    const Cells other = read_board(text, sized);
    return shape_of(other, sized) ? other : cells;
}

}  // namespace tilebase::detail
