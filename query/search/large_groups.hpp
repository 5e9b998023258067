// How the tiles of a large board are cut into patterns. Of the rules that were tried, these made the fewest
// nodes.
#pragma once

#include "query/search/large_grid.hpp"

namespace tilebase::detail {

using TileGroup = std::vector<int>;

/// The fewest sizes, none above `most`, that add up to the tiles. They differ by 1 at most, the larger first.
std::vector<int> group_sizes(const SearchGrid& grid, int most);

/// Groups of those sizes, the first at the blank's end. If the goal is not its own transpose, `second` cuts
/// them another way.
std::vector<TileGroup> groups_of(const SearchGrid& grid, int most, bool second);

}  // namespace tilebase::detail
