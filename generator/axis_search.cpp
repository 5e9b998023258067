// Axis tables, for the multi-tile metric.
//
// Each row of the blank has two sets of sequences: the low and the high bits of their residues, which are 3
// until they are reached.
//
// A depth takes two *sweeps* of each column, one down and one up. A sweep carries a set along, a row at a
// time. At each row, what it brings is reached, and it takes on that row's entries of the last depth. Older
// entries with the same residue go too, and lead to nothing new.
#include <cstring>

#include "core/os/processor.hpp"
#include "generator/generator.hpp"

namespace tilebase::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "bits are read and written at any byte");

/// The bits from this one on, of which at least 56 are right.
inline std::uint64_t bits_from(const std::uint64_t* words, std::size_t first) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(words) + first / 8, sizeof bits);
    return bits >> first % 8;
}

/// It may write zeros to the eight bytes past its bits.
class BitWriter {
public:
    explicit BitWriter(void* out) : out_(static_cast<char*>(out)) {}

    /// The lowest of these, up to 56.
    void put(std::uint64_t bits, unsigned count) {
        pending_ |= (bits & ((std::uint64_t{1} << count) - 1)) << filled_;
        std::memcpy(out_, &pending_, sizeof pending_);
        filled_ += count;
        out_ += filled_ / 8;
        pending_ >>= filled_ & ~7U;
        filled_ %= 8;
    }

private:
    char* out_;
    std::uint64_t pending_ = 0;
    unsigned filled_ = 0;
};

using BitSquare = std::array<std::uint64_t, 64>;

/// Exchanges the two corners of each square of twice this size, and then those of the smaller ones.
template <std::size_t Size = 32>
void transpose(BitSquare& square) {
    constexpr std::uint64_t low = ~std::uint64_t{0} / ((std::uint64_t{1} << Size) + 1);
    for (std::size_t top = 0; top < square.size(); top += 2 * Size) {
        for (std::size_t i = 0; i < Size; ++i) {
            const std::uint64_t change = (square[top + i] >> Size ^ square[top + i + Size]) & low;
            square[top + i] ^= change << Size;
            square[top + i + Size] ^= change;
        }
    }
    if constexpr (Size > 1) transpose<Size / 2>(square);
}

/// The orders of a mix, written from the place `first` on, `step` places apart.
std::vector<Sequence> orders_of(Mix mix, int first, int step) {
    std::vector<Sequence> orders;
    do {
        Sequence& order = orders.emplace_back();
        for (int place = first; const char colour : mix) {
            order |= static_cast<Sequence>(colour) << 3 * place;
            place += step;
        }
    } while (std::next_permutation(mix.begin(), mix.end()));
    return orders;
}

/// Sets of sequences, laid out so that a move takes whole runs of bits along.
///
/// A sequence is cut into two *halves*. Those whose halves have the same mixes make a *sheet*: a matrix of
/// bits, with a line for each order of the outer half, and in it a bit for each order of the inner. Either
/// half may be the outer, and that is the sheet's *side*.
///
/// Orders are sorted as if read from the cut outwards. So a move within the outer half only shuffles lines,
/// and one that reaches a little way over the cut shuffles long runs.
class Sheets {
public:
    /// On one side. Each line is padded with zeros to whole words.
    struct Sheet {
        std::vector<Sequence> lines;  ///< The orders of the outer half, with zeros for the inner.
        std::size_t first;            ///< Its first word in a set, on either side.
        std::size_t width;            ///< The words in a line.

        [[nodiscard]] std::size_t words() const { return lines.size() * width; }
    };

    explicit Sheets(const Colouring& colouring) : cut_((colouring.axis.tiles() + 1) / 2) {
        const unsigned colours = std::ranges::max(colouring.colours) + 1U;
        four_digits_ = std::size_t{colours} * colours * colours * colours;
        for (unsigned four = 1; four < digits_.size(); ++four) {
            digits_[four] =
                static_cast<std::uint16_t>(digits_[four >> 3] * colours + std::min(four & 7, colours - 1));
        }
        const Sequence first_half = (Sequence{1} << 3 * cut_) - 1;
        halves_[0] = {0, first_half};
        halves_[1] = {3 * cut_, ((Sequence{1} << 3 * colouring.axis.tiles()) - 1) & ~first_half};
        for (const auto& [taken, left] : ways_to_take(colouring.mix(), cut_)) {
            halves_[0].sheets.push_back({orders_of(taken, cut_ - 1, -1)});
            halves_[1].sheets.push_back({orders_of(left, cut_, 1)});
        }

        for (int side = 0; side < 2; ++side) halves_[side].places.resize(code(side, halves_[side].mask) + 1);
        for (std::size_t number = 0; number < count(); ++number) {
            for (int side = 0; side < 2; ++side) {
                Sheet& own = halves_[side].sheets[number];
                own.first = words_;
                own.width = (sheet(1 - side, number).lines.size() + 63) / 64;
                for (std::uint32_t rank = 0; rank < own.lines.size(); ++rank) {
                    const auto line = static_cast<std::uint32_t>(own.first + rank * own.width);
                    halves_[side].places[code(side, own.lines[rank])] = {line, rank};
                }
            }
            words_ += std::max(sheet(0, number).words(), sheet(1, number).words()) + 1;
        }
    }

    [[nodiscard]] std::size_t count() const { return halves_[0].sheets.size(); }
    [[nodiscard]] const Sheet& sheet(int side, std::size_t number) const {
        return halves_[side].sheets[number];
    }
    /// Of a set. Each sheet has a spare word after it.
    [[nodiscard]] std::size_t words() const { return words_; }

    /// The side whose outer half has more of the places from `first` to just before `end`.
    [[nodiscard]] int side_for(int first, int end) const { return first + end > 2 * cut_ ? 1 : 0; }

    /// In a set on that side.
    [[nodiscard]] std::size_t bit(int side, Sequence sequence) const {
        return std::size_t{place(side, sequence).line} * 64 + place(1 - side, sequence).rank;
    }

    /// Fills one sheet with the sequences that a slide takes into the set.
    /// The slide must change some of the outer half.
    void gather(int side, std::size_t number, const AxisMove& slide, const std::uint64_t* set,
                std::uint64_t* out) const {
        const Sheet& outer = sheet(side, number);
        const Sequence changed = ~slide.staying & halves_[1 - side].mask;
        if (changed == 0) {
            for (const Sequence line : outer.lines) {
                out = std::copy_n(set + place(side, slide(line)).line, outer.width, out);
            }
            return;
        }

        // A slide treats each place alone, so the halves can go through it apart.
        std::vector<std::pair<Sequence, unsigned>> runs;
        for (Sequence last = ~Sequence{0}; const Sequence order : sheet(1 - side, number).lines) {
            if ((order & changed) != last) runs.emplace_back(slide(order), 0);
            last = order & changed;
            ++runs.back().second;
        }
        at_full_speed(true, [&] {
            for (const Sequence line : outer.lines) {
                const Sequence moved = slide(line);
                out[outer.width - 1] = 0;
                BitWriter writer(out);
                for (auto [order, left] : runs) {
                    std::size_t from = bit(side, moved | order);
                    for (; left > 56; left -= 56, from += 56) writer.put(bits_from(set, from), 56);
                    writer.put(bits_from(set, from), left);
                }
                out += outer.width;
            }
        });
    }

    /// Copies one sheet from this side to the other.
    void turn(int side, std::size_t number, const std::uint64_t* in, std::uint64_t* out) const {
        const std::size_t in_width = sheet(side, number).width;
        const std::size_t in_lines = sheet(side, number).lines.size();
        const std::size_t out_width = sheet(1 - side, number).width;
        const std::size_t out_lines = sheet(1 - side, number).lines.size();
        at_full_speed(true, [&] {
            for (std::size_t down = 0; down < out_width; ++down) {
                for (std::size_t across = 0; across < in_width; ++across) {
                    alignas(64) BitSquare square{};
                    for (std::size_t i = 0; i < std::min<std::size_t>(64, in_lines - 64 * down); ++i) {
                        square[i] = in[(64 * down + i) * in_width + across];
                    }
                    transpose(square);
                    for (std::size_t i = 0; i < std::min<std::size_t>(64, out_lines - 64 * across); ++i) {
                        out[(64 * across + i) * out_width + down] = square[i];
                    }
                }
            }
        });
    }

private:
    struct Place {
        std::uint32_t line;  // Its first word, if this half is the outer,
        std::uint32_t rank;  // and its bit in a line, if it is the inner.
    };
    struct Half {
        int shift;
        Sequence mask;
        std::vector<Sheet> sheets;
        std::vector<Place> places;  // By `code`.
    };

    /// A half's colours as the digits of one number.
    [[nodiscard]] std::size_t code(int half, Sequence sequence) const {
        const auto own = static_cast<std::size_t>((sequence & halves_[half].mask) >> halves_[half].shift);
        return digits_[own & 4095] + digits_[own >> 12] * four_digits_;
    }
    [[nodiscard]] const Place& place(int half, Sequence sequence) const {
        return halves_[half].places[code(half, sequence)];
    }

    int cut_;
    std::array<Half, 2> halves_;
    std::array<std::uint16_t, 4096> digits_{};  // By four places.
    std::size_t four_digits_;
    std::size_t words_ = 0;
};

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

/// By size, each tile's colour in the goal with the blank last.
struct Pictures {
    Shape shape;
    std::array<std::string_view, 4> by_size;
};

// The best of those tried. Tiles that lie together share a colour, and a picture differs from its mirror
// image, or the second view would tell nothing new.
constexpr std::array<Pictures, 13> pictures{{
    {{2, 5}, {"00112/3344", "01234/5566", "01234/5566", "01234/5566"}},
    {{5, 2}, {"00/12/12/33/4", "01/23/45/56/6", "01/23/45/56/6", "01/23/45/56/6"}},
    {{2, 6}, {"001122/03312", "001122/33445", "001234/55664", "001234/55664"}},
    {{6, 2}, {"00/01/11/22/23/3", "00/12/12/33/44/5", "00/12/13/44/55/6", "00/12/13/44/55/6"}},
    {{3, 4}, {"0011/0213/223", "0012/3412/345", "0012/3415/366", "0012/3415/366"}},
    {{4, 3}, {"001/011/223/23", "001/221/344/35", "001/231/445/66", "001/231/445/66"}},
    {{2, 7}, {"0001122/011222", "0001122/013332", "0011223/044553", "0011223/445566"}},
    {{7, 2}, {"00/00/01/11/12/22/2", "00/01/01/12/23/23/3", "00/01/12/23/34/45/5", "00/11/23/23/44/55/6"}},
    {{3, 5}, {"00011/00211/2221", "00011/02211/2233", "00112/03122/3344", "00112/03142/3355"}},
    {{5, 3}, {"000/001/211/221/21", "000/011/211/223/23", "000/112/132/334/42", "001/011/223/443/55"}},
    {{2, 8}, {"00011122/0011222", "00011122/0033322", "00011222/0133312", "00011122/3334442"}},
    {{8, 2},
     {"00/00/01/11/11/22/22/2", "00/00/01/11/22/22/33/3", "00/00/11/11/22/22/33/3",
      "00/01/11/22/23/33/44/4"}},
    {{4, 4}, {"0001/0021/1221/122", "0001/0021/1221/132", "0011/0213/2233/123", "0012/0112/3442/334"}},
}};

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

std::vector<Colouring> colourings(const Board& goal, AxisSize size) {
    std::vector<Colouring> found;
    for (const Axis& axis : Axis::all_of(goal)) {
        std::vector<std::uint8_t> colours;
        for (const char digit :
             std::ranges::find(pictures, axis.shape, &Pictures::shape)->by_size[static_cast<int>(size)]) {
            if (digit != '/') colours.push_back(static_cast<std::uint8_t>(digit - '0'));
        }
        // The blank goes up its column to its own row.
        const int width = axis.shape.columns;
        for (int end = axis.tiles(); end >= (axis.home + 1) * width; end -= width) {
            std::rotate(colours.begin() + end - width, colours.begin() + end - width + 1,
                        colours.begin() + end);
        }
        found.push_back({axis, colours});
    }
    return found;
}

}  // namespace tilebase::detail
