// 32 records at a time, transposed so that one vector holds the same cell of all of them:
//
//     records -> cells, in the table's order -> tiles, renamed -> Lehmer digits -> ranks -> answers
#include "query/solve/kernel.hpp"

#ifdef __x86_64__

#include <algorithm>
#include <vector>

#include "query/solve/avx2.hpp"

namespace tilebase::detail {
namespace {

using namespace avx2;

constexpr std::size_t block_records = 32;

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
        for (std::size_t i = 0; i < block_records; ++i) patterns_ += layout.pattern;
        for (int i = 0; i < Cells; ++i) {
            names_[i] = static_cast<std::int8_t>(lookup.reduction().name(static_cast<Tile>(i)));
            bits_[i] = static_cast<std::int8_t>(i == 0 ? 0 : 1 << (i - 1));
            odd_[i] = static_cast<std::int8_t>(lookup.table().ranking().odd_at(i));
        }
        std::array<int, Cells> by_place{};
        for (int cell = 0; cell < Cells; ++cell) by_place[cell] = cell;
        const auto place = [&](int table_cell) {
            return layout.places[lookup.reduction().source(table_cell)];
        };
        std::ranges::sort(by_place, {}, place);
        for (const int cell : by_place) add_to_window(place(cell), cell);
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
        // Each stage takes a stretch of blocks, in a loop short enough for the processor to overlap them.
        constexpr std::size_t stretch = 8;
        std::array<Rank, stretch * block_records> ranks;
        Bytes cells[stretch][9];
        for (bool sound = true; sound && done < blocks * block_records;) {
            const std::size_t wanted = std::min(stretch, blocks - done / block_records);
            std::size_t laid = 0;
            for (; laid < wanted; ++laid) {
                const char* block = bytes.data() + (done + laid * block_records) * size;
                if (!repeats_layout(block)) break;
                transpose(block, cells[laid]);
            }
            std::size_t ranked = 0;
            while (ranked < laid && rank_block(cells[ranked], &ranks[ranked * block_records])) ++ranked;
            sound = ranked == wanted;
            const std::size_t count = ranked * block_records;
            const Depth* distances = distances_.data();
#pragma GCC unroll 8
            for (std::size_t i = 0; i < count; ++i) answers[done + i] = Distance{distances[ranks[i]]};
            done += count;
        }
        return done;
    }

    TILEBASE_AVX2 bool repeats_layout(const char* block) const {
        Bytes faults{};
        for (std::size_t at = 0; at < patterns_.size(); at += sizeof(Bytes)) {
            const Bytes pattern = load(&patterns_[at]);
            faults |= zero_where_zero(load(block + at) ^ pattern, pattern);
        }
        return !any(faults);
    }

    /// False unless all the boards are legal.
    TILEBASE_AVX2 bool rank_block(const Bytes* cells, Rank* ranks) const {
        // Rename the tiles and close the blank's gap. With every tile seen and one blank, the board is legal.
        Bytes tiles[Cells];
        Bytes past_blank[Cells];
        Bytes seen{};
        Bytes blank = all(Cells);
        for (int i = 0; i < Cells; ++i) {
            // The 16 bytes from the layout's zero become 0x70 to 0x7F, and all others negative.
            const Bytes index =
                bytes_of(_mm256_adds_epu8(raw(cells[i] ^ all(layout().zero)), raw(all(0x70))));
            tiles[i] = look_up(both_lanes(names_), index);
            seen |= look_up(both_lanes(bits_), index);
            past_blank[i] = (cells[i] == all(layout().blank)) | (i == 0 ? Bytes{} : past_blank[i - 1]);
            blank += past_blank[i];
        }
        if (any((seen ^ all((1 << (Cells - 1)) - 1)) | ~past_blank[Cells - 1])) return false;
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
            for (std::size_t i = 0; i < 4; ++i) {
                twos[i] = _mm256_unpacklo_epi8(raw(rows[2 * i]), raw(rows[2 * i + 1]));
            }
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

    std::span<const Depth> distances_;
    std::string patterns_;  // The layout's, for a whole block.
    std::vector<Window> windows_;
    Lane names_{};  // By tile: its name in the table,
    Lane bits_{};   // and its bit in a set of tiles.
    Lane odd_{};    // By the blank's cell: Ranking::odd_at.
};

}  // namespace

std::unique_ptr<Kernel> avx2_kernel(const Layout& layout, const Lookup& lookup) {
    if (!__builtin_cpu_supports("avx2")) return nullptr;
    switch (layout.shape.cells()) {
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
