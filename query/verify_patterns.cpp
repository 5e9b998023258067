#include <bit>
#include <cstring>
#include <map>

#include "core/os/threads.hpp"
#include "core/text.hpp"
#include "query/verify.hpp"

namespace tilebase::detail {
namespace {

using Word = std::uint64_t;

class Proof {
public:
    Proof(const TableFile& file, std::size_t pattern, int threads)
        : file_(file),
          patterns_(*file.head().patterns()),
          number_(pattern),
          pattern_(patterns_.all()[pattern]),
          bits_(file.all(threads).subspan(pattern_.offset)),
          words_(pattern_.zone_size / sizeof(Word)),
          threads_(threads),
          seen_(pattern_.zones * words_),
          last_(seen_.size()),
          counts_(pattern_.zones),
          moves_(pattern_.zones) {
        std::string order = std::string("01234567").substr(0, pattern_.tiles);
        do {
            orders_.push_back(order);
        } while (std::ranges::next_permutation(order).found);
        for (unsigned cells = 0; cells < 1U << patterns_.goal().shape().cells(); ++cells) {
            if (std::popcount(cells) == pattern_.tiles) list_moves(static_cast<CellSet>(cells));
        }
    }

    void run(const std::function<void(std::uint64_t)>& proved) {
        const Histogram& histogram = file_.head().histograms[number_];
        std::vector<std::uint32_t> zones{patterns_.zone(pattern_.home, patterns_.goal().blank())};
        std::uint64_t total = 0;
        for (int depth = 0; depth < depth_limit; ++depth) {
            parallel_for(zones.size(), threads_, [&](std::size_t i) { advance(zones[i], depth); });
            std::uint64_t found = 0;
            std::vector<bool> is_next(pattern_.zones);
            for (const std::uint32_t zone : zones) {
                found += counts_[zone];
                for (const Step& step : moves_[zone]) {
                    is_next[step.from] = is_next[step.from] || counts_[zone] != 0;
                }
            }
            if (found != histogram[depth]) {
                file_.fail(formatted("pattern {}: the histogram has {} at distance {}, but there are {}",
                                     number_ + 1, with_commas(histogram[depth]), depth, with_commas(found)));
            }
            total += found;
            proved(found);
            zones.clear();
            for (std::uint32_t zone = 0; zone < pattern_.zones; ++zone) {
                if (is_next[zone]) zones.push_back(zone);
            }
        }
        if (total != pattern_.entries()) {
            file_.fail(formatted("pattern {}: some entries cannot be reached", number_ + 1));
        }
    }

private:
    /// A move into a zone.
    struct Step {
        std::uint32_t from;
        const std::vector<std::uint16_t>* orders;  // Null if it passes no tile.
    };

    void list_moves(CellSet cells) {
        const Shape shape = patterns_.goal().shape();
        for (int tile = 0, place = 0; tile < shape.cells(); ++tile) {
            if ((cells >> tile & 1) == 0) continue;
            for (const Move move : all_moves) {
                const auto blank = neighbour(shape, tile, move);
                if (!blank || (cells >> *blank & 1) != 0) continue;
                int passed = 0;
                for (int cell = std::min(tile, *blank) + 1; cell < std::max(tile, *blank); ++cell) {
                    passed += cells >> cell & 1;
                }
                const auto after = static_cast<CellSet>(cells - (1U << tile) + (1U << *blank));
                moves_[patterns_.zone(after, tile)].push_back(
                    {patterns_.zone(cells, *blank),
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
            file_.fail(formatted("pattern {}: an entry of zone {} at distance {} has the wrong bit",
                                 number_ + 1, zone, depth));
        }
        counts_[zone] = count;
    }

    const TableFile& file_;
    const Patterns& patterns_;
    std::size_t number_;
    const Pattern& pattern_;
    std::span<const char> bits_;
    std::size_t words_;
    int threads_;
    std::vector<Word> seen_;
    std::vector<Word> last_;             // For each zone, the entries that it found last,
    std::vector<std::uint32_t> counts_;  // and their number.
    std::vector<std::vector<Step>> moves_;
    std::vector<std::string> orders_;
    std::map<std::pair<int, int>, std::vector<std::uint16_t>> tables_;
};

}  // namespace

void verify_pattern(const TableFile& file, std::size_t pattern, int threads, const Proved& proved) {
    Proof(file, pattern, threads).run(proved);
}

}  // namespace tilebase::detail
