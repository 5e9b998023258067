#include "query/search/large_patterns.hpp"

#include <bit>
#include <numeric>
#include <unordered_map>

namespace tilebase::detail {
namespace {

// How the tiles are cut into patterns. Of the rules that were tried, these made the fewest nodes.

using TileGroup = std::vector<int>;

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

/// The fewest sizes, none above `most`, that add up to the tiles. They differ by 1 at most, the larger first.
std::vector<int> group_sizes(const SearchGrid& grid, int most) {
    const int tiles = grid.shape.cells() - 1;
    const int groups = (tiles + most - 1) / most;
    std::vector<int> sizes(groups, tiles / groups);
    std::fill_n(sizes.begin(), tiles % groups, tiles / groups + 1);
    return sizes;
}

/// Groups of those sizes, the first at the blank's end. If the goal is not its own transpose, `second` cuts
/// them another way.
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

// A state needs at most n extra moves if a tile's step toward its home leads to one that does, or a step away
// leads to one that needs n - 2. So take each tile's cells from its home outward: then the first sort has
// just been settled, the second has not been touched, and one sweep in place finds all the states for the
// next n.

/// `Cells` has a bit for each cell.
template <class Cells>
class ExtraSweep {
public:
    ExtraSweep(const SearchGrid& grid, std::span<const int> tiles, const std::function<void()>& pulse)
        : grid_(grid), cells_(grid.shape.cells()), pulse_(pulse) {
        std::size_t placings = 1;
        for (const int tile : tiles) {
            Digit& digit = digits_.emplace_back(Digit{placings, std::vector<int>(cells_)});
            std::iota(digit.outward.begin(), digit.outward.end(), 0);
            std::ranges::sort(digit.outward, {}, [&](int cell) { return grid.apart(cell, tile); });
            goal_ += tile * std::exchange(placings, placings * cells_);
        }
        // Fresh memory takes long to touch.
        table_.kinds.reserve(placings);
        for (reached_.reserve(placings); reached_.size() < placings; pulse()) {
            reached_.resize(std::min(placings, reached_.size() + 32768));
            table_.kinds.resize(reached_.size());
        }
        settled_.resize(placings / cells_);
        for (int cell = 0; cell < cells_; ++cell) {
            all_ |= bit(cell);
            inner_ |= grid.cells[cell].column > 0 ? bit(cell) : 0;
            for (int move = 0; move < 4; ++move) {
                beside_[cell][move] =
                    cell + ((grid.cells[cell].exits >> move & 1) != 0 ? grid.steps[move] : 0);
            }
        }
        for (int pairs = 0; pairs <= most_pairs; ++pairs) {
            table_.extras.emplace_back().fill(static_cast<std::uint8_t>(2 * pairs));
        }
    }

    ExtraMoves run() && {
        for (int pairs = 0; pairs < most_pairs && std::exchange(grew_, false); ++pairs) {
            sweep(digits_.size() - 1, 0, all_);
        }
        return std::move(table_);
    }

private:
    /// Kind n, up to this, needs n pairs wherever the blank is.
    static constexpr int most_pairs = 8;

    struct Digit {
        std::size_t weight;
        std::vector<int> outward;
    };

    struct Slide {
        int from;
        int to;
        std::ptrdiff_t offset;  // What it adds to the placing.
    };

    static Cells bit(int cell) { return Cells{1} << cell; }

    /// Where the blank can go from these cells, within `room`.
    [[nodiscard]] Cells flood(Cells from, Cells room) const {
        const int columns = grid_.shape.columns;
        for (Cells last = 0; from != last;) {
            last = from;
            from = (from | from << columns | from >> columns | (from << 1 & inner_) | (from & inner_) >> 1) &
                   room;
        }
        return from;
    }

    /// The cells on which one more tile leaves the rest of the vacant ones in pieces.
    Cells walls(Cells vacant) {
        const auto [found, is_new] = walls_.try_emplace(vacant);
        for (int cell = 0; is_new && cell < cells_; ++cell) {
            const Cells room = vacant & ~bit(cell);
            if (flood(room & -room, room) != room) found->second |= bit(cell);
        }
        return found->second;
    }

    /// The higher digits add up to `first`, and leave these cells vacant.
    void sweep(std::size_t digit, std::size_t first, Cells vacant) {
        const auto weight = static_cast<std::ptrdiff_t>(digits_[digit].weight);
        const std::size_t before = slides_.size();
        for (const int cell : digits_[digit].outward) {
            const std::size_t next = first + cell * weight;
            if ((vacant & bit(cell)) == 0 || (digit == 1 && settled_[next / cells_])) continue;
            for (const int to : beside_[cell]) {
                if (to != cell && (vacant & bit(to)) != 0) {
                    slides_.push_back({cell, to, (to - cell) * weight});
                }
            }
            digit == 1 ? sweep_row(next, vacant ^ bit(cell)) : sweep(digit - 1, next, vacant ^ bit(cell));
            slides_.resize(before);
        }
    }

    /// The placings that differ only in the first tile. One with two tiles on a cell is never reached.
    void sweep_row(std::size_t first, Cells vacant) {
        if (++rows_ % 64 == 0) pulse_();
        Cells* const row = &reached_[first];
        const int cells = cells_;
        std::array<Cells, 8 * sizeof(Cells)> by_others{};
        if (goal_ - first < std::size_t(cells)) by_others[goal_ - first] = bit(grid_.home);
        for (const auto [from, to, offset] : slides_) {
            for (int cell = 0; cell < cells; ++cell) {
                by_others[cell] |= (row[offset + cell] >> from & 1) << to;
            }
        }
        const Cells walling = walls(vacant);
        Cells any_missed = 0;
        Cells any_new = 0;
        for (const int cell : digits_[0].outward) {
            if ((vacant & bit(cell)) == 0) continue;
            const Cells room = vacant ^ bit(cell);
            Cells now = row[cell] | by_others[cell];
            for (const int to : beside_[cell]) now |= (row[to] >> cell & 1) << to;
            std::uint16_t& kind = table_.kinds[first + cell];
            if ((walling & bit(cell)) == 0) {
                kind = static_cast<std::uint16_t>(kind + (now == 0));
                now = room & -Cells{now != 0};
            } else if (now != room) {
                now = flood(now, room);
                if (now != room) kind = raised(kind, room ^ now, now);
            }
            any_missed |= room ^ now;
            any_new |= now ^ std::exchange(row[cell], now);
        }
        settled_[first / cells] = any_missed == 0;
        grew_ |= any_new != 0;
    }

    /// The kind that needs one more pair where the blank is on a `missed` cell, and no more on a `met` one.
    std::uint16_t raised(std::uint16_t kind, Cells missed, Cells met) {
        if (met == 0) return kind + 1;
        // The tiles' own cells go with the larger side, so that many placings share the kind.
        if (std::popcount(missed) > std::popcount(met)) missed = ~met;
        const auto [found, is_new] = raised_.try_emplace({kind, missed}, kind);
        if (is_new && table_.extras.size() <= UINT16_MAX) {  // Beyond that, bounds are only lower.
            found->second = static_cast<std::uint16_t>(table_.extras.size());
            auto extras = table_.extras[kind];
            for (; missed != 0; missed &= missed - 1) extras[std::countr_zero(missed)] += 2;
            table_.extras.push_back(extras);
        }
        return found->second;
    }

    struct Hash {
        std::size_t operator()(std::pair<std::uint16_t, Cells> key) const {
            return static_cast<std::size_t>(std::uint64_t{key.second} * 65599 + key.first);
        }
    };

    const SearchGrid& grid_;
    int cells_;
    const std::function<void()>& pulse_;
    Cells all_ = 0;
    Cells inner_ = 0;                              // All but the first column.
    std::array<std::array<int, 4>, 64> beside_{};  // At an edge, the cell itself.
    std::vector<Digit> digits_;
    std::size_t goal_ = 0;

    ExtraMoves table_;
    std::vector<Cells> reached_;  // By placing, the blank's cells.
    std::vector<bool> settled_;   // By row: is all of it reached?
    std::vector<Slide> slides_;   // Those of the higher digits' tiles.
    std::unordered_map<Cells, Cells> walls_;
    std::unordered_map<std::pair<std::uint16_t, Cells>, std::uint16_t, Hash> raised_;
    std::size_t rows_ = 0;
    bool grew_ = true;
};

}  // namespace

ExtraMoves extra_moves(const SearchGrid& grid, std::span<const int> tiles,
                       const std::function<void()>& pulse) {
    return grid.shape.cells() <= 32 ? ExtraSweep<std::uint32_t>(grid, tiles, pulse).run()
                                    : ExtraSweep<std::uint64_t>(grid, tiles, pulse).run();
}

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

PatternEstimate::Value PatternEstimate::start(const WideTile* tiles) {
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
