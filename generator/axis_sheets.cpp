#include "generator/axis_sheets.hpp"

#include "core/os/processor.hpp"

namespace tilebase::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "bits are read and written at any byte");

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

}  // namespace

Sheets::Sheets(const Colouring& colouring) : cut_((colouring.axis.tiles() + 1) / 2) {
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

void Sheets::gather(int side, std::size_t number, const AxisMove& slide, const std::uint64_t* set,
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

void Sheets::turn(int side, std::size_t number, const std::uint64_t* in, std::uint64_t* out) const {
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

}  // namespace tilebase::detail
