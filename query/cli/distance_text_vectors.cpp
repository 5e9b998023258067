// Nearly every answer takes three bytes. Where all in a vector do, their places are known in advance.
#include "core/os/vectors.hpp"
#include "query/cli/distance_text.hpp"

namespace tilebase::detail {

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
