#include "query/search/large_patterns.hpp"

#include "query/search/large_groups.hpp"

namespace tilebase::detail {

std::uint64_t LargePatterns::bytes_for(const SearchGrid& grid, int tiles) {
    std::uint64_t bytes = 0;
    for (const int size : group_sizes(grid, tiles)) {
        std::uint64_t placings = 1;
        for (int digit = 0; digit < size; ++digit) placings *= grid.cells.size();
        bytes += placings * sizeof(std::uint16_t);
    }
    return grid.is_own_transpose() ? bytes : views * bytes;
}

LargePatterns::LargePatterns(const SearchGrid& grid, int tiles, Crew& crew,
                             const std::function<void()>& pulse)
    : cells_(grid.shape.cells()), home_(grid.home) {
    const bool turns = grid.is_own_transpose();
    for (int cell = 0; cell < cells_; ++cell) {
        const auto [row, column, exits] = grid.cells[cell];
        turned_[cell] = static_cast<std::uint8_t>(turns ? column * grid.shape.columns + row : cell);
        for (int other = 0; other < cells_; ++other) {
            apart_[cell][other] = static_cast<std::uint8_t>(grid.apart(cell, other));
        }
    }
    std::vector<TileGroup> groups = groups_of(grid, tiles, false);
    const std::size_t per_view = groups.size();
    std::ranges::move(groups_of(grid, tiles, !turns), std::back_inserter(groups));

    tables_.resize(turns ? per_view : groups.size());
    constexpr std::size_t lanes = 4;  // A table takes up to five times its size while it is made.
    crew.share(lanes, [&](std::size_t table) {
        for (; table < tables_.size(); table += lanes) {
            tables_[table] = extra_moves(grid, groups[table], pulse);
        }
    });

    for (std::size_t pattern = 0; pattern < groups.size(); ++pattern) {
        const ExtraMoves& table = tables_[pattern % tables_.size()];
        for (int weight = 1; const int tile : groups[pattern]) {
            Role& role = pattern < per_view ? roles_[tile][0] : roles_[turned_[tile]][1];
            role = {table.kinds.data(), table.extras.data(), weight, static_cast<int>(pattern)};
            weight *= cells_;
        }
    }
}

PatternEstimate::Value PatternEstimate::start(const LargeTile* tiles) {
    const LargePatterns& all = *tables_;
    const int blank = static_cast<int>(std::find(tiles, tiles + all.cells_, all.home_) - tiles);
    placings_ = {};
    Value value{};
    for (int view = 0; view < LargePatterns::views; ++view) {
        const auto seen = [&](int cell) { return view == 0 ? cell : all.turned_[cell]; };
        for (int cell = 0; cell < all.cells_; ++cell) {
            if (cell == blank) continue;
            const LargePatterns::Role& role = all.roles_[tiles[cell]][view];
            placings_[role.pattern] += role.weight * seen(cell);
            value[view] += all.apart_[tiles[cell]][cell];
        }
        for (int tile = 0; tile < all.cells_; ++tile) {  // Each pattern has one tile of weight 1.
            const LargePatterns::Role& role = all.roles_[tile][view];
            if (role.weight == 1) {
                value[view] += role.extras[role.kinds[placings_[role.pattern]]][seen(blank)];
            }
        }
    }
    return value;
}

}  // namespace tilebase::detail
