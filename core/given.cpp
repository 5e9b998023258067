#include "tilebase/given.hpp"

#include "core/gaps.hpp"
#include "core/goal.hpp"
#include "core/notation.hpp"
#include "platform/text.hpp"

namespace tilebase {

using namespace detail;

Given::Given(const Board& board)
    : tiles_(board.by_cell()), count_(board.shape().cells()), rows_(board.rows()) {}

void Given::add(double number) {
    // Those that a byte holds are left to `explain`, which knows the board's range.
    if (!(number >= 0 && number <= 255) || static_cast<Tile>(number) != number) {
        throw BoardError(formatted("{} is no tile", number));
    }
    if (count_ == max_cells * max_cells) {
        throw BoardError(formatted("a board has at most {} cells", max_cells));
    }
    if (count_ < max_cells) tiles_[count_] = static_cast<Tile>(number);
    ++count_;
}

void Given::end_row() {
    if (++rows_ > max_cells) throw BoardError(formatted("a board has at most {} cells", max_cells));
    if (rows_ == 1) width_ = count_;
    ragged_ = ragged_ || count_ != rows_ * width_;
}

template <class Use>
auto Given::with_cells(std::optional<Shape> shape, const Use& use) const {
    if (shape && !shape->supported()) throw BoardError(shape_limit(*shape));
    const Spelling spelling{.shape = shape};
    if (text_) return use(read_board(*text_, spelling), spelling);
    const bool flat = rows_ == 1 || rows_ == count_;
    const bool ragged = ragged_ || (rows_ > 0 && width_ > 0 && count_ != rows_ * width_);
    return use(Cells{.count = count_, .rows = flat ? 0 : rows_, .ragged = ragged, .values = tiles_},
               spelling);
}

Board Given::board(std::optional<Shape> shape) const {
    return with_cells(shape, [](const Cells& cells, const Spelling& spelling) {
        if (const auto board = legal_board(cells, spelling)) return *board;
        throw BoardError(explain(cells, spelling));
    });
}

Board Given::goal(std::optional<Shape> shape) const {
    if (shape && !shape->supported()) throw BoardError(shape_limit(*shape));
    const auto name = text_ ? parse_goal_name(*text_) : std::nullopt;
    try {
        return name ? goal_board(*name, shape.value_or(Shape{})) : board(shape);
    } catch (const BoardError& error) {
        throw BoardError(formatted("a goal is last, first, snail or a board: {}", error.what()));
    }
}

std::optional<Shape> Given::shape() const {
    if (text_ && parse_goal_name(*text_)) return std::nullopt;
    return with_cells(std::nullopt, grid_shape);
}

}  // namespace tilebase
