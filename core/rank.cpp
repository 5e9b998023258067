#include "core/rank.hpp"

namespace tilebase::detail {

Board board_of(Shape shape, int blank, std::uint32_t index) {
    Tiles tiles{};
    std::uint64_t unused = 0xBA987654321;  // One tile a nibble, the smallest lowest.
    int left = shape.cells() - 1;
    for (int cell = 0; cell < shape.cells(); ++cell) {
        if (cell == blank) continue;
        const std::uint32_t weight = factorial[--left];
        const std::uint32_t shift = 4 * (index / weight);
        index %= weight;
        tiles[cell] = static_cast<Tile>(unused >> shift & 15);
        const std::uint64_t below = (std::uint64_t{1} << shift) - 1;
        unused = (unused & below) | (unused >> 4 & ~below);
    }
    return Board::unchecked(shape, tiles);
}

Ranking::Ranking(const Board& goal) : shape_(goal.shape()) {
    // A move along a row keeps the order. One between rows takes a tile past cols - 1 others.
    const Order order = order_of(goal);
    for (int cell = 0; cell < shape_.cells(); ++cell) {
        const int passed = (cell / shape_.columns - order.blank / shape_.columns) * (shape_.columns - 1);
        if (order.odd != (passed % 2 != 0)) odd_cells_ |= 1U << cell;
    }
}

Board Ranking::unrank(Rank rank) const noexcept {
    const auto blank = static_cast<int>(rank / states_per_blank(shape_));
    Board board = board_of(shape_, blank, rank % states_per_blank(shape_) * 2);
    if (order_of(board).odd == odd_at(blank)) return board;
    const int last = shape_.cells() - 1;
    return board.swapped(blank >= last - 1 ? last - 2 : last - 1, blank == last ? last - 1 : last);
}

MoveTable::MoveTable(Shape shape, int from, int to) {
    const std::uint32_t from_window_on = factorial[shape.cells() - 1 - std::min(from, to)];
    const std::uint32_t after_window = factorial[shape.cells() - 1 - std::max(from, to)];
    reciprocal_ = ~std::uint64_t{0} / from_window_on + 1;
    windows_ = from_window_on / after_window;
    change_.resize(windows_);
    for (std::uint32_t window = 0, order = 0; window < windows_; ++window, order += after_window) {
        change_[window] = order_of(board_of(shape, from, order).swapped(from, to)).index - order;
    }
}

}  // namespace tilebase::detail
