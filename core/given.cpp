#include "tilebase/given.hpp"
#include "core/board.hpp"
#include "core/gaps.hpp"
#include "core/large_notation.hpp"
#include "core/text.hpp"

namespace tilebase {

using namespace detail;

namespace {

void require_room(std::ptrdiff_t cells) {
    constexpr int most = max_side * max_side;
    if (cells == most) throw BoardError(formatted("a board has at most {} cells", with_commas(most)));
}

}  // namespace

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

/// Of numbers, with 0 for the blank.
template <class AnyCells>
AnyCells Given::cells() const {
    WideTiles renumbered;
    if (!blank_.empty()) renumber(renumbered = values_, symbol_at_, blank_);
    AnyCells cells;
    for (const WideTile value : blank_.empty() ? values_ : renumbered) {
        if (value > std::numeric_limits<Tile>::max() && values_.size() <= compact_cells) {
            throw BoardError(formatted("{} is no tile", value));
        }
        cells.push(value);
    }
    cells.rows = rows_ == 1 || rows_ == cells.count ? 0 : rows_;
    cells.ragged = ragged_ || (width_ > 0 && cells.count != rows_ * width_);
    return cells;
}

Board Given::board(std::optional<Shape> shape) const {
    if (shape) supported_or_fail(*shape);
    if (text_) return parse_board(*text_, {shape, blank_});
    if (values_.size() <= compact_cells) return board_of(cells<Cells>(), {shape});
    return large_board_of(cells<LargeCells>(), {shape}).legal();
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
    const Spelling spelling{.blank = text_ ? blank_ : ""};
    const Cells small = text_ ? read_board(*text_, spelling) : cells<Cells>();
    if (text_ ? !is_meant_as_large(*text_, small, spelling) : small.count <= compact_cells) {
        return grid_shape(small, spelling);
    }
    const auto grid =
        (text_ ? read_large_board(*text_, spelling) : large_board_of(cells<LargeCells>(), {})).grid;
    return grid ? std::optional(grid->shape()) : std::nullopt;
}

}  // namespace tilebase
