#include <map>
#include <numeric>

#include "core/os/processor.hpp"
#include "core/os/threads.hpp"
#include "core/text.hpp"
#include "query/verify.hpp"

namespace tilebase::detail {
namespace {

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

class AxisProof {
public:
    AxisProof(const TableFile& file, std::size_t number, int threads)
        : file_(file),
          number_(number),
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

    void run(const std::function<void(std::uint64_t)>& proved) {
        const Histogram& histogram = file_.head().histograms[number_];
        const std::vector<AxisIndex::Block>& blocks = index().blocks();
        reach(index().goal());
        std::uint64_t total = 0;
        for (int depth = 0; depth < depth_limit; ++depth) {
            const std::uint64_t found = total < index().entries() ? check_reached(depth) : 0;
            if (found != histogram[depth]) {
                fail(formatted("the histogram has {} at distance {}, but there are {}",
                               with_commas(histogram[depth]), depth, with_commas(found)));
            }
            total += found;
            proved(found);
            if (found == 0 || total == index().entries()) continue;
            parallel_for(moves_.size() * blocks.size(), threads_, [&](std::size_t i) {
                at_full_speed(
                    true, [&] { advance(static_cast<int>(i / blocks.size()), blocks[i % blocks.size()]); });
            });
        }
        if (total != index().entries()) fail("some entries cannot be reached");
    }

private:
    [[nodiscard]] const AxisIndex& index() const { return table_.index; }
    [[noreturn]] void fail(std::string_view cause) const {
        file_.fail(formatted("axis {}: {}", number_ + 1, cause));
    }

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

    const TableFile& file_;
    std::size_t number_;
    AxisTable table_;
    int threads_;
    std::vector<std::atomic<std::uint64_t>> reached_;
    std::vector<std::uint64_t> seen_;             // Up to the last depth,
    std::vector<std::uint64_t> last_;             // and at it.
    std::vector<std::vector<PlayedMove>> moves_;  // By the blank's row.
};

}  // namespace

void verify_axis(const TableFile& file, std::size_t axis, int threads, const Proved& proved) {
    AxisProof(file, axis, threads).run(proved);
}

}  // namespace tilebase::detail
