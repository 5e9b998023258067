// Sets of sequences, laid out so that a move takes whole runs of bits along.
//
// A sequence is cut into two *halves*. Those whose halves have the same mixes make a *sheet*: a matrix of
// bits, with a line for each order of the outer half, and in it a bit for each order of the inner. Either
// half may be the outer, and that is the sheet's *side*.
//
// Orders are sorted as if read from the cut outwards. So a move within the outer half only shuffles lines,
// and one that reaches a little way over the cut shuffles long runs.
#pragma once

#include <cstring>

#include "core/axis.hpp"

namespace tilebase::detail {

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

class Sheets {
public:
    /// On one side. Each line is padded with zeros to whole words.
    struct Sheet {
        std::vector<Sequence> lines;  ///< The orders of the outer half, with zeros for the inner.
        std::size_t first;            ///< Its first word in a set, on either side.
        std::size_t width;            ///< The words in a line.

        [[nodiscard]] std::size_t words() const { return lines.size() * width; }
    };

    explicit Sheets(const Colouring& colouring);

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
                std::uint64_t* out) const;
    /// Copies one sheet from this side to the other.
    void turn(int side, std::size_t number, const std::uint64_t* in, std::uint64_t* out) const;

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

}  // namespace tilebase::detail
