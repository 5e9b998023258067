// The table of one pattern: a few tiles and the blank, on a board of up to 64 cells.
#pragma once

#include <functional>

#include "query/search/large_grid.hpp"

namespace tilebase::detail {

/// Where only the pattern's moves count, it needs its Manhattan distance and some *extra* moves, in pairs.
/// The blank's cell matters only if the tiles wall some cells off, so few placings differ in their extras.
struct ExtraMoves {
    /// By placing, which has a digit for each tile's cell, the first tile's lowest.
    std::vector<std::uint16_t> kinds;
    /// By kind, then by the blank's cell.
    std::vector<std::array<std::uint8_t, 64>> extras;
};

/// For two tiles or more. It calls `pulse` several times a millisecond.
ExtraMoves extra_moves(const SearchGrid& grid, std::span<const int> tiles,
                       const std::function<void()>& pulse);

}  // namespace tilebase::detail
