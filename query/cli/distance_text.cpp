#include "query/cli/distance_text.hpp"

#include <charconv>
#include <cstring>

namespace tilebase::detail {
namespace {

/// Copied as one word, whatever its size.
struct DistanceText {
    std::array<char, 3> bytes;
    std::uint8_t size;
};
static_assert(sizeof(DistanceText) == distance_text_size);

/// By the distance plus 1, for those of up to two characters.
constexpr auto texts = [] {
    std::array<DistanceText, 101> table{{{{'-', '1', '\n'}, 3}}};
    const auto digit = [](int value) { return static_cast<char>('0' + value); };
    for (int d = 0; d < 100; ++d) {
        table[d + 1] = d < 10 ? DistanceText{{digit(d), '\n'}, 2}
                              : DistanceText{{digit(d / 10), digit(d % 10), '\n'}, 3};
    }
    return table;
}();

}  // namespace

char* write_distance(char* out, Distance distance) {
    if (distance >= 100) return std::copy_n("\n", 1, std::to_chars(out, out + 3, distance).ptr);
    const DistanceText& text = texts[distance + 1];
    std::memcpy(out, &text, sizeof text);
    return out + text.size;
}

char* write_distances(char* out, std::span<const Distance> distances, Simd simd) {
    if (simd != Simd::Off) {
        return with_vector_size(simd, [&](auto size) {
            return write_distance_blocks<size()>(out, distances.data(), distances.size());
        });
    }
    for (const Distance distance : distances) out = write_distance(out, distance);
    return out;
}

}  // namespace tilebase::detail
