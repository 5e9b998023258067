// As in the search for exact tables, the frontier is a bitset over the orders for each zone.
//
// - A move that passes none of the pattern's other tiles keeps the order, so it is an OR of whole words.
// - Any other changes the order by a look-up table, one entry at a time: from the neighbour's frontier
//   while that is small, and later from the zone's own entries that are still unseen.
// - Every move changes the colour of one tile's cell. So a depth writes only the zones of one colour, and
//   reads only the others.
#include <bit>
#include <cstring>
#include <mutex>

#include "core/os/processor.hpp"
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

/// The moves between zones, which are the same for all patterns of one size.
class ZoneGraph {
public:
    /// A move out of a zone. It takes a tile from one place in the order to another.
    struct Edge {
        std::uint32_t zone : 26;
        std::uint32_t from : 3;
        std::uint32_t to : 3;
    };

    explicit ZoneGraph(const Zones& zones) {
        const Lattice& lattice = zones.lattice;
        const auto link = [&](CellSet cells, int from, int to) {
            const CellSet after = cells ^ only_cell(from) ^ only_cell(to);
            edges_.push_back({zones.zone(zones.set(after), from) & 0x3FFFFFF, place_in(cells, from) & 7,
                              place_in(after, to) & 7});
            const Edge edge = edges_.back();
            for (auto& orders = reordered[edge.from][edge.to]; orders.size() < zones.orders;) {
                const auto order = static_cast<std::uint32_t>(orders.size());
                orders.push_back(static_cast<std::uint16_t>(zones.reordering(edge.from, edge.to)(order)));
            }
        };
        zones.for_each([&](CellSet cells, CellSet region) {
            by_colour[std::popcount(cells & lattice.dark) % 2].push_back(
                static_cast<std::uint32_t>(ends_.size() - 1));
            for_each_cell(cells, [&](int from) {
                for_each_cell(lattice.around(only_cell(from)) & region,
                              [&](int to) { link(cells, from, to); });
            });
            ends_.push_back(static_cast<std::uint32_t>(edges_.size()));
        });
    }

    [[nodiscard]] std::span<const Edge> edges(std::uint32_t zone) const {
        return {edges_.data() + ends_[zone], edges_.data() + ends_[zone + 1]};
    }

    /// The zones with an even and an odd number of tiles on dark cells.
    std::array<std::vector<std::uint32_t>, 2> by_colour;
    /// By an edge's two places, then by order. Here one table serves many entries, so a whole one pays.
    std::array<std::array<std::vector<std::uint16_t>, most_pattern_tiles>, most_pattern_tiles> reordered;

private:
    std::vector<Edge> edges_;
    std::vector<std::uint32_t> ends_{0};
};

class PatternSearch {
public:
    PatternSearch(const ZoneGraph& graph, const Pattern& pattern, char* bits)
        : graph_(graph),
          pattern_(pattern),
          orders_(pattern.zones->orders),
          words_(pattern.zones->words),
          bits_(reinterpret_cast<Word*>(bits + pattern.offset)),
          memory_(2 * pattern.zones->size()),
          zones_(pattern.zones->count) {
        memory_.will_fill();
    }

    Histogram run(Crew& crew, const std::function<void(std::uint64_t)>& found_more) {
        Histogram histogram{1};
        const std::uint32_t goal =
            pattern_.zones->zone(pattern_.zones->set(pattern_.home), std::countr_zero(pattern_.region));
        open(goal);
        frontier(goal)[0] = 1;
        unseen(goal)[0] &= ~Word{1};
        settle(goal, 1);

        const std::size_t zones_a_task = most_orders / words_;
        const int colour = std::popcount(pattern_.home & pattern_.zones->lattice.dark);
        std::uint64_t total = 1;
        for (int depth = 1; total < pattern_.zones->entries(); ++depth) {
            const std::span zones = graph_.by_colour[(colour + depth) % 2];
            std::atomic<std::uint64_t> found = 0;
            crew.share((zones.size() + zones_a_task - 1) / zones_a_task, [&](std::size_t task) {
                const std::uint64_t more = at_full_speed(true, [&] {
                    std::uint64_t count = 0;
                    for (std::size_t i = task * zones_a_task;
                         i < std::min((task + 1) * zones_a_task, zones.size()); ++i) {
                        count += advance(zones[i], (depth & 2) != 0);
                    }
                    return count;
                });
                found += more;
                found_more(more);
            });
            total += found;
            histogram[std::min(depth, depth_limit - 1)] +=
                found;  // Only a long board with no file gets so far.
        }
        return histogram;
    }

private:
    using Edge = ZoneGraph::Edge;

    struct Zone {
        std::uint16_t frontier = 0;  // The number of entries in it. With none, its bits are not kept up.
        std::uint16_t seen = 0;
        bool open = false;              // Its bits have been initialised.
        std::atomic<bool> due = false;  // A neighbour has a frontier.
    };

    [[nodiscard]] Word* frontier(std::size_t zone) const {
        return reinterpret_cast<Word*>(memory_.data()) + 2 * zone * words_;
    }
    [[nodiscard]] Word* unseen(std::size_t zone) const { return frontier(zone) + words_; }

    void open(std::uint32_t zone) {
        zones_[zone].open = true;
        std::fill_n(bits_ + zone * words_, words_, 0);
        std::fill_n(frontier(zone), words_, 0);
        std::fill_n(unseen(zone), words_, ~Word{0});
        if (orders_ % 64 != 0) unseen(zone)[words_ - 1] = (Word{1} << orders_ % 64) - 1;
    }

    /// The zone has so many entries in its frontier.
    void settle(std::uint32_t zone, std::uint32_t count) {
        if (count == 0) return;
        zones_[zone].seen += zones_[zone].frontier = static_cast<std::uint16_t>(count);
        for (const Edge edge : graph_.edges(zone)) {
            zones_[edge.zone].due.store(true, std::memory_order_relaxed);
        }
    }

    /// Finds the zone's entries at the next depth, and counts them.
    std::uint32_t advance(std::uint32_t number, bool second_bit) {
        Zone& zone = zones_[number];
        zone.frontier = 0;
        if (zone.seen == orders_ || !zone.due.load(std::memory_order_relaxed)) return 0;
        zone.due.store(false, std::memory_order_relaxed);
        if (!zone.open) open(number);

        const std::span edges = graph_.edges(number);
        const std::size_t words = words_;
        Word* const left = unseen(number);
        std::array<Word, most_orders / 64> missed;  // Unseen, and not reached so far.
        std::copy_n(left, words, missed.begin());
        std::uint32_t pushes = 0;
        for (const Edge& edge : edges) {
            if (edge.from != edge.to) pushes += zones_[edge.zone].frontier;
            if (edge.from != edge.to || zones_[edge.zone].frontier == 0) continue;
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
        settle(number, count);
        return count;
    }

    void push(std::span<const Edge> edges, Word* missed) const {
        for (const Edge& edge : edges) {
            if (edge.from == edge.to || zones_[edge.zone].frontier == 0) continue;
            for_each_bit(frontier(edge.zone), words_,
                         [&, back = graph_.reordered[edge.to][edge.from].data()](std::size_t order) {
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
            if (edge.from == edge.to || zones_[edge.zone].frontier == 0) continue;
            const Word* const from = frontier(edge.zone);
            const std::uint16_t* const there = graph_.reordered[edge.from][edge.to].data();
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

    const ZoneGraph& graph_;
    const Pattern& pattern_;
    std::uint32_t orders_;
    std::size_t words_;
    Word* bits_;
    Pages memory_;
    std::vector<Zone> zones_;
};

}  // namespace

Table search_patterns(const Board& goal, Patterns patterns, Crew& crew, const TableProgress& progress,
                      const Table* known) {
    const std::size_t count = patterns.all().size();
    Table table({goal, Metric::Single, std::move(patterns), std::vector<Histogram>(count)});
    const std::vector<Pattern>& all = table.head.patterns()->all();
    const std::uint64_t entries = table.head.entries();
    std::atomic<std::uint64_t> found = count;
    const auto found_more = [&](std::uint64_t more) {
        if (progress) progress("of the patterns' entries", found += more, entries);
    };
    std::array<std::pair<std::once_flag, std::optional<ZoneGraph>>, most_pattern_tiles + 1> graphs;
    const auto make = [&](const Pattern& pattern) {
        for (std::size_t i = 0; known != nullptr && i < known->head.histograms.size(); ++i) {
            const Pattern& same = known->head.patterns()->all()[i];
            if (PatternGoal(same) != pattern) continue;
            std::memcpy(table.bytes.data() + pattern.offset, known->bytes.data() + same.offset,
                        same.zones->size());
            return known->head.histograms[i];
        }
        auto& graph = graphs[pattern.zones->tiles];
        std::call_once(graph.first, [&] { graph.second.emplace(*pattern.zones); });
        return PatternSearch(*graph.second, pattern, table.bytes.data()).run(crew, found_more);
    };
    // Only a few at a time, since each takes twice its size besides. Other threads share their zones.
    std::atomic<std::size_t> next = 0;
    crew.share(std::min<std::size_t>(count, 4), [&](std::size_t) {
        for (std::size_t i = next++; i < count; i = next++) table.head.histograms[i] = make(all[i]);
    });
    return table;
}

}  // namespace tilebase::detail
