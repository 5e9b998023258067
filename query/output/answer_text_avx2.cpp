// Nearly every answer takes three bytes. Where 32 in a row do, their places are known in advance.
#include "query/output/answer_text.hpp"
#include "query/solve/avx2.hpp"

#ifdef __x86_64__

namespace tilebase::detail {
namespace {

using namespace avx2;

/// Writes 8 pairs of characters from each lane as 8 lines. The high lane's come 16 lines later.
TILEBASE_AVX2 void write_lines(char* out, Bytes pairs) {
    constexpr std::array<Lane, 2> orders{{
        {0, 1, -1, 2, 3, -1, 4, 5, -1, 6, 7, -1, 8, 9, -1, 10},        // Bytes 0 to 15,
        {-1, 6, 7, -1, 8, 9, -1, 10, 11, -1, 12, 13, -1, 14, 15, -1},  // and 8 to 23.
    }};
    for (std::size_t i = 0; i < orders.size(); ++i) {
        const Bytes order = both_lanes(orders[i]);
        store_lanes(out + 8 * i, out + 8 * i + 48, look_up(pairs, order) | ((order < all(0)) & all('\n')));
    }
}

[[gnu::target("avx2")]] char* write_blocks(char* out, std::span<const Distance> distances) {
    for (; distances.size() >= sizeof(Bytes); distances = distances.subspan(sizeof(Bytes))) {
        Bytes ones = load_narrowed(distances.data());
        const Bytes negative = ones < all(0);
        if (any((~negative & (ones < all(10))) | (ones > all(99)))) {
            out = write_answers(out, distances.first(sizeof(Bytes)));
            continue;
        }
        Bytes tens{};
        for (const int step : {8, 4, 2, 1}) {
            const Bytes holds = ones > all(10 * step - 1);
            ones -= holds & all(10 * step);
            tens += holds & all(step);
        }
        const __m256i first = raw(select(negative, all('-'), tens + all('0')));
        const __m256i second = raw(select(negative, all('1'), ones + all('0')));
        write_lines(out, bytes_of(_mm256_unpacklo_epi8(first, second)));
        write_lines(out + 24, bytes_of(_mm256_unpackhi_epi8(first, second)));
        out += 3 * sizeof(Bytes);
    }
    return write_answers(out, distances);
}

}  // namespace

char* write_answers_quickly(char* out, std::span<const Distance> distances) {
    return __builtin_cpu_supports("avx2") ? write_blocks(out, distances) : write_answers(out, distances);
}

}  // namespace tilebase::detail

#else

char* tilebase::detail::write_answers_quickly(char* out, std::span<const Distance> distances) {
    return write_answers(out, distances);
}

#endif
