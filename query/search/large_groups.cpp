#include "query/search/large_groups.hpp"

#include <numeric>

namespace tilebase::detail {
namespace {

/// A tile's place on a path that winds through bands of two rows, or of two columns.
std::array<int, 3> place_in_bands(const SearchGrid& grid, int tile, bool by_columns) {
    const auto [rows, columns] = grid.shape;
    const SearchGrid::Cell cell = grid.cells[tile];
    int across = 2 * grid.cells[grid.home].row < rows ? cell.row : rows - 1 - cell.row;
    int along = 2 * grid.cells[grid.home].column < columns ? cell.column : columns - 1 - cell.column;
    if (by_columns) std::swap(across, along);
    const int band = std::min(across / 2, (by_columns ? columns : rows) / 2 - 1);
    return {band, band % 2 == 0 ? along : -along, across};
}

/// The first group closes round the blank. Each other one grows from the most enclosed of the tiles left.
std::array<int, 3> place_in_growth(const SearchGrid& grid, int tile, const TileGroup& group,
                                   const TileGroup& left) {
    const auto beside =
        static_cast<int>(std::ranges::count(left, 1, [&](int other) { return grid.apart(tile, other); }));
    const int from_blank = grid.apart(tile, grid.home);
    if (group.size() + left.size() + 1 == grid.cells.size()) return {from_blank, -beside, 0};
    int from_group = 0;
    for (const int other : group) from_group += grid.apart(tile, other);
    return {from_group, beside, from_blank};
}

}  // namespace

std::vector<int> group_sizes(const SearchGrid& grid, int most) {
    const int tiles = grid.shape.cells() - 1;
    const int groups = (tiles + most - 1) / most;
    std::vector<int> sizes(groups, tiles / groups);
    std::fill_n(sizes.begin(), tiles % groups, tiles / groups + 1);
    return sizes;
}

std::vector<TileGroup> groups_of(const SearchGrid& grid, int most, bool second) {
    // Bands would make blocks of 2x2, which their transposes add little to.
    const bool grows = most == 4 && grid.is_own_transpose();
    TileGroup left(grid.cells.size());
    std::iota(left.begin(), left.end(), 0);
    std::erase(left, grid.home);
    std::vector<TileGroup> groups;
    for (const int size : group_sizes(grid, most)) {
        TileGroup& group = groups.emplace_back();
        const auto place = [&](int tile) {
            return std::pair(
                grows ? place_in_growth(grid, tile, group, left) : place_in_bands(grid, tile, second),
                grid.cells[tile].column);
        };
        while (std::ssize(group) < size) {
            group.push_back(std::ranges::min(left, {}, place));
            std::erase(left, group.back());
        }
    }
    return groups;
}

}  // namespace tilebase::detail
