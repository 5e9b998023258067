#include "query/input/syntax/stated.hpp"

#include "platform/text.hpp"

namespace tilebase::detail {
namespace {

/// 0 unless it is a number that a side could have.
int side_length(std::string_view text) {
    const int length = is_small_number(text) ? whole_number(bare(text)).value_or(0) : 0;
    return length >= 2 && length <= max_side ? length : 0;
}

/// `2x8` or `2×8`. With longer sides it is a packed board, such as `1234x6758`.
std::optional<Shape> crossed(std::string_view text) {
    constexpr std::string_view times = "\u00D7";
    if (text.size() < 3 || text.size() > 10) return std::nullopt;
    std::string plain(bare(text));
    if (const std::size_t at = plain.find(times); at != npos) plain.replace(at, times.size(), "x");
    const auto shape = parse_shape(plain);
    return shape && std::min(shape->rows, shape->columns) >= 2 &&
                   std::max(shape->rows, shape->columns) <= max_side
               ? shape
               : std::nullopt;
}

}  // namespace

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
        if (take_word(text).empty())
            both = {first, second.empty() ? first : side_length(second), Order::Either};
    }
    if (both.rows == 0 || both.columns == 0) return false;
    if (!*this || order != Order::Known) *this = both;  // Sides that are named come first.
    return true;
}

bool Stated::add_label(std::string_view label) {
    std::optional<Shape> only = crossed(trim(label, " :"));
    Stated sides;
    for (std::string_view before, word; !(word = trim(take_word(label), ":")).empty(); before = word) {
        const auto shape = crossed(word);
        if (shape && only && shape != only) return false;
        if (shape) only = shape;
        if (side_length(word) != 0) sides.add_field(Name(before).side, word);
    }
    // One side alone may be of something else: `beam width 2`.
    const bool named = sides.rows != 0 && sides.columns != 0;
    if (only || named) *this = named ? sides : Stated{only->rows, only->columns, Order::Either};
    return only || named;
}

std::optional<Shape> Stated::shape_for(const Cells& cells, const Spelling& spelling) const {
    if (!*this || !cells.flat()) return std::nullopt;
    const Shape shape{rows != 0 ? rows : cells.count / columns, columns != 0 ? columns : cells.count / rows};
    if (shape.cells() != cells.count || !shape.supported()) return std::nullopt;
    const Shape turned{shape.columns, shape.rows};
    return order != Order::Known && spelling.shape == turned ? turned : shape;
}

bool Stated::leaves_doubt(const Cells& cells, const Spelling& spelling) const {
    return order == Order::Either && rows != columns && !spelling.shape && shape_for(cells, spelling);
}

Cells Stated::shaped(Cells cells, const Spelling& spelling) const {
    if (const auto shape = shape_for(cells, spelling)) cells.rows = shape->rows;
    return cells;
}

Cells Stated::read(std::string_view text, const Spelling& spelling) const {
    const Cells cells = read_board(text, spelling);
    if (spelling.shape || !Shape{rows, columns}.supported() || shape_of(cells, spelling)) return cells;
    const Spelling sized{Shape{rows, columns}, spelling.blank, spelling.pad_zero};
    const Cells other = read_board(text, sized);
    return shape_of(other, sized) ? other : cells;
}

}  // namespace tilebase::detail
