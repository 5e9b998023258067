#include "core/pattern.hpp"

#include <bit>

#include "core/rank.hpp"

namespace tilebase::detail {

OrderIndex::OrderIndex(int tiles) {
    const int first = std::min(tiles, 4);
    for (Order3 part = 0; part < first_.size(); ++part) {
        const auto tile = [part](int place) { return part >> 3 * place & 7; };
        for (int place = 0; place < first; ++place) {
            std::uint32_t later_smaller = tile(place);
            for (int earlier = 0; earlier < place; ++earlier) {
                later_smaller -= tile(earlier) < tile(place) ? 1 : 0;
            }
            first_[part] += static_cast<std::uint16_t>(later_smaller * factorial[tiles - 1 - place]);
        }
        for (int place = 0; place < tiles - first; ++place) {
            for (int later = place + 1; later < tiles - first; ++later) {
                if (tile(later) < tile(place)) {
                    others_[part] += static_cast<std::uint8_t>(factorial[tiles - first - 1 - place]);
                }
            }
        }
    }
}

bool Patterns::are_sound(const Board& goal, const std::vector<CellSet>& homes) {
    const int cells = goal.shape().cells();
    unsigned covered = 1U << goal.blank();
    for (const CellSet home : homes) {
        // With fewer than two other tiles, half of the entries could not be reached.
        const int tiles = std::popcount(home);
        if (tiles == 0 || tiles > std::min(most_pattern_tiles, cells - 3) || (covered & home) != 0) {
            return false;
        }
        covered |= home;
    }
    return homes.size() <= most_patterns && covered == (1U << cells) - 1;
}

Patterns::Patterns(const Board& goal, const std::vector<CellSet>& homes)
    : goal_(goal), board_(static_cast<CellSet>((1U << goal.shape().cells()) - 1)), zones_(board_ + 1) {
    for (int cell = 0; cell < goal.shape().cells(); ++cell) {
        if (cell % goal.columns() != 0) not_first_column_ |= static_cast<CellSet>(1U << cell);
    }
    patterns_.reserve(homes.size());
    for (const CellSet home : homes) {
        const int tiles = std::popcount(home);
        const auto twin = std::ranges::find(patterns_, tiles, &Pattern::tiles);
        const std::uint32_t zones = twin != patterns_.end() ? twin->zones : number_zones(tiles);
        const std::size_t zone_size = (factorial[tiles] + 63) / 64 * 8;
        patterns_.push_back({home, tiles, factorial[tiles], zones, zone_size, size_});
        size_ += zones * zone_size;
    }
}

std::uint64_t Patterns::entries() const {
    std::uint64_t count = 0;
    for (const Pattern& pattern : patterns_) count += pattern.entries();
    return count;
}

CellSet Patterns::region(CellSet cells, int blank) const {
    const int width = goal_.columns();
    unsigned reached = 1U << blank;
    for (unsigned before = 0; reached != before;) {
        before = reached;
        reached |= reached << width | reached >> width | (reached << 1 & not_first_column_) |
                   (reached & not_first_column_) >> 1;
        reached &= board_ & ~cells;
    }
    return static_cast<CellSet>(reached);
}

std::uint32_t Patterns::number_zones(int tiles) {
    std::uint64_t count = 0;
    for (unsigned cells = (1U << tiles) - 1; cells <= board_;) {
        std::uint64_t zones = count << 48;
        for (unsigned rest = board_ & ~cells, number = 0; rest != 0; ++number, ++count) {
            const unsigned found = region(static_cast<CellSet>(cells), std::countr_zero(rest));
            for (unsigned left = found; left != 0; left &= left - 1) {
                zones |= std::uint64_t{number} << 3 * std::countr_zero(left);
            }
            rest &= ~found;
        }
        zones_[cells] = zones;
        // The next number with as many bits.
        const unsigned carried = cells + (cells & (0 - cells));
        cells = carried | ((cells ^ carried) >> 2 >> std::countr_zero(cells));
    }
    return static_cast<std::uint32_t>(count);
}

}  // namespace tilebase::detail
