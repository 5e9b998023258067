// Each row of the blank has two sets of sequences: the low and the high bits of their residues, which are 3
// until they are reached.
//
// A depth takes two *sweeps* of each column, one down and one up. A sweep carries a set along, a row at a
// time. At each row, what it brings is reached, and it takes on that row's entries of the last depth. Older
// entries with the same residue go too, and lead to nothing new.
#include "core/os/processor.hpp"
#include "generator/axis_sheets.hpp"
#include "generator/generator.hpp"

namespace tilebase::detail {
namespace {

/// Each of the low 32 bits, with a zero after it.
constexpr std::uint64_t spaced_out(std::uint64_t bits) {
    bits &= 0xFFFFFFFF;
    for (int gap = 16; gap > 0; gap /= 2) {
        bits = (bits | bits << gap) & ~std::uint64_t{0} / ((std::uint64_t{1} << gap) + 1);
    }
    return bits;
}

class AxisSearch {
public:
    AxisSearch(const AxisIndex& index, Crew& crew, std::function<void(std::uint64_t)> found_more)
        : index_(index),
          sheets_(index.colouring()),
          crew_(sheets_.words() < worth_threads ? alone_ : crew),
          found_more_(std::move(found_more)),
          memory_((2 * shape_.rows + 3) * sheets_.words() * sizeof(std::uint64_t)) {
        memory_.will_fill();
        crew_.share(2 * shape_.rows + 3, [&](std::size_t number) {
            std::fill_n(set(number), sheets_.words(), ~std::uint64_t{0});
        });
    }

    Histogram run() {
        const int home = index_.axis().home;
        const std::size_t goal = sheets_.bit(side_of(home), sequence_of(index_.colouring().colours));
        for (int bit = 0; bit < 2; ++bit) residues(home, bit)[goal / 64] ^= std::uint64_t{1} << goal % 64;
        found_more_(1);

        Histogram histogram{1};
        for (std::uint64_t total = 1; total < index_.entries(); total += histogram[depth_]) {
            histogram.at(++depth_) = 0;
            for (int column = 0; column < shape_.columns; ++column) {
                histogram[depth_] += sweep(column, 0, 1) + sweep(column, shape_.rows - 1, -1);
            }
        }
        return histogram;
    }

    /// In the order of the index. It may write zeros to the word after the table.
    void write(char* table) const {
        std::memset(table + index_.size() - sizeof(std::uint64_t), 0, sizeof(std::uint64_t));
        BitWriter writer(table);
        for (int row = 0; row < shape_.rows; ++row) {
            const std::uint64_t* const low = on_first_side(row, 0);
            const std::uint64_t* const high = on_first_side(row, 1);
            for (const AxisIndex::Block& block : index_.blocks()) {
                at_full_speed(true, [&] { write_block(block, low, high, writer); });
            }
        }
    }

private:
    /// For sets of fewer words, starting a thread takes longer than it saves.
    static constexpr std::size_t worth_threads = 1 << 16;
    static constexpr std::size_t spare = 2;

    /// A sweep's visit to one row.
    struct Visit {
        int row;
        std::optional<AxisMove> back;  // To the row before, if there is one.
        int side_in;
        std::optional<int> side_out;  // If there is a row after.
        const std::uint64_t* in;
        std::uint64_t* out;
    };

    /// Two that sweeps carry, the spare, and then the residues.
    [[nodiscard]] std::uint64_t* set(std::size_t number) const {
        return reinterpret_cast<std::uint64_t*>(memory_.data()) + number * sheets_.words();
    }
    [[nodiscard]] std::uint64_t* residues(int row, int bit) const { return set(3 + 2 * row + bit); }
    [[nodiscard]] int side_of(int row) const {
        return sheets_.side_for(row * shape_.columns, row * shape_.columns);
    }

    /// Returns the number of new entries.
    std::uint64_t sweep(int column, int first, int step) {
        std::atomic<std::uint64_t> found = 0;
        Visit visit{.row = first};
        for (int i = 0; i < shape_.rows; ++i) {
            const int place = std::min(visit.row, visit.row + step) * shape_.columns + column;
            visit.side_out = sheets_.side_for(place, place + shape_.columns);
            if (i + 1 == shape_.rows) visit.side_out.reset();
            visit.in = set(i % 2);
            visit.out = set(1 - i % 2);
            crew_.share(sheets_.count(), [&](std::size_t sheet) { found += visit_sheet(visit, sheet); });
            if (!visit.side_out) break;
            visit = {visit.row + step, AxisMove(shape_, column, visit.row + step, visit.row),
                     *visit.side_out};
        }
        found_more_(found);
        return found;
    }

    [[nodiscard]] std::uint64_t visit_sheet(const Visit& visit, std::size_t number) const {
        const int side = side_of(visit.row);
        const Sheets::Sheet& sheet = sheets_.sheet(side, number);
        // Each turn goes from one of the two places to the other, and the last ends in `out`.
        const bool turns_out = visit.side_out == 1 - side;
        std::uint64_t* const carried = (turns_out ? set(spare) : visit.out) + sheet.first;
        std::uint64_t* const turned = (turns_out ? visit.out : set(spare)) + sheet.first;

        if (!visit.back) {
            std::fill_n(carried, sheet.words(), 0);
        } else if (visit.side_in == side) {
            sheets_.gather(side, number, *visit.back, visit.in, carried);
        } else {
            sheets_.gather(visit.side_in, number, *visit.back, visit.in, turned);
            sheets_.turn(visit.side_in, number, turned, carried);
        }
        const std::uint64_t found = at_full_speed(true, [&] {
            return exchange(carried, residues(visit.row, 0) + sheet.first,
                            residues(visit.row, 1) + sheet.first, sheet.words());
        });
        if (turns_out) sheets_.turn(side, number, carried, turned);
        return found;
    }

    /// Gives this depth to the unseen entries that are carried, and counts them. Adds those of the last
    /// depth.
    std::uint64_t exchange(std::uint64_t* carried, std::uint64_t* low, std::uint64_t* high,
                           std::size_t words) const {
        const auto lacks = [](std::size_t depth, int bit) { return std::uint64_t{depth % 3 >> bit & 1} - 1; };
        const std::array now{lacks(depth_, 0), lacks(depth_, 1)};
        const std::array last{lacks(depth_ - 1, 0), lacks(depth_ - 1, 1)};
        std::uint64_t count = 0;
        std::array<std::uint64_t, 64> found{};
        for (std::size_t first = 0; first < words; first += found.size()) {
            const std::size_t size = std::min(found.size(), words - first);
            std::uint64_t any = 0;
            for (std::size_t i = 0, at = first; i < size; ++i, ++at) {
                any |= found[i] = carried[at] & low[at] & high[at];
                carried[at] |= (low[at] ^ last[0]) & (high[at] ^ last[1]);
            }
            if (any == 0) continue;
            for (std::size_t i = 0, at = first; i < size; ++i, ++at) {
                low[at] ^= found[i] & now[0];
                high[at] ^= found[i] & now[1];
            }
            for (std::size_t i = 0; i < size; ++i) count += std::popcount(found[i]);
        }
        return count;
    }

    [[nodiscard]] const std::uint64_t* on_first_side(int row, int bit) const {
        if (side_of(row) == 0) return residues(row, bit);
        crew_.share(sheets_.count(), [&](std::size_t number) {
            const std::size_t first = sheets_.sheet(0, number).first;
            sheets_.turn(1, number, residues(row, bit) + first, set(bit) + first);
        });
        return set(bit);
    }

    /// A run of the index is one in a line too.
    void write_block(const AxisIndex::Block& block, const std::uint64_t* low, const std::uint64_t* high,
                     BitWriter& writer) const {
        constexpr unsigned most = 28;
        const std::uint32_t run = index_.run(block);
        for (std::uint32_t offset = 0; offset < block.size; offset += run) {
            const std::size_t first = sheets_.bit(0, index_.sequence(block, offset));
            for (unsigned done = 0; done < run; done += most) {
                writer.put(
                    spaced_out(bits_from(low, first + done)) | spaced_out(bits_from(high, first + done)) << 1,
                    2 * std::min(most, run - done));
            }
        }
    }

    const AxisIndex& index_;
    Shape shape_ = index_.axis().shape;
    Sheets sheets_;
    Crew alone_{1};
    Crew& crew_;
    std::function<void(std::uint64_t)> found_more_;
    Pages memory_;
    std::size_t depth_ = 0;
};

}  // namespace

Table search_axes(const Board& goal, const std::vector<Colouring>& colourings, Crew& crew,
                  const TableProgress& progress) {
    Table table({goal, Metric::Multi, Axes(colourings.begin(), colourings.end())});
    std::atomic<std::uint64_t> found = 0;
    for (char* bytes = table.bytes.data(); const AxisIndex& index : *table.head.axes()) {
        AxisSearch search(index, crew, [&](std::uint64_t more) {
            if (progress) progress("of the axes' entries", found += more, table.head.entries());
        });
        table.head.histograms.push_back(search.run());
        search.write(bytes);
        bytes += index.size();
    }
    return table;
}

}  // namespace tilebase::detail
