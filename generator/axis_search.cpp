// The table is all the memory that the search has: an entry holds 3 until it is reached. A depth is found
// from the last one's entries while they are few, and later from those that are still unseen.
//
// Entries go through each move a batch at a time. They are neighbours in the table, and so are those that
// the move takes them to. No branch depends on an entry.
#include "generator/axis_search.hpp"

#include <cstring>

#include "platform/processor.hpp"

namespace tilebase::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "the words are written as they are");

class AxisSearch {
public:
    AxisSearch(const AxisIndex& index, char* table)
        : index_(index), words_(reinterpret_cast<std::uint64_t*>(table)) {
        std::memset(table, 0xFF, index.size());
        for (int row = 0; row < index.axis().shape.rows; ++row) {
            std::uint32_t size = task_size;
            for (const AxisIndex::Block& block : index.blocks()) {
                if (size >= task_size) {
                    tasks_.push_back({row, &block, &block});
                    size = 0;
                }
                size += block.size;
                ++tasks_.back().end;
            }
        }
    }

    AxisHistogram run(Crew& crew, const std::function<void(std::uint64_t)>& found_more) {
        AxisHistogram histogram{1};
        const std::uint32_t goal = index_.goal();
        settle(&goal, 1, 0);
        found_more(1);
        std::uint64_t left = index_.entries() - 1;
        for (std::size_t depth = 1; left > 0; ++depth) {
            const bool pulls = left < 2 * histogram[depth - 1];
            crew.share(tasks_.size(), [&](std::size_t task) {
                at_full_speed(true, [&] { advance(tasks_[task], pulls, static_cast<unsigned>(depth - 1) % 3); });
                if (task % 16 == 15) found_more(0);
            });
            histogram.at(depth) = left - at_full_speed(true, [&] { return count_unseen(); });
            left -= histogram[depth];
            found_more(histogram[depth]);
        }
        return histogram;
    }

private:
    static constexpr unsigned unseen = 3;
    static constexpr std::uint64_t low_bits = 0x5555555555555555;
    static constexpr std::uint32_t task_size = 1 << 18;
    static constexpr std::size_t batch_size = 512;

    struct Task {
        int row;
        const AxisIndex::Block* begin;
        const AxisIndex::Block* end;
    };

    struct Batch {  // NOLINT(*-member-init)
        std::size_t count = 0;
        std::array<Sequence, batch_size + 32> sequences;
        std::array<std::uint32_t, batch_size + 32> entries;
    };

    [[nodiscard]] std::uint64_t word(std::size_t at) const {
        return __atomic_load_n(words_ + at, __ATOMIC_RELAXED);
    }
    [[nodiscard]] unsigned residue(std::uint32_t entry) const { return word(entry / 32) >> entry * 2 % 64 & 3; }
    /// The low bit of each entry in a word that holds this.
    [[nodiscard]] std::uint64_t holding(std::size_t at, unsigned value) const {
        const std::uint64_t other = word(at) ^ value * low_bits;
        return ~(other | other >> 1) & low_bits;
    }

    [[nodiscard]] std::uint64_t count_unseen() const {
        const std::size_t words = index_.size() / 8;
        std::uint64_t count = 0;
        for (std::size_t at = 0; at < words; ++at) count += std::popcount(holding(at, unseen));
        return count - (words * 32 - index_.entries());
    }

    /// Older entries with the last depth's residue are taken again, and lead to nothing new.
    void advance(const Task& task, bool pulls, unsigned last) const {
        Batch batch;
        const auto flush = [&] {
            pulls ? pull(batch, task.row, last) : push(batch, task.row, (last + 1) % 3);
            batch.count = 0;
        };
        for (const AxisIndex::Block& block : std::span(task.begin, task.end)) {
            const std::uint32_t first = task.row * index_.sequences() + block.first;
            for (std::uint32_t at = first / 32; at * 32 < first + block.size; ++at) {
                for (std::uint64_t rest = holding(at, pulls ? unseen : last); rest != 0; rest &= rest - 1) {
                    const std::uint32_t entry = at * 32 + std::countr_zero(rest) / 2;
                    if (entry - first >= block.size) continue;
                    batch.entries[batch.count] = entry;
                    batch.sequences[batch.count++] = index_.sequence(block, entry - first);
                }
                if (batch.count >= batch_size) flush();
            }
        }
        flush();
    }

    void push(Batch& batch, int row, unsigned next) const {
        const std::size_t count = batch.count;
        for (const Slide slide : index_.slides(row)) {
            const std::uint32_t first = slide.row * index_.sequences();
            for (std::size_t i = 0; i < count; ++i) {
                batch.entries[i] = first + index_.rank(slide(batch.sequences[i]));
                __builtin_prefetch(words_ + batch.entries[i] / 32);
            }
            std::size_t found = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint32_t entry = batch.entries[found] = batch.entries[i];
                found += residue(entry) == unseen ? 1 : 0;
            }
            settle(batch.entries.data(), found, next);
        }
    }

    void pull(Batch& batch, int row, unsigned last) const {
        const Batch all = batch;
        std::array<std::uint32_t, batch_size + 32> others;  // NOLINT(*-member-init)
        std::size_t count = batch.count;
        for (const Slide slide : index_.slides(row)) {
            const std::uint32_t first = slide.row * index_.sequences();
            for (std::size_t i = 0; i < count; ++i) {
                others[i] = first + index_.rank(slide(batch.sequences[i]));
                __builtin_prefetch(words_ + others[i] / 32);
            }
            std::size_t kept = 0;
            for (std::size_t i = 0; i < count; ++i) {
                batch.sequences[kept] = batch.sequences[i];
                batch.entries[kept] = batch.entries[i];
                kept += residue(others[i]) != last ? 1 : 0;
            }
            count = kept;
        }
        // Those that no move took to the last depth are left, in their order.
        batch.entries[count] = index_.entries();
        std::size_t found = 0;
        for (std::size_t i = 0; i < all.count; ++i) {
            others[found] = all.entries[i];
            found += all.entries[i] != batch.entries[i - found] ? 1 : 0;
        }
        settle(others.data(), found, (last + 1) % 3);
    }

    /// An atomic write is slow, so a run of entries in one word gets one. Threads that reach an entry at
    /// once write the same.
    void settle(const std::uint32_t* entries, std::size_t count, unsigned value) const {
        std::array<std::uint32_t, batch_size + 33> places;  // NOLINT(*-member-init)
        std::array<std::uint64_t, batch_size + 33> masks;   // NOLINT(*-member-init)
        std::size_t runs = 0;
        std::uint32_t place = ~0U;
        std::uint64_t mask = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t is_new = entries[i] / 32 != place ? 1 : 0;
            runs += is_new;
            places[runs] = place = entries[i] / 32;
            masks[runs] = mask = (mask & (is_new - 1)) | std::uint64_t{unseen ^ value} << entries[i] * 2 % 64;
        }
        for (; runs > 0; --runs) __atomic_fetch_and(words_ + places[runs], ~masks[runs], __ATOMIC_RELAXED);
    }

    const AxisIndex& index_;
    std::uint64_t* words_;
    std::vector<Task> tasks_;
};

}  // namespace

AxisTables search_axes(const std::vector<Colouring>& colourings, Crew& crew,
                       const std::function<void(std::uint64_t)>& progress) {
    const std::vector<AxisIndex> indexes(colourings.begin(), colourings.end());
    AxisTables made{indexes, Pages(size_of(indexes))};
    made.bytes.will_fill();
    std::atomic<std::uint64_t> found = 0;
    char* table = made.bytes.data();
    for (const AxisIndex& index : indexes) {
        made.histograms.push_back(AxisSearch(index, table).run(crew, [&](std::uint64_t more) {
            if (progress) progress(found += more);
        }));
        table += index.size();
    }
    return made;
}

}  // namespace tilebase::detail
