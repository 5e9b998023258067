// Vectors of TILEBASE_VECTOR_SIZE bytes, for the sources that CMake compiles once for each size: 16 for
// SSSE3, NEON and WebAssembly, and 32 for AVX2.
// A vector is one or two lanes of 16 bytes, and nothing here crosses between them.
//
// All of this is in an unnamed namespace. Those sources call no other inline function that does real work,
// since the linker might give its AVX2 version to every caller.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

#if defined(__SSSE3__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace tilebase::detail {
namespace {  // NOLINT(*-namespaces)

inline constexpr std::size_t vector_size = TILEBASE_VECTOR_SIZE;
inline constexpr std::size_t lane_size = 16;
inline constexpr std::size_t lanes = vector_size / lane_size;

// Each has the usual operators for its elements. A comparison gives -1 where it holds.
using Bytes = signed char __attribute__((vector_size(vector_size)));
using Shorts = std::int16_t __attribute__((vector_size(vector_size)));
using Ints = std::int32_t __attribute__((vector_size(vector_size)));
using Longs = long long __attribute__((vector_size(vector_size)));

template <class To, class From>
To as(From vector) {
    return reinterpret_cast<To>(vector);
}

inline Bytes all(int value) { return Bytes{} + static_cast<signed char>(value); }

template <class Vector = Bytes>
Vector load(const void* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
}

/// The first lane from `from`, and any second from `step` bytes on.
inline Bytes load_lanes(const void* from, [[maybe_unused]] std::size_t step = 0) {
#if TILEBASE_VECTOR_SIZE == 32
    const auto* const second = reinterpret_cast<const __m128i*>(static_cast<const char*>(from) + step);
    return as<Bytes>(_mm256_loadu2_m128i(second, static_cast<const __m128i*>(from)));
#else
    return load(from);
#endif
}

inline void store_lanes(char* to, [[maybe_unused]] std::size_t step, Bytes bytes) {
#if TILEBASE_VECTOR_SIZE == 32
    _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(to + step), reinterpret_cast<__m128i*>(to),
                         as<__m256i>(bytes));
#else
    std::memcpy(to, &bytes, sizeof bytes);
#endif
}

/// Within each lane: `table[index]` for an index from 0 to 15, and 0 for a negative one. No other is allowed.
inline Bytes look_up(Bytes table, Bytes index) {
#if TILEBASE_VECTOR_SIZE == 32
    return as<Bytes>(_mm256_shuffle_epi8(as<__m256i>(table), as<__m256i>(index)));
#elif defined(__SSSE3__)
    return as<Bytes>(_mm_shuffle_epi8(as<__m128i>(table), as<__m128i>(index)));
#elif defined(__aarch64__)
    return as<Bytes>(vqtbl1q_u8(as<uint8x16_t>(table), as<uint8x16_t>(index)));
#elif defined(__wasm_simd128__)
    return as<Bytes>(wasm_i8x16_swizzle(as<v128_t>(table), as<v128_t>(index)));
#else
    Bytes found{};  // `widest_simd` chooses no vectors on such a processor.
    for (std::size_t i = 0; i < lane_size; ++i) found[i] = index[i] < 0 ? 0 : table[index[i]];
    return found;
#endif
}

/// For each two shorts: the first, plus the second times `weight`.
inline Ints weighted_sums(Shorts pairs, std::int16_t weight) {
#if TILEBASE_VECTOR_SIZE == 32
    return as<Ints>(_mm256_madd_epi16(as<__m256i>(pairs), _mm256_set1_epi32(weight << 16 | 1)));
#elif defined(__SSSE3__)
    return as<Ints>(_mm_madd_epi16(as<__m128i>(pairs), _mm_set1_epi32(weight << 16 | 1)));
#else
    return (as<Ints>(pairs) & 0xFFFF) + (as<Ints>(pairs) >> 16) * weight;
#endif
}

template <class Vector>
bool any(Vector vector) {
#if TILEBASE_VECTOR_SIZE == 32
    return _mm256_testz_si256(as<__m256i>(vector), as<__m256i>(vector)) == 0;
#else
    return (as<Longs>(vector)[0] | as<Longs>(vector)[1]) != 0;
#endif
}

/// Within each lane: the elements of one half of `a` and of `b`, in turns.
template <std::size_t Half, class Vector, class From>
Vector zip(From a, From b) {
    constexpr std::size_t count = vector_size / sizeof(Vector{}[0]);
    constexpr std::size_t each = count / lanes;
    return [&]<std::size_t... I>(std::index_sequence<I...>) -> Vector {
        return __builtin_shufflevector(as<Vector>(a), as<Vector>(b),
                                       (I / each * each + Half * each / 2 + I % each / 2 + I % 2 * count)...);
    }(std::make_index_sequence<count>());
}

}  // namespace
}  // namespace tilebase::detail
