// A block of records at a time, transposed so that one vector holds the same cell of all of them:
//
//     records -> cells, in the table's order -> tiles, renamed -> Lehmer digits -> ranks -> answers
#include "query/lookup/kernel_vectors.hpp"

#include "core/os/vectors.hpp"
#include "query/lookup/kernel.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t block_records = vector_size;

bool repeats_layout(const VectorPlan& plan, const char* block) {
    Bytes faults{};
    for (std::size_t at = 0; at < block_records * plan.record_size; at += vector_size) {
        const Bytes pattern = load(plan.patterns + at);
        faults |= (load(block + at) ^ pattern) & ~(pattern == 0);
    }
    return !any(faults);
}

/// Each byte of `cells[c]` becomes the table's cell c of one record. The lanes take turns at four records
/// each, which is how their ranks come out.
void transpose(const VectorPlan& plan, const char* block, Bytes* cells) {
    const std::size_t size = plan.record_size;
    Ints quads[2][4];  // For each half of a lane's records: two cells of 8 records each.
    Bytes ninths[2];
    for (std::size_t half = 0; half < 2; ++half) {
        Bytes rows[8]{};
        for (std::size_t w = 0; w < plan.window_count; ++w) {
            const VectorPlan::Window& window = plan.windows[w];
            const char* const first = block + half * 8 * lanes * size + window.offset;
            for (std::size_t i = 0; i < 8; ++i) {
                rows[i] |= look_up(load_lanes(first + (i / 4 * 4 * lanes + i % 4) * size, 4 * size),
                                   load_lanes(window.order[i]));
            }
        }
        ninths[half] = rows[0] | rows[1] | rows[2] | rows[3] | rows[4] | rows[5] | rows[6] | rows[7];
        Bytes twos[4];
        for (std::size_t i = 0; i < 4; ++i) twos[i] = zip<0, Bytes>(rows[2 * i], rows[2 * i + 1]);
        const Shorts low[]{zip<0, Shorts>(twos[0], twos[1]), zip<0, Shorts>(twos[2], twos[3])};
        const Shorts high[]{zip<1, Shorts>(twos[0], twos[1]), zip<1, Shorts>(twos[2], twos[3])};
        quads[half][0] = zip<0, Ints>(low[0], low[1]);
        quads[half][1] = zip<1, Ints>(low[0], low[1]);
        quads[half][2] = zip<0, Ints>(high[0], high[1]);
        quads[half][3] = zip<1, Ints>(high[0], high[1]);
    }
    for (std::size_t i = 0; i < 4; ++i) {
        cells[2 * i] = as<Bytes>(zip<0, Longs>(quads[0][i], quads[1][i]));
        cells[2 * i + 1] = as<Bytes>(zip<1, Longs>(quads[0][i], quads[1][i]));
    }
    cells[8] = as<Bytes>(zip<1, Longs>(ninths[0], ninths[1]));
}

/// rank = blank * (n-1)!/2 + 2520 d0 + 60 (6 d1 + d2) + 3 (4 d3 + d4) + d5.
/// An unsolvable board gets the rank just past the table's end.
template <int Cells>
void store_ranks(Bytes blank, Bytes solvable, const Bytes* d, Ints* ranks) {
    const Bytes d1_3 = d[1] + d[1] + d[1];
    const Bytes middle = (d1_3 + d1_3 + d[2]) & solvable;
    const Bytes d3_4 = (d[3] + d[3]) + (d[3] + d[3]) + d[4];
    const Bytes low = (d3_4 + d3_4 + d3_4 + d[5]) & solvable;
    // Eight times 2520 is the 3x3's (n-1)!/2, and d0 is 0 on smaller boards: one byte holds both.
    const Bytes twice = blank + blank;
    const Bytes lead = Cells == 9 ? (twice + twice) + (twice + twice) + d[0] : blank;
    const Bytes high = (lead & solvable) | (all(Cells == 9 ? 72 : Cells) & ~solvable);
    constexpr std::int16_t weight = Cells == 4 ? 3 : Cells == 6 ? 60 : 2520;

    const Shorts pairs[]{as<Shorts>(zip<0, Bytes>(low, middle)), as<Shorts>(zip<1, Bytes>(low, middle))};
    const Shorts highs[]{as<Shorts>(zip<0, Bytes>(high, Bytes{})), as<Shorts>(zip<1, Bytes>(high, Bytes{}))};
    for (std::size_t half = 0; half < 2; ++half) {
        const Shorts rest =
            pairs[half] - (pairs[half] >> 8) * 196;  // So the middle counts 60 times, not 256.
        ranks[2 * half] = weighted_sums(zip<0, Shorts>(rest, highs[half]), weight);
        ranks[2 * half + 1] = weighted_sums(zip<1, Shorts>(rest, highs[half]), weight);
    }
}

/// False unless all the boards are legal.
template <int Cells>
bool rank_block(const VectorPlan& plan, const Bytes* cells, Ints* ranks) {
    // Rename the tiles and close the blank's gap. With every tile seen and one blank, the board is legal.
    Bytes tiles[Cells];
    Bytes past_blank[Cells];
    Bytes seen{};
    Bytes blank = all(Cells);
    for (int i = 0; i < Cells; ++i) {
        const Bytes tile = cells[i] ^ all(plan.zero);
        const Bytes index = tile | (tile > 15);
        tiles[i] = look_up(load_lanes(plan.names), index);
        seen |= look_up(load_lanes(plan.bits), index);
        past_blank[i] = (cells[i] == all(plan.blank)) | (i == 0 ? Bytes{} : past_blank[i - 1]);
        blank += past_blank[i];
    }
    if (any((seen ^ all((1 << (Cells - 1)) - 1)) | ~past_blank[Cells - 1])) return false;
    for (int i = 0; i + 1 < Cells; ++i) tiles[i] ^= (tiles[i] ^ tiles[i + 1]) & past_blank[i];

    // A smaller board's digits are the last of a 3x3's.
    Bytes digits[8]{};
    Bytes inversions{};
    for (int i = 0; i + 1 < Cells; ++i) {
        Bytes& digit = digits[i + 9 - Cells];
        for (int later = i + 1; later + 1 < Cells; ++later) digit -= tiles[i] > tiles[later];
        inversions += digit;
    }
    store_ranks<Cells>(blank, (inversions & 1) == look_up(load_lanes(plan.odd), blank), digits, ranks);
    return true;
}

template <int Cells>
[[gnu::flatten]] std::size_t answer(const VectorPlan& plan, const char* bytes, std::size_t blocks,
                                    std::int16_t* answers) {
    // Each stage takes a stretch of blocks, in a loop short enough for the processor to overlap them.
    constexpr std::size_t stretch = 8;
    Bytes cells[stretch][9];
    Ints ranks[stretch][4];
    const std::int8_t* const distances = plan.distances;
    std::size_t done = 0;
    for (bool sound = true; sound && done < blocks;) {
        const std::size_t wanted = blocks - done < stretch ? blocks - done : stretch;
        std::size_t laid = 0;
        for (; laid < wanted; ++laid) {
            const char* const block = bytes + (done + laid) * block_records * plan.record_size;
            if (plan.patterns != nullptr && !repeats_layout(plan, block)) break;
            transpose(plan, block, cells[laid]);
        }
        std::size_t ranked = 0;
        while (ranked < laid && rank_block<Cells>(plan, cells[ranked], ranks[ranked])) ++ranked;
        sound = ranked == wanted;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < ranked * block_records; ++i) {
            answers[done * block_records + i] =
                std::int16_t{distances[load<std::uint32_t>(reinterpret_cast<const char*>(ranks) + 4 * i)]};
        }
        done += ranked;
    }
    return done * block_records;
}

}  // namespace

template <std::size_t VectorSize>
std::size_t look_up_blocks(const VectorPlan& plan, const char* bytes, std::size_t size,
                           std::int16_t* answers) {
    // A window may reach past the end of its record.
    const std::size_t blocks = size < lane_size ? 0 : (size - lane_size) / (block_records * plan.record_size);
    switch (plan.cells) {
        case 4: return answer<4>(plan, bytes, blocks, answers);
        case 6: return answer<6>(plan, bytes, blocks, answers);
        case 8: return answer<8>(plan, bytes, blocks, answers);
        default: return answer<9>(plan, bytes, blocks, answers);
    }
}

template std::size_t look_up_blocks<vector_size>(const VectorPlan&, const char*, std::size_t, std::int16_t*);

// Nearly every answer takes three bytes. Where all in a vector do, their places are known in advance.

template <std::size_t VectorSize>
char* write_distance_blocks(char* out, const Distance* distances, std::size_t count) {
    constexpr std::size_t block = vector_size / sizeof(Distance);
    constexpr std::int16_t zeros = '0' << 8 | '0';
    constexpr std::int16_t minus_one = '1' << 8 | '-';
    // From 8 pairs of characters to bytes 0 to 15, and 8 to 23, of their lines.
    constexpr std::int8_t orders[2][lane_size]{
        {0, 1, -1, 2, 3, -1, 4, 5, -1, 6, 7, -1, 8, 9, -1, 10},
        {-1, 6, 7, -1, 8, 9, -1, 10, 11, -1, 12, 13, -1, 14, 15, -1},
    };
    for (; count >= block; count -= block, distances += block) {
        const auto values = load<Shorts>(distances);
        const Shorts negative = values < 0;
        if (any((~negative & (values < 10)) | (values > 99))) {
            for (std::size_t i = 0; i < block; ++i) out = write_distance(out, distances[i]);
            continue;
        }
        const Shorts tens = values * 103 >> 10;
        const Shorts digits = (tens | ((values - tens * 10) & 15) << 8) + zeros;
        const auto pairs = as<Bytes>((digits & ~negative) | (negative & minus_one));
        for (std::size_t i = 0; i < 2; ++i) {
            const Bytes order = load_lanes(orders[i]);
            store_lanes(out + 8 * i, 24, look_up(pairs, order) | ((order < 0) & '\n'));
        }
        out += 3 * block;
    }
    for (std::size_t i = 0; i < count; ++i) out = write_distance(out, distances[i]);
    return out;
}

template char* write_distance_blocks<vector_size>(char*, const Distance*, std::size_t);

}  // namespace tilebase::detail
