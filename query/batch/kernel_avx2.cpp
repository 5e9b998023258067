// 32 records at a time, transposed so that one vector holds the same cell of all of them:
//
//     records -> cells, in the table's order -> tiles, renamed -> Lehmer digits -> ranks -> answers
//
// Only the functions marked for it are compiled for AVX2, so the program runs on any x86-64.
#include "query/batch/kernel.hpp"

#ifdef __x86_64__

#include <immintrin.h>

#include <algorithm>
#include <bit>
#include <vector>

#define TILEBASE_AVX2 [[gnu::target("avx2"), gnu::always_inline]] inline

namespace tilebase::detail {
namespace {

constexpr std::size_t block_records = 32;
constexpr std::size_t lane_size = 16;

/// 32 bytes, with the usual operators for each. A comparison gives -1 where it holds.
using Bytes = signed char __attribute__((vector_size(32)));
/// A table for `look_up`, or an order for `shuffle`.
using Lane = std::array<std::int8_t, lane_size>;

TILEBASE_AVX2 __m256i raw(Bytes bytes) { return reinterpret_cast<__m256i>(bytes); }
TILEBASE_AVX2 Bytes bytes_of(__m256i vector) { return reinterpret_cast<Bytes>(vector); }
TILEBASE_AVX2 Bytes all(int value) { return bytes_of(_mm256_set1_epi8(static_cast<char>(value))); }
TILEBASE_AVX2 Bytes load(const char* from) {
    return bytes_of(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
}
TILEBASE_AVX2 Bytes load_lanes(const char* low, const char* high) {
    return bytes_of(
        _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(high), reinterpret_cast<const __m128i*>(low)));
}
TILEBASE_AVX2 Bytes both_lanes(const Lane& lane) {
    return bytes_of(
        _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(lane.data()))));
}
/// Within each lane: `table[index % 16]`, or 0 where the index is negative.
TILEBASE_AVX2 Bytes look_up(Bytes table, Bytes index) {
    return bytes_of(_mm256_shuffle_epi8(raw(table), raw(index)));
}
TILEBASE_AVX2 Bytes select(Bytes where, Bytes yes, Bytes no) {
    return bytes_of(_mm256_blendv_epi8(raw(no), raw(yes), raw(where)));
}
TILEBASE_AVX2 bool any(Bytes bytes) { return _mm256_testz_si256(raw(bytes), raw(bytes)) == 0; }

/// 16 bytes of a record that hold cells. For record i, `order[i % 8]` moves the table's cells 0 to 7
/// to those bytes, and cell 8 to byte 8 + i % 8.
struct Window {
    std::size_t offset;
    std::array<Lane, 8> order;
};

template <int Cells>
class Avx2Kernel final : public Kernel {
public:
    Avx2Kernel(const Layout& layout, const Lookup& lookup)
        : Kernel(layout, lookup), distances_(lookup.table().all()) {
        for (std::size_t i = 0; i < block_records; ++i) {
            patterns_ += layout.pattern();
            masks_ += layout.mask();
        }
        for (int i = 0; i < Cells; ++i) {
            names_[i] = static_cast<std::int8_t>(lookup.reduction().tile(static_cast<Tile>(i)));
            bits_[i] = static_cast<std::int8_t>(i == 0 ? 0 : 1 << (i - 1));
            odd_[i] = static_cast<std::int8_t>(lookup.table().ranking().odd_at(i));
        }
        std::array<int, Cells> by_place{};
        for (int cell = 0; cell < Cells; ++cell) by_place[cell] = cell;
        std::ranges::sort(by_place, {}, [&](int cell) { return layout.place(cell); });
        for (const int cell : by_place) add_to_window(layout.place(cell), lookup.reduction().cell(cell));
    }

    std::size_t run(std::string_view bytes, Distance* answers) const override {
        const std::size_t count = run_blocks(bytes, answers);
        return count + Kernel::run(bytes.substr(count * layout().size()), answers + count);
    }

private:
    void add_to_window(std::size_t place, int table_cell) {
        if (windows_.empty() || place >= windows_.back().offset + lane_size) {
            windows_.push_back({place, {}});
            for (Lane& order : windows_.back().order) order.fill(-1);
        }
        Window& window = windows_.back();
        for (int i = 0; i < 8; ++i) {
            window.order[i][table_cell < 8 ? table_cell : 8 + i] =
                static_cast<std::int8_t>(place - window.offset);
        }
    }

    /// Answers whole blocks, up to the first with any fault in it.
    [[gnu::target("avx2")]] std::size_t run_blocks(std::string_view bytes, Distance* answers) const {
        const std::size_t size = layout().size();
        // A window may reach past the end of its record.
        const std::size_t blocks =
            (bytes.size() - std::min(bytes.size(), lane_size)) / (block_records * size);
        std::size_t done = 0;
        // Ranks are looked up a stretch behind, so that no cache miss holds up the arithmetic.
        std::array<Rank, 16 * block_records> ranks;
        for (bool sound = true; sound && done < blocks * block_records;) {
            std::size_t count = 0;
            for (; count < std::min(ranks.size(), blocks * block_records - done); count += block_records) {
                sound = rank_block(bytes.data() + (done + count) * size, &ranks[count]);
                if (!sound) break;
            }
            const Distance* distances = distances_.data();
#pragma GCC unroll 8
            for (std::size_t i = 0; i < count; ++i) answers[done + i] = distances[ranks[i]];
            done += count;
        }
        return done;
    }

    TILEBASE_AVX2 bool rank_block(const char* block, Rank* ranks) const {
        Bytes faults{};
        for (std::size_t at = 0; at < patterns_.size(); at += sizeof(Bytes)) {
            faults |= (load(block + at) & load(&masks_[at])) ^ load(&patterns_[at]);
        }
        Bytes cells[9];
        transpose(block, cells);

        // Rename the tiles and close the blank's gap. With every tile seen and one blank, the board is legal.
        Bytes tiles[Cells];
        Bytes past_blank[Cells];
        Bytes seen{};
        Bytes blank = all(Cells);
        for (int i = 0; i < Cells; ++i) {
            // '0' to '?' become 0x70 to 0x7F, and all other bytes negative.
            const Bytes index = bytes_of(_mm256_adds_epu8(raw(cells[i] ^ all('0')), raw(all(0x70))));
            tiles[i] = look_up(both_lanes(names_), index);
            seen |= look_up(both_lanes(bits_), index);
            past_blank[i] = (cells[i] == all(layout().blank())) | (i == 0 ? Bytes{} : past_blank[i - 1]);
            blank += past_blank[i];
        }
        if (any(faults | (seen ^ all((1 << (Cells - 1)) - 1)) | ~past_blank[Cells - 1])) return false;
        for (int i = 0; i + 1 < Cells; ++i) tiles[i] = select(past_blank[i], tiles[i + 1], tiles[i]);

        // A smaller board's digits are the last of a 3x3's.
        Bytes digits[8]{};
        Bytes inversions{};
        for (int i = 0; i + 1 < Cells; ++i) {
            Bytes& digit = digits[i + 9 - Cells];
            for (int later = i + 1; later + 1 < Cells; ++later) digit -= tiles[i] > tiles[later];
            inversions += digit;
        }
        const Bytes unsolvable = ((inversions & all(1)) != look_up(both_lanes(odd_), blank));
        store_ranks(blank | unsolvable, digits, ranks);
        return true;
    }

    /// Byte j of `cells[c]` becomes the table's cell c of record j.
    TILEBASE_AVX2 void transpose(const char* block, Bytes* cells) const {
        const std::size_t size = layout().size();
        __m256i quads[2][4];  // For each half of a lane's records: two cells of 8 records each.
        __m256i ninths[2];
        for (std::size_t half = 0; half < 2; ++half) {
            Bytes rows[8]{};  // Record i in the low lane, record i + 16 in the high one.
            for (const Window& window : windows_) {
                const char* first = block + half * 8 * size + window.offset;
                for (std::size_t i = 0; i < 8; ++i) {
                    rows[i] |= look_up(load_lanes(first + i * size, first + (i + 16) * size),
                                       both_lanes(window.order[i]));
                }
            }
            ninths[half] = raw(rows[0] | rows[1] | rows[2] | rows[3] | rows[4] | rows[5] | rows[6] | rows[7]);
            __m256i twos[4];
            for (std::size_t i = 0; i < 4; ++i)
                twos[i] = _mm256_unpacklo_epi8(raw(rows[2 * i]), raw(rows[2 * i + 1]));
            const __m256i low[]{_mm256_unpacklo_epi16(twos[0], twos[1]),
                                _mm256_unpacklo_epi16(twos[2], twos[3])};
            const __m256i high[]{_mm256_unpackhi_epi16(twos[0], twos[1]),
                                 _mm256_unpackhi_epi16(twos[2], twos[3])};
            quads[half][0] = _mm256_unpacklo_epi32(low[0], low[1]);
            quads[half][1] = _mm256_unpackhi_epi32(low[0], low[1]);
            quads[half][2] = _mm256_unpacklo_epi32(high[0], high[1]);
            quads[half][3] = _mm256_unpackhi_epi32(high[0], high[1]);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            cells[2 * i] = bytes_of(_mm256_unpacklo_epi64(quads[0][i], quads[1][i]));
            cells[2 * i + 1] = bytes_of(_mm256_unpackhi_epi64(quads[0][i], quads[1][i]));
        }
        cells[8] = bytes_of(_mm256_unpackhi_epi64(ninths[0], ninths[1]));
    }

    /// rank = blank * (n-1)!/2 + 2520 d0 + 60 (6 d1 + d2) + 3 (4 d3 + d4) + d5.
    /// A blank of 255 marks an unsolvable board, which gets the rank just past the table's end.
    TILEBASE_AVX2 static void store_ranks(Bytes blank, const Bytes* d, Rank* ranks) {
        constexpr Rank per_blank = factorial[Cells - 1] / 2;
        const Bytes d1_3 = d[1] + d[1] + d[1];
        const Bytes middle = d1_3 + d1_3 + d[2];
        const Bytes d3_4 = (d[3] + d[3]) + (d[3] + d[3]) + d[4];
        const Bytes low = d3_4 + d3_4 + d3_4 + d[5];
        // Eight times 2520 is the 3x3's (n-1)!/2, and d0 is 0 on smaller boards: one byte holds both.
        const Bytes twice = blank + blank;
        const Bytes high = Cells == 9 ? (twice + twice) + (twice + twice) + d[0] : blank;
        const __m256i by_60 = _mm256_set1_epi16(60 << 8 | 1);
        const __m256i by_high = _mm256_set1_epi32((Cells == 9 ? 2520 : per_blank) << 16 | 1);
        const __m256i past_end = _mm256_set1_epi32(per_blank * Cells);
        const __m256i zero = _mm256_setzero_si256();
        for (std::size_t half = 0; half < 2; ++half) {
            const __m256i rest = _mm256_maddubs_epi16(half == 0 ? _mm256_unpacklo_epi8(raw(low), raw(middle))
                                                                : _mm256_unpackhi_epi8(raw(low), raw(middle)),
                                                      by_60);
            const __m256i lead =
                half == 0 ? _mm256_unpacklo_epi8(raw(high), zero) : _mm256_unpackhi_epi8(raw(high), zero);
            const __m256i first =
                _mm256_min_epu32(_mm256_madd_epi16(_mm256_unpacklo_epi16(rest, lead), by_high), past_end);
            const __m256i second =
                _mm256_min_epu32(_mm256_madd_epi16(_mm256_unpackhi_epi16(rest, lead), by_high), past_end);
            auto* out = reinterpret_cast<__m256i*>(ranks + 8 * half);
            _mm256_storeu_si256(out, _mm256_permute2x128_si256(first, second, 0x20));
            _mm256_storeu_si256(out + 2, _mm256_permute2x128_si256(first, second, 0x31));
        }
    }

    std::span<const Distance> distances_;
    std::string patterns_;  // The layout's, for a whole block.
    std::string masks_;
    std::vector<Window> windows_;
    Lane names_{};  // By tile: its name in the table,
    Lane bits_{};   // and its bit in a set of tiles.
    Lane odd_{};    // By the blank's cell: Ranking::odd_at.
};

}  // namespace

std::unique_ptr<Kernel> avx2_kernel(const Layout& layout, const Lookup& lookup) {
    if (!__builtin_cpu_supports("avx2")) return nullptr;
    switch (layout.shape().cells()) {
        case 4: return std::make_unique<Avx2Kernel<4>>(layout, lookup);
        case 6: return std::make_unique<Avx2Kernel<6>>(layout, lookup);
        case 8: return std::make_unique<Avx2Kernel<8>>(layout, lookup);
        default: return std::make_unique<Avx2Kernel<9>>(layout, lookup);
    }
}

}  // namespace tilebase::detail

#else

std::unique_ptr<tilebase::detail::Kernel> tilebase::detail::avx2_kernel(const Layout&, const Lookup&) {
    return nullptr;
}

#endif
