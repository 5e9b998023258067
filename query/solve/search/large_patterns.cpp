#include "query/solve/search/large_patterns.hpp"

#include <numeric>

#include "query/solve/search/large_sweep.hpp"

namespace tilebase::detail {
namespace {

using TileGroup = std::vector<int>;

/// Can the second view read the first one's tables, with rows for columns?
bool is_own_transpose(const SearchGrid& grid) {
    return grid.shape.rows == grid.shape.columns && grid.cells[grid.home].row == grid.cells[grid.home].column;
}

/// Cuts a path that winds through bands of two rows, or of two columns, starting at the blank's end.
std::vector<TileGroup> groups_of(const SearchGrid& grid, int most, bool by_columns) {
    const auto place = [&](int tile) {
        const auto& [row, column, exits] = grid.cells[tile];
        const auto& home = grid.cells[grid.home];
        int across = 2 * home.row < grid.shape.rows ? row : grid.shape.rows - 1 - row;
        int along = 2 * home.column < grid.shape.columns ? column : grid.shape.columns - 1 - column;
        if (by_columns) std::swap(across, along);
        const int band = std::min(across / 2, (by_columns ? grid.shape.columns : grid.shape.rows) / 2 - 1);
        return std::array{band, band % 2 == 0 ? along : -along, across};
    };
    TileGroup tiles(grid.cells.size());
    std::iota(tiles.begin(), tiles.end(), 0);
    std::erase(tiles, grid.home);
    std::ranges::sort(tiles, {}, place);
    std::vector<TileGroup> groups((tiles.size() + most - 1) / most);
    for (std::size_t i = 0; i < tiles.size(); ++i)
        groups[i * groups.size() / tiles.size()].push_back(tiles[i]);
    return groups;
}

/// With a word to spare, and so that no two tables share one.
std::uint64_t table_words(const SearchGrid& grid, const TileGroup& group) {
    std::uint64_t entries = 1;
    for (std::size_t i = 0; i < group.size(); ++i) entries *= grid.cells.size();
    return entries / 32 + 2;
}

}  // namespace

std::uint64_t LargePatterns::bytes_for(const SearchGrid& grid, int tiles) {
    std::uint64_t words = 0;
    for (const TileGroup& group : groups_of(grid, tiles, false)) words += table_words(grid, group);
    return words * sizeof(std::uint64_t) * (is_own_transpose(grid) ? 1 : views);
}

LargePatterns::LargePatterns(const SearchGrid& grid, int tiles, Crew& crew,
                             const std::function<void()>& pulse)
    : cells_(grid.shape.cells()), home_(grid.home), terms_(cells_ * cells_) {
    std::vector<std::pair<TileGroup, std::uint64_t>> tables;  // With the first word of each.
    std::uint64_t words = 0;
    for (int view = 0; view < views; ++view) {
        const bool turned = view == 1 && is_own_transpose(grid);
        const auto seen = [&](int cell) {
            return turned ? grid.cells[cell].column * grid.shape.columns + grid.cells[cell].row : cell;
        };
        int pattern = view;
        for (const TileGroup& group : groups_of(grid, tiles, view == 1 && !turned)) {
            starts_[pattern] = turned ? starts_[pattern - 1] : static_cast<std::uint32_t>(words * 32);
            if (!turned) tables.emplace_back(group, std::exchange(words, words + table_words(grid, group)));
            for (std::uint32_t weight = 1; const int tile : group) {
                for (int cell = 0; cell < cells_; ++cell) {
                    Term& term = terms_[seen(tile) * cells_ + seen(cell)];
                    term.index[view] = weight * cell;
                    term.pattern[view] = static_cast<std::uint8_t>(pattern);
                    term.steps = static_cast<std::uint8_t>(grid.apart(tile, cell));
                }
                weight *= cells_;
            }
            ++patterns_;
            pattern += views;
        }
    }
    // Fresh memory takes long to touch.
    for (pairs_.reserve(words); pairs_.size() < words; pulse()) {
        pairs_.resize(std::min<std::size_t>(words, pairs_.size() + 32768));
    }
    crew.share(tables.size(), [&](std::size_t table) {
        count_pairs(grid, tables[table].first, &pairs_[tables[table].second], pulse);
    });
}

PatternEstimate::Value PatternEstimate::start(const LargeTile* tiles) {
    indexes_ = tables_->starts_;
    Value value{};
    for (int cell = 0; cell < tables_->cells_; ++cell) {
        if (tiles[cell] == tables_->home_) continue;
        const auto& term = tables_->term(tiles[cell], cell);
        for (int view = 0; view < LargePatterns::views; ++view) {
            indexes_[term.pattern[view]] += term.index[view];
            value[view] += term.steps;
        }
    }
    for (int pattern = 0; pattern < tables_->patterns_; ++pattern) {
        value[pattern % LargePatterns::views] += 2 * tables_->pairs(indexes_[pattern]);
    }
    return value;
}

}  // namespace tilebase::detail
