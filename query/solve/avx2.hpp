// AVX2, in small named functions. Only functions that are marked for it are compiled for AVX2,
// so the program still runs on any x86-64.
#pragma once

#ifdef __x86_64__

#include <immintrin.h>

#include <array>
#include <cstdint>

#define TILEBASE_AVX2 [[gnu::target("avx2"), gnu::always_inline]] inline

namespace tilebase::detail::avx2 {

inline constexpr std::size_t lane_size = 16;

/// 32 bytes, with the usual operators for each. A comparison gives -1 where it holds.
using Bytes = signed char __attribute__((vector_size(32)));
/// A table or an order for `look_up`.
using Lane = std::array<std::int8_t, lane_size>;

TILEBASE_AVX2 __m256i raw(Bytes bytes) { return reinterpret_cast<__m256i>(bytes); }
TILEBASE_AVX2 Bytes bytes_of(__m256i vector) { return reinterpret_cast<Bytes>(vector); }
TILEBASE_AVX2 Bytes all(int value) { return bytes_of(_mm256_set1_epi8(static_cast<char>(value))); }
TILEBASE_AVX2 Bytes load(const char* from) {
    return bytes_of(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
}
/// 32 numbers, each cut to the range of a byte.
TILEBASE_AVX2 Bytes load_narrowed(const std::int16_t* from) {
    const auto* bytes = reinterpret_cast<const char*>(from);
    return bytes_of(
        _mm256_permute4x64_epi64(_mm256_packs_epi16(raw(load(bytes)), raw(load(bytes + 32))), 0xD8));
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
/// 0 where either is 0, and nowhere else.
TILEBASE_AVX2 Bytes zero_where_zero(Bytes a, Bytes b) { return bytes_of(_mm256_sign_epi8(raw(a), raw(b))); }
TILEBASE_AVX2 bool any(Bytes bytes) { return _mm256_testz_si256(raw(bytes), raw(bytes)) == 0; }

TILEBASE_AVX2 void store_lanes(char* low, char* high, Bytes bytes) {
    _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(high), reinterpret_cast<__m128i*>(low), raw(bytes));
}

}  // namespace tilebase::detail::avx2

#endif
