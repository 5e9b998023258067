#include "core/notation.hpp"

#include <algorithm>
#include <span>

#include "core/text.hpp"
#include "tilebase/errors.hpp"

namespace tilebase::detail {
namespace {

/// Are the cells `lowest`, `lowest` + 1 and so on, in some order?
bool counts_from(const Cells& cells, int lowest) {
    if (cells.count > max_cells) return false;
    const auto values = std::span(cells.values).first(cells.count);
    for (int tile = lowest; tile < lowest + cells.count; ++tile) {
        if (std::ranges::find(values, tile) == values.end()) return false;
    }
    return true;
}

std::string explain_tiles(const Cells& cells, Shape shape) {
    const int count = shape.cells();
    if (counts_from(cells, 1)) {
        return concat("there is no blank, and tile ", count,
                      " is out of range; if it is the blank, pass --blank ", count);
    }
    const auto values = std::span(cells.values).first(count);
    const int highest = *std::ranges::max_element(values);
    if (highest >= count) {
        return concat("tile ", highest, " is out of range: a ", to_string(shape), " board has 1 to ",
                      count - 1);
    }
    const int repeated =
        *std::ranges::find_if(values, [&](Tile t) { return std::ranges::count(values, t) > 1; });
    return repeated == 0 ? "there is more than one blank" : concat("tile ", repeated, " is repeated");
}

std::string explain_count(const Cells& cells, const Spelling& spelling) {
    const Shape shape = spelling.expected();
    const std::string fault = concat("found ", counted(cells.count, "cell"), ", but a ", to_string(shape),
                                     " board needs ", shape.cells());
    if (cells.packed && cells.count == shape.cells() - 1 && counts_from(cells, 1)) {
        return fault + "; if a leading 0 was lost, pass --pad-zero";
    }
    const std::string size = spelling.shape ? "" : "; for another shape, pass --size";
    if (cells.packed && cells.count == shape.cells() - 1) {
        return fault + size + ", or --pad-zero for a lost 0";
    }
    if (cells.packed || cells.count < shape.cells()) return fault + size;
    return concat(fault, "; to pick some of them, pass --column, as in --column 2-", shape.cells() + 1, size);
}

}  // namespace

bool is_permutation(const Cells& cells) { return cells.flat() && cells.count >= 4 && counts_from(cells, 0); }

std::string explain(const Cells& cells, const Spelling& spelling) {
    if (std::string_view rest = cells.stray; !rest.empty()) {
        const std::string_view word = take_word(rest);
        const bool symbol = word.size() <= 5 && std::ranges::none_of(word, is_digit) &&
                            (cells.count > 0 || std::ranges::any_of(rest, is_digit));
        return concat(in_quotes(word), " is neither a tile nor a packed board",
                      symbol ? "; if it is the blank, pass --blank" : "");
    }
    if (cells.count == 0) return "there is no board";
    if (cells.ragged) return "the rows differ in length";
    const auto shape = shape_of(cells, spelling);
    if (!shape) return explain_count(cells, spelling);
    if (!shape->supported()) return shape_limit(*shape);
    if (spelling.shape && *shape != *spelling.shape) {
        return concat("the board is ", to_string(*shape), ", but ", to_string(*spelling.shape),
                      " was asked for");
    }
    return explain_tiles(cells, *shape);
}

Board parse_board(std::string_view text, const Spelling& spelling) {
    const Cells cells = read_cells(text, spelling);
    if (const auto board = legal_board(cells, spelling)) return *board;
    throw BoardError(explain(cells, spelling));
}

}  // namespace tilebase::detail
