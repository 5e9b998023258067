#include "query/verify.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <numeric>

#include "core/moves.hpp"
#include "core/os/processor.hpp"
#include "core/os/threads.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

using Proved = std::function<void(std::uint64_t more)>;
using Word = std::uint64_t;

/// If only the goal is 0 and every other state has a closer neighbour, each stored distance is the length
/// of some path. If neighbours differ by at most 1, no path is shorter.
void verify_state(const TableFile& table, std::span<const char> distances, Rank rank) {
    const TableHead& head = table.head();
    const Ranking& ranking = *head.ranking();
    const Board board = ranking.unrank(rank);
    const int distance = static_cast<std::uint8_t>(distances[rank]);
    const auto fail = [&](const std::string& but) {
        table.fail(formatted("{} is stored at distance {}, but {}", to_string(board), distance, but));
    };
    if ((distance == 0) != (board == head.goal)) fail(distance == 0 ? "is not the goal" : "is the goal");

    bool has_closer = distance == 0;
    // A single step changes the colour of the blank's cell, and so the parity of the distance.
    const int least_change = head.metric == Metric::Single ? 1 : 0;
    const int start = board.blank();
    for (const Move move : all_moves) {
        Board next = board;
        for (int blank = start, steps = 0; steps < reach_of(head.metric); ++steps) {
            const auto cell = neighbour(board.shape(), blank, move);
            if (!cell) break;
            next = next.swapped(std::exchange(blank, *cell), *cell);
            const auto next_rank = ranking.rank(next);
            const int next_distance = next_rank ? distances[*next_rank] : unsolvable;
            const int change = std::abs(next_distance - distance);
            if (change < least_change || change > 1) {
                fail(formatted("its neighbour {} at {}", to_string(next), next_distance));
            }
            has_closer |= next_distance < distance;
        }
    }
    if (!has_closer) fail("has no closer neighbour");
}

void verify_distances(const TableFile& table, int threads, const Proved& proved) {
    const std::span<const char> distances = table.all(threads);  // Which checks every hash.
    std::mutex mutex;
    Histogram histogram{};
    parallel_for(table.frames(), threads, [&](std::size_t frame) {
        const std::size_t first = frame << table.frame_bits();
        const std::size_t end = std::min((frame + 1) << table.frame_bits(), distances.size());
        Histogram counts{};
        for (std::size_t rank = first; rank < end; ++rank) {
            verify_state(table, distances, static_cast<Rank>(rank));
            ++counts[distances[rank]];
        }
        const std::lock_guard lock(mutex);
        std::ranges::transform(histogram, counts, histogram.begin(), std::plus());
        proved(end - first);
    });
    const Histogram& stored = table.head().histograms[0];
    for (int depth = 0; depth < depth_limit; ++depth) {
        if (histogram[depth] == stored[depth]) continue;
        table.fail(formatted("the histogram has {} at distance {}, but the table has {}",
                             counted(stored[depth], "state"), depth, with_commas(histogram[depth])));
    }
}

/// A bit cannot be proved from its neighbours' alone. So for one pattern or axis, this walks out from the
/// goal one depth at a time, and compares each bit and each count.
class Walk {
public:
    Walk(const TableFile& file, std::string_view noun, std::size_t part)
        : file_(file), noun_(noun), part_(part) {}
    virtual ~Walk() = default;

    [[nodiscard]] virtual std::uint64_t entries() const = 0;
    /// Goes on to this depth, checks its entries and counts them.
    virtual std::uint64_t check_depth(int depth) = 0;

    void run(const Proved& proved) {
        const Histogram& histogram = file_.head().histograms[part_];
        std::uint64_t total = 0;
        for (int depth = 0; depth < depth_limit; ++depth) {
            const std::uint64_t found = total < entries() ? check_depth(depth) : 0;
            if (found != histogram[depth]) {
                fail(formatted("the histogram has {} at distance {}, but there are {}",
                               with_commas(histogram[depth]), depth, with_commas(found)));
            }
            total += found;
            proved(found);
        }
        if (total != entries()) fail("some entries cannot be reached");
    }

    [[noreturn]] void fail(std::string_view cause) const {
        file_.fail(formatted("{} {}: {}", noun_, part_ + 1, cause));
    }

private:
    const TableFile& file_;
    std::string_view noun_;
    std::size_t part_;
};

class PatternProof final : public Walk {
public:
    PatternProof(const TableFile& file, std::size_t pattern, int threads)
        : Walk(file, "pattern", pattern),
          pattern_(file.head().patterns()->all()[pattern]),
          bits_(file.all(threads).subspan(pattern_.offset)),
          threads_(threads) {
        std::string order = std::string("01234567").substr(0, index_.tiles);
        do {
            orders_.push_back(order);
        } while (std::ranges::next_permutation(order).found);
        index_.for_each([&](CellSet cells, CellSet region) { list_moves(cells, region); });
    }

    [[nodiscard]] std::uint64_t entries() const override { return index_.entries(); }

    std::uint64_t check_depth(int depth) override {
        const std::size_t tasks = std::min<std::size_t>(zones_.size(), 256);
        parallel_for(tasks, threads_, [&](std::size_t task) {
            for (std::size_t i = zones_.size() * task / tasks; i < zones_.size() * (task + 1) / tasks; ++i) {
                advance(zones_[i], depth);
            }
        });
        std::uint64_t found = 0;
        std::vector<bool> is_next(index_.count);
        for (const std::uint32_t zone : std::exchange(zones_, {})) {
            found += counts_[zone];
            for (const Step& step : moves_[zone]) {
                is_next[step.from] = is_next[step.from] || counts_[zone] != 0;
            }
        }
        for (std::uint32_t zone = 0; zone < index_.count; ++zone) {
            if (is_next[zone]) zones_.push_back(zone);
        }
        return found;
    }

private:
    /// A move into a zone.
    struct Step {
        std::uint32_t from;
        const std::vector<std::uint16_t>* orders;  // Null if it passes no tile.
    };

    void list_moves(CellSet cells, CellSet region) {
        const Shape shape = index_.lattice.shape;
        for (int tile = 0, place = 0; tile < shape.cells(); ++tile) {
            if ((cells >> tile & 1) == 0) continue;
            for (const Move move : all_moves) {
                const auto blank = neighbour(shape, tile, move);
                if (!blank || (region >> *blank & 1) == 0) continue;
                int passed = 0;
                for (int cell = std::min(tile, *blank) + 1; cell < std::max(tile, *blank); ++cell) {
                    passed += static_cast<int>(cells >> cell & 1);
                }
                const CellSet after = cells - only_cell(tile) + only_cell(*blank);
                moves_[index_.zone(index_.set(after), tile)].push_back(
                    {index_.zone(index_.set(cells), *blank),
                     passed == 0 ? nullptr : &moved(place, *blank > tile ? place + passed : place - passed)});
            }
            ++place;
        }
    }

    const std::vector<std::uint16_t>& moved(int from, int to) {
        std::vector<std::uint16_t>& after = tables_[{from, to}];
        for (std::size_t i = after.size(); i < orders_.size(); ++i) {
            std::string order = orders_[i];
            order.erase(from, 1).insert(to, 1, orders_[i][from]);
            after.push_back(
                static_cast<std::uint16_t>(std::ranges::lower_bound(orders_, order) - orders_.begin()));
        }
        return after;
    }

    /// A neighbour's last entries may be older than one depth. Then all that they lead to has been seen.
    void advance(std::uint32_t zone, int depth) {
        std::vector<Word> reached(words_);
        reached[0] = depth == 0 ? 1 : 0;
        for (const Step& step : moves_[zone]) {
            for (std::size_t i = 0; i < words_ && counts_[step.from] != 0; ++i) {
                Word from = last_[step.from * words_ + i];
                if (step.orders == nullptr) reached[i] |= from;
                for (; step.orders != nullptr && from != 0; from &= from - 1) {
                    const std::uint16_t order = (*step.orders)[i * 64 + std::countr_zero(from)];
                    reached[order / 64] |= Word{1} << order % 64;
                }
            }
        }
        std::uint32_t count = 0;
        for (std::size_t i = 0, at = zone * words_; i < words_; ++i, ++at) {
            const Word found = last_[at] = reached[i] & ~seen_[at];
            if (found == 0) continue;
            seen_[at] |= found;
            count += std::popcount(found);
            Word stored = 0;
            std::memcpy(&stored, &bits_[at * sizeof stored], sizeof stored);
            if ((stored & found) == ((depth & 2) != 0 ? found : 0)) continue;
            fail(formatted("an entry of zone {} at distance {} has the wrong bit", zone, depth));
        }
        counts_[zone] = count;
    }

    const Pattern& pattern_;
    const Zones& index_ = *pattern_.zones;
    std::span<const char> bits_;
    std::size_t words_ = index_.words;
    int threads_;
    /// Those of the next depth.
    std::vector<std::uint32_t> zones_{
        index_.zone(index_.set(pattern_.home), std::countr_zero(pattern_.region))};
    std::vector<Word> seen_ = std::vector<Word>(index_.count * words_);
    std::vector<Word> last_ = seen_;  // Each zone's last new entries,
    std::vector<std::uint32_t> counts_ = std::vector<std::uint32_t>(index_.count);  // and their number.
    std::vector<std::vector<Step>> moves_{index_.count};
    std::vector<std::string> orders_;
    std::map<std::pair<int, int>, std::vector<std::uint16_t>> tables_;
};

/// A move along a column, as found by playing it on a board.
struct PlayedMove {
    PlayedMove(Shape shape, int blank, int to) : row(to / shape.columns) {
        constexpr int gap = -1;
        std::vector<int> places(sequence_places);
        std::iota(places.begin(), places.end(), 0);
        places.insert(places.begin() + blank, gap);
        const int step = to > blank ? shape.columns : -shape.columns;
        for (; blank != to; blank += step) std::swap(places[blank], places[blank + step]);
        std::erase(places, gap);

        std::map<int, Sequence> by_shift;
        for (int place = 0; place < sequence_places; ++place) {
            by_shift[3 * (place - places[place])] |= Sequence{7} << 3 * places[place];
        }
        std::ranges::copy(by_shift, groups.begin());
    }

    Sequence operator()(Sequence sequence) const {
        Sequence after = 0;
        for (const auto& [shift, places] : groups) after |= std::rotl(sequence & places, shift);
        return after;
    }

    int row;
    std::array<std::pair<int, Sequence>, 3> groups{};  // The places that go equally far.
};

class AxisProof final : public Walk {
public:
    AxisProof(const TableFile& file, std::size_t number, int threads)
        : Walk(file, "axis", number),
          table_(tables_in(*file.head().axes(), file.all(threads).data())[number]),
          threads_(threads),
          reached_((index().entries() + 63) / 64),
          seen_(reached_.size()),
          last_(reached_.size()),
          moves_(index().axis().shape.rows) {
        const Shape shape = index().axis().shape;
        for (int blank = 0; blank < shape.cells(); ++blank) {
            for (int to = blank % shape.columns; to < shape.cells(); to += shape.columns) {
                if (to != blank) moves_[blank / shape.columns].emplace_back(shape, blank, to);
            }
        }
    }

    [[nodiscard]] std::uint64_t entries() const override { return index().entries(); }

    std::uint64_t check_depth(int depth) override {
        const std::vector<AxisIndex::Block>& blocks = index().blocks();
        if (depth == 0) reach(index().goal());
        parallel_for(depth == 0 ? 0 : moves_.size() * blocks.size(), threads_, [&](std::size_t i) {
            at_full_speed(true,
                          [&] { advance(static_cast<int>(i / blocks.size()), blocks[i % blocks.size()]); });
        });
        return check_reached(depth);
    }

private:
    [[nodiscard]] const AxisIndex& index() const { return table_.index; }

    void reach(std::uint32_t entry) {
        reached_[entry / 64].fetch_or(std::uint64_t{1} << entry % 64, std::memory_order_relaxed);
    }

    /// Makes the entries that are new the last depth, and counts them.
    std::uint64_t check_reached(int depth) {
        std::uint64_t count = 0;
        for (std::uint32_t at = 0; at < seen_.size(); ++at) {
            last_[at] = reached_[at] & ~seen_[at];
            seen_[at] |= last_[at];
            for (std::uint64_t rest = last_[at]; rest != 0; rest &= rest - 1, ++count) {
                const std::uint32_t entry = at * 64 + std::countr_zero(rest);
                if (residue_at(table_.residues, entry) == depth % 3U) continue;
                fail(formatted("entry {} at distance {} has the wrong residue", entry, depth));
            }
        }
        return count;
    }

    void advance(int row, const AxisIndex::Block& block) {
        const std::uint32_t first = row * index().sequences() + block.first;
        std::vector<Sequence> sequences;
        for (std::uint32_t at = first / 64; at * 64 < first + block.size; ++at) {
            for (std::uint64_t rest = last_[at]; rest != 0; rest &= rest - 1) {
                const std::uint32_t offset = at * 64 + std::countr_zero(rest) - first;
                if (offset < block.size) sequences.push_back(index().sequence(block, offset));
            }
        }
        std::vector<std::uint32_t> entries(sequences.size());
        for (const PlayedMove& move : moves_[row]) {
            std::ranges::transform(sequences, entries.begin(), [&](Sequence sequence) {
                return index().entry(move.row, move(sequence));
            });
            // Most have been reached, and no branch could foresee which.
            std::size_t fresh = 0;
            for (const std::uint32_t entry : entries) {
                entries[fresh] = entry;
                fresh +=
                    (reached_[entry / 64].load(std::memory_order_relaxed) >> entry % 64 & 1) == 0 ? 1 : 0;
            }
            for (std::size_t i = 0; i < fresh; ++i) reach(entries[i]);
        }
    }

    AxisTable table_;
    int threads_;
    std::vector<std::atomic<std::uint64_t>> reached_;
    std::vector<std::uint64_t> seen_;             // Up to the last depth,
    std::vector<std::uint64_t> last_;             // and at it.
    std::vector<std::vector<PlayedMove>> moves_;  // By the blank's row.
};

}  // namespace

void verify(const TableFile& file, int threads, const std::function<void(std::uint64_t)>& progress) {
    std::uint64_t total = 0;
    const Proved proved = [&](std::uint64_t more) {
        if (progress) progress(total += more);
    };
    if (file.head().ranking()) return verify_distances(file, threads, proved);
    for (std::size_t part = 0; part < file.head().histograms.size(); ++part) {
        file.head().patterns() ? PatternProof(file, part, threads).run(proved)
                               : AxisProof(file, part, threads).run(proved);
    }
}

}  // namespace tilebase::detail
