#include "core/pattern.hpp"

#include <map>
#include <numeric>

namespace tilebase::detail {
namespace {

/// By n, then k: the number of ways to choose k of n.
constexpr auto choices = [] {
    std::array<std::array<std::uint32_t, most_pattern_tiles + 1>, mapped_cells + 1> table{{{1}}};
    for (int n = 1; n <= mapped_cells; ++n) {
        table[n][0] = 1;
        for (int k = 1; k <= most_pattern_tiles; ++k) table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
    }
    return table;
}();

/// What these cells add to the rank of a set in which so many others come before them.
std::uint32_t rank_of(CellSet cells, int before) {
    std::uint32_t rank = 0;
    for_each_cell(cells, [&](int cell) { rank += choices[cell][++before]; });
    return rank;
}

}  // namespace

CellSet image(CellSet cells, const CellMap& map) {
    CellSet mapped = 0;
    for_each_cell(cells, [&](int cell) { mapped |= only_cell(map[cell]); });
    return mapped;
}

Lattice::Lattice(Shape of) : shape(of) {
    for (int row = 0, cell = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column, ++cell) {
            all |= only_cell(cell);
            not_first_column |= column > 0 ? only_cell(cell) : 0;
            dark |= (row + column) % 2 == 1 ? only_cell(cell) : 0;
        }
    }
}

CellSet Lattice::region(CellSet held, int blank) const {
    CellSet reached = only_cell(blank);
    for (CellSet before = 0; reached != before;) {
        before = reached;
        reached |= around(reached) & ~held;
    }
    return reached;
}

Zones::Zones(Shape shape, int pattern_tiles)
    : lattice(shape),
      tiles(pattern_tiles),
      orders(factorial[tiles]),
      words((orders + 63) / 64),
      half_(shape.cells() <= 32 ? (shape.cells() + 1) / 2 : 0),
      halves_(2 << half_) {
    for (std::uint32_t part = 0; part < 1U << half_; ++part) {
        if (std::popcount(part) > tiles) continue;
        halves_[part] = rank_of(part, 0);
        halves_[(1U << half_) + part] = rank_of(CellSet{part} << half_, tiles - std::popcount(part));
    }
    number_zones();
    // The order changes as if the tiles stood in one row, and the moved tile swapped with a blank at its new
    // place.
    for (int from = 0; from < tiles; ++from) {
        for (int to = 0; to < tiles; ++to) {
            if (to == from || std::abs(to - from) >= shape.columns) continue;
            const int blank = to < from ? to : to + 1;
            const int tile = to < from ? from + 1 : from;
            reorderings_[from][to] = MoveTable({1, tiles + 1}, blank, tile);
        }
    }
}

void Zones::number_zones() {
    // A set's regions are known by all but the largest, which takes the tiles' own cells too.
    std::map<std::vector<CellSet>, std::uint32_t> known;
    std::vector<CellSet> regions;
    for_each([&](CellSet cells, CellSet region) {
        regions.push_back(region);
        if (std::accumulate(regions.begin(), regions.end(), cells) != lattice.all) return;
        const auto largest =
            std::ranges::max_element(regions, {}, [](CellSet one) { return std::popcount(one); });
        *largest = 0;
        const auto at = static_cast<std::uint32_t>(regions_.size());
        const auto [found, is_new] = known.try_emplace(regions, at);
        if (is_new) {
            regions_.resize(at + lattice.shape.cells(), static_cast<std::uint8_t>(largest - regions.begin()));
        }
        for (std::size_t i = 0; is_new && i < regions.size(); ++i) {
            for_each_cell(regions[i], [&](int cell) { regions_[at + cell] = static_cast<std::uint8_t>(i); });
        }
        sets_.push_back({count, found->second});
        count += static_cast<std::uint32_t>(regions.size());
        regions.clear();
    });
}

const Zones::Set& Zones::set(CellSet cells) const { return sets_[rank_of(cells, 0)]; }

void Zones::for_each(const std::function<void(CellSet, CellSet)>& visit) const {
    CellSet cells = only_cell(tiles) - 1;
    for (std::uint32_t left = choices[lattice.shape.cells()][tiles]; left > 0; --left) {
        for (CellSet rest = lattice.all & ~cells; rest != 0;) {
            const CellSet region = lattice.region(cells, std::countr_zero(rest));
            visit(cells, region);
            rest &= ~region;
        }
        // The next number with as many bits.
        const CellSet carried = cells + (cells & (0 - cells));
        cells = carried | ((cells ^ carried) >> 2 >> std::countr_zero(cells));
    }
}

bool Patterns::is_sound(Shape shape, PatternGoal pattern) {
    const Lattice lattice(shape);
    // With fewer than two other tiles, half of the entries could not be reached.
    const int most = std::min(shape.is_compact() ? most_pattern_tiles : 7, shape.cells() - 3);
    const auto [home, region] = pattern;
    const bool are_apart = ((home | region) & ~lattice.all) == 0 && (home & region) == 0 && region != 0;
    return home != 0 && std::popcount(home) <= most && are_apart &&
           region == lattice.region(home, std::countr_zero(region));
}

bool Patterns::is_sound(Shape shape, const Partition& partition) {
    CellSet rest = Lattice(shape).all;
    for (const CellSet group : partition) {
        if (group == 0 || (group & ~rest) != 0) return false;
        rest &= ~group;
    }
    return std::has_single_bit(rest);
}

void Patterns::add(PatternGoal pattern) {
    const int tiles = std::popcount(pattern.home);
    const auto twin =
        std::ranges::find(patterns_, tiles, [](const Pattern& one) { return one.zones->tiles; });
    patterns_.push_back(
        {pattern, twin != patterns_.end() ? twin->zones : std::make_shared<Zones>(lattice_.shape, tiles),
         size_});
    size_ += patterns_.back().zones->size();
}

std::uint64_t Patterns::entries() const {
    std::uint64_t count = 0;
    for (const Pattern& pattern : patterns_) count += pattern.zones->entries();
    return count;
}

int Patterns::blank_of(const Partition& partition) {
    return std::countr_one(std::accumulate(partition.begin(), partition.end(), CellSet{0}));
}

std::vector<Partition> Patterns::partitions_for(const Board& goal) const {
    std::vector<Partition> images;
    const std::vector<CellMap> maps = cell_maps(lattice_.shape, goal.shape());
    const int blank = goal.blank();
    for (const Partition& partition : partitions_) {
        for (const CellMap& map : maps) {
            if (map[blank_of(partition)] != blank) continue;
            Partition groups;
            for (const CellSet group : partition) groups.push_back(image(group, map));
            std::ranges::sort(groups);
            if (std::ranges::count(images, groups) == 0) images.push_back(std::move(groups));
        }
    }
    return images;
}

std::optional<Patterns::Part> Patterns::part_for(CellSet group, Shape shape, int blank) const {
    for (const CellMap& map : cell_maps(shape, lattice_.shape)) {
        const CellSet home = image(group, map);
        for (const Pattern& pattern : patterns_) {
            if (pattern.home == home && (pattern.region >> map[blank] & 1) != 0) {
                return {{group, &pattern, map}};
            }
        }
    }
    return std::nullopt;
}

}  // namespace tilebase::detail
