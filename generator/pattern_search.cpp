// As in the search for exact tables, the frontier is a bitset over the orders for each zone.
//
// - A move that passes none of the pattern's other tiles keeps the order, so it is an OR of whole words.
// - Any other changes the order by a look-up table, one entry at a time: from the neighbour's frontier
//   while that is small, and later from the zone's own entries that are still unseen.
// - Every move changes the colour of one tile's cell. So a depth writes only the zones of one colour, and
//   reads only the others.
#include <bit>
#include <cstring>

#include "core/os/processor.hpp"
#include "core/symmetry.hpp"
#include "generator/generator.hpp"

namespace tilebase::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "the words are written as they are");

using Word = std::uint64_t;
constexpr std::size_t most_orders = 40320;

template <class Visit>
void for_each_bit(const Word* words, std::size_t count, const Visit& visit) {
    for (std::size_t i = 0; i < count; ++i) {
        for (Word rest = words[i]; rest != 0; rest &= rest - 1) visit(i * 64 + std::countr_zero(rest));
    }
}

class PatternSearch {
public:
    PatternSearch(const Patterns& patterns, const Pattern& pattern, char* bits)
        : patterns_(patterns),
          pattern_(pattern),
          words_(pattern.zone_size / sizeof(Word)),
          bits_(reinterpret_cast<Word*>(bits + pattern.offset)),
          memory_(2 * pattern.zones * pattern.zone_size),
          zones_(pattern.zones) {
        memory_.will_fill();
        list_orders();
        for (unsigned cells = 0; cells < 1U << shape_.cells(); ++cells) {
            if (std::popcount(cells) == pattern.tiles) link_zones(static_cast<CellSet>(cells));
        }
    }

    Histogram run(Crew& crew, const std::function<void(std::uint64_t)>& found_more) {
        Histogram histogram{1};
        const std::uint32_t goal = patterns_.zone(pattern_.home, patterns_.goal().blank());
        open(goal);
        frontier(goal)[0] = 1;
        unseen(goal)[0] &= ~Word{1};
        zones_[goal].frontier = 1;
        --zones_[goal].unseen;

        const std::size_t zones_a_task = most_orders * 64 / pattern_.orders;
        std::uint64_t total = 1;
        for (std::size_t depth = 1; total < pattern_.entries(); ++depth) {
            const std::vector<std::uint32_t>& zones = by_parity_[depth % 2];
            std::atomic<std::uint64_t> found = 0;
            crew.share((zones.size() + zones_a_task - 1) / zones_a_task, [&](std::size_t task) {
                found += at_full_speed(true, [&] {
                    std::uint64_t count = 0;
                    for (std::size_t i = task * zones_a_task;
                         i < std::min((task + 1) * zones_a_task, zones.size()); ++i) {
                        count += advance(zones[i], (depth & 2) != 0);
                    }
                    return count;
                });
            });
            total += histogram.at(depth) = found;
            found_more(found);
        }
        return histogram;
    }

private:
    /// A move out of a zone. Its tables change the order on the way there and back; null if it stays.
    struct Edge {
        std::uint32_t zone;
        const std::uint16_t* there;
        const std::uint16_t* back;
    };

    struct Zone {
        std::uint32_t first_edge = 0;
        std::uint32_t edges = 0;
        std::uint32_t frontier = 0;  // The number of entries in it. With none, its bits are not kept up.
        std::uint32_t unseen = 0;
        bool open = false;  // Its bits have been initialised.
    };

    [[nodiscard]] Word* frontier(std::size_t zone) const {
        return reinterpret_cast<Word*>(memory_.data()) + 2 * zone * words_;
    }
    [[nodiscard]] Word* unseen(std::size_t zone) const { return frontier(zone) + words_; }

    void list_orders() {
        std::array<Order3, most_pattern_tiles> tiles{0, 1, 2, 3, 4, 5, 6, 7};
        do {
            Order3& order = orders_.emplace_back();
            for (int place = 0; place < pattern_.tiles; ++place) order |= tiles[place] << 3 * place;
        } while (std::next_permutation(tiles.begin(), tiles.begin() + pattern_.tiles));
    }

    const std::uint16_t* table(int from, int to) {
        std::vector<std::uint16_t>& moved = tables_[from][to];
        if (from == to) return nullptr;
        for (std::size_t i = moved.size(); i < orders_.size(); ++i) {
            moved.push_back(
                static_cast<std::uint16_t>(pattern_.index(with_tile_moved(orders_[i], from, to))));
        }
        return moved.data();
    }

    void link_zones(CellSet cells) {
        const auto place = [](unsigned held, int at) { return std::popcount(held & ((1U << at) - 1)); };
        const int parity =
            std::popcount(static_cast<CellSet>((cells ^ pattern_.home) & dark_cells(shape_))) % 2;
        for (unsigned rest = ~unsigned{cells} & ((1U << shape_.cells()) - 1); rest != 0;) {
            const std::uint32_t number = patterns_.zone(cells, std::countr_zero(rest));
            const auto first_edge = static_cast<std::uint32_t>(edges_.size());
            const unsigned region = patterns_.region(cells, std::countr_zero(rest));
            for (unsigned blanks = region; blanks != 0; blanks &= blanks - 1) {
                const int to = std::countr_zero(blanks);
                for (unsigned tiles = cells & around_[to]; tiles != 0; tiles &= tiles - 1) {
                    const int from = std::countr_zero(tiles);
                    const auto after = static_cast<CellSet>(cells ^ 1U << from ^ 1U << to);
                    const int i = place(cells, from);
                    const int j = place(after, to);
                    edges_.push_back({patterns_.zone(after, from), table(i, j), table(j, i)});
                }
            }
            zones_[number] = {first_edge, static_cast<std::uint32_t>(edges_.size()) - first_edge, 0,
                              pattern_.orders};
            by_parity_[parity].push_back(number);
            rest &= ~region;
        }
    }

    void open(std::uint32_t zone) {
        zones_[zone].open = true;
        std::fill_n(bits_ + zone * words_, words_, 0);
        std::fill_n(frontier(zone), words_, 0);
        std::fill_n(unseen(zone), words_, ~Word{0});
        if (pattern_.orders % 64 != 0) unseen(zone)[words_ - 1] = (Word{1} << pattern_.orders % 64) - 1;
    }

    /// Finds the zone's entries at the next depth, and counts them.
    std::uint32_t advance(std::uint32_t number, bool second_bit) {
        Zone& zone = zones_[number];
        zone.frontier = 0;
        if (zone.unseen == 0) return 0;
        const std::span edges(&edges_[zone.first_edge], zone.edges);
        if (std::ranges::all_of(edges, [&](const Edge& edge) { return zones_[edge.zone].frontier == 0; })) {
            return 0;
        }
        if (!zone.open) open(number);

        const std::size_t words = words_;
        Word* const left = unseen(number);
        std::array<Word, most_orders / 64> missed;  // Unseen, and not reached so far.
        std::copy_n(left, words, missed.begin());
        std::uint32_t pushes = 0;
        for (const Edge& edge : edges) {
            if (edge.there != nullptr) pushes += zones_[edge.zone].frontier;
            if (edge.there != nullptr || zones_[edge.zone].frontier == 0) continue;
            const Word* const from = frontier(edge.zone);
            for (std::size_t i = 0; i < words; ++i) missed[i] &= ~from[i];
        }
        if (pushes > 0) {
            std::uint32_t pulls = 0;
            for (std::size_t i = 0; i < words; ++i) pulls += std::popcount(missed[i]);
            2 * pulls < pushes ? pull(edges, missed.data()) : push(edges, missed.data());
        }

        Word* const found = frontier(number);
        Word* const bits = bits_ + number * words;
        std::uint32_t count = 0;
        for (std::size_t i = 0; i < words; ++i) {
            found[i] = left[i] & ~missed[i];
            left[i] = missed[i];
            count += std::popcount(found[i]);
        }
        for (std::size_t i = 0; second_bit && i < words; ++i) bits[i] |= found[i];
        zone.unseen -= count;
        return zone.frontier = count;
    }

    void push(std::span<const Edge> edges, Word* missed) const {
        for (const Edge& edge : edges) {
            if (edge.back == nullptr || zones_[edge.zone].frontier == 0) continue;
            for_each_bit(frontier(edge.zone), words_, [&, back = edge.back](std::size_t order) {
                missed[back[order] / 64] &= ~(Word{1} << back[order] % 64);
            });
        }
    }

    void pull(std::span<const Edge> edges, Word* missed) const {
        std::array<std::uint16_t, most_orders> orders;
        std::size_t count = 0;
        for_each_bit(missed, words_,
                     [&](std::size_t order) { orders[count++] = static_cast<std::uint16_t>(order); });
        for (const Edge& edge : edges) {
            if (edge.there == nullptr || zones_[edge.zone].frontier == 0) continue;
            const Word* const from = frontier(edge.zone);
            const std::uint16_t* const there = edge.there;
            std::size_t kept = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint16_t order = orders[i];
                orders[kept] = order;
                kept += ~from[there[order] / 64] >> there[order] % 64 & 1;
            }
            count = kept;
        }
        std::fill_n(missed, words_, 0);
        for (std::size_t i = 0; i < count; ++i) missed[orders[i] / 64] |= Word{1} << orders[i] % 64;
    }

    const Patterns& patterns_;
    const Pattern& pattern_;
    Shape shape_ = patterns_.goal().shape();
    std::array<CellSet, compact_cells> around_ = neighbours(shape_);
    std::size_t words_;
    Word* bits_;
    Pages memory_;
    std::vector<Order3> orders_;
    std::array<std::array<std::vector<std::uint16_t>, most_pattern_tiles>, most_pattern_tiles> tables_;
    std::vector<Zone> zones_;
    std::vector<Edge> edges_;
    std::array<std::vector<std::uint32_t>, 2> by_parity_;
};

/// Each cell's pattern as a letter, for a goal that is no taller than it is wide and has its blank late.
std::string letters(const Board& goal, PatternSize size) {
    const Shape shape = goal.shape();
    if (shape == Shape{4, 4}) {
        // The best of those tried, for the blank in a corner, on an edge and in the centre.
        if (size == PatternSize::Large) return "aaaaaaaabbbbbbbb";
        if (goal.blank() == 15) return "abbbabbbaaccaacc";
        return goal.blank() == 14 ? "aaaabaacbbbcbbcc" : "aaaabaacbbccbbbc";
    }
    // Runs of columns, from the side that is far from the blank.
    const int tiles = shape.cells() - 1;
    const int most = size == PatternSize::Large || tiles <= 12 ? (tiles + 1) / 2 : 6;
    std::string found(shape.cells(), ' ');
    for (int i = 0, placed = 0; i < shape.cells(); ++i) {
        const int cell = i % shape.rows * shape.columns + i / shape.rows;
        if (cell != goal.blank()) found[cell] = static_cast<char>('a' + placed++ / most);
    }
    return found;
}

}  // namespace

Table search_patterns(Patterns patterns, Crew& crew, const TableProgress& progress) {
    const std::size_t count = patterns.all().size();
    Table table({patterns.goal(), Metric::Single, std::move(patterns), std::vector<Histogram>(count)});
    const Patterns& all = *table.head.patterns();
    std::atomic<std::uint64_t> found = count;
    crew.share(count, [&](std::size_t i) {
        table.head.histograms[i] =
            PatternSearch(all, all.all()[i], table.bytes.data()).run(crew, [&](std::uint64_t more) {
                if (progress) progress("of the patterns' entries", found += more, all.entries());
            });
    });
    return table;
}

Patterns partition(const Board& goal, PatternSize size) {
    const Board usual = equivalent_goals(goal).front();
    const Reduction reduction = *Reduction::between(goal, usual);
    const std::string pattern_of = letters(usual, size);
    std::vector<CellSet> homes(most_patterns);
    for (int cell = 0; cell < usual.shape().cells(); ++cell) {
        if (cell != usual.blank()) {
            homes[pattern_of[cell] - 'a'] |= static_cast<CellSet>(1U << reduction.source(cell));
        }
    }
    std::erase(homes, 0);
    return {goal, homes};
}

}  // namespace tilebase::detail
