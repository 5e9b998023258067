// One source, compiled for plain processors and for recent ones, and chosen at run time.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

namespace tilebase::detail {

/// No vectors, those of 128 bits, or those of 256.
enum class Simd { Off, Narrow, Wide };

inline Simd widest_simd() {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx2")    ? Simd::Wide
           : __builtin_cpu_supports("ssse3") ? Simd::Narrow
                                             : Simd::Off;
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(__wasm_simd128__)
    return Simd::Narrow;
#else
    return Simd::Off;
#endif
}

/// Calls `use` with the bytes in such a vector, as a constant. It must not be Off.
template <class Use>
auto with_vector_size([[maybe_unused]] Simd simd, const Use& use) {
#ifdef __x86_64__
    if (simd == Simd::Wide) return use(std::integral_constant<std::size_t, 32>());
#endif
    return use(std::integral_constant<std::size_t, 16>());
}

#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto with_recent_instructions(const Work& work) {
    return work();
}
#endif

/// Calls `work()`. If that is `allowed` and the processor has them,
/// with instructions that count and shift bits in one step.
template <class Work>
auto at_full_speed([[maybe_unused]] bool allowed, const Work& work) {
#ifdef __x86_64__
    if (allowed && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return with_recent_instructions(work);
    }
#endif
    return work();
}

}  // namespace tilebase::detail

// Sixteen bytes at a time, on any processor, in the compilers' vector types.

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace tilebase::detail {

/// With the usual operators for each byte. A comparison gives a byte of ones where it holds.
using Sixteen = unsigned char __attribute__((vector_size(16)));

/// Apart, so that the usual loads stay in registers.
[[gnu::noinline]] inline Sixteen load_few(std::string_view text) {
    Sixteen bytes{};
    for (std::size_t i = 0; i < text.size(); ++i) bytes[i] = text[i];
    return bytes;
}

/// The first 16 bytes of a text, with zeros past its end.
inline Sixteen load_sixteen(std::string_view text) {
    using Words = std::uint64_t __attribute__((vector_size(16)));
    if (text.size() > 8 && text.size() < 16 && std::endian::native == std::endian::little) {
        std::uint64_t low = 0;
        std::uint64_t high = 0;
        std::memcpy(&low, text.data(), 8);
        std::memcpy(&high, text.data() + text.size() - 8, 8);
        return reinterpret_cast<Sixteen>(Words{low, high >> (8 * (16 - text.size()))});
    }
    if (text.size() < 16) return load_few(text);
    Sixteen bytes;
    std::memcpy(&bytes, text.data(), 16);
    return bytes;
}

/// Bit i says whether a comparison holds for byte i.
template <class Comparison>
unsigned bits_of(Comparison holds) {
#ifdef __SSE2__
    return _mm_movemask_epi8(reinterpret_cast<__m128i>(holds));
#elif defined(__aarch64__) && !defined(__AARCH64EB__)
    const uint8x16_t bits = reinterpret_cast<uint8x16_t>(holds) &
                            uint8x16_t{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return vaddv_u8(vget_low_u8(bits)) | unsigned{vaddv_u8(vget_high_u8(bits))} << 8;
#elif defined(__wasm_simd128__)
    return wasm_i8x16_bitmask(reinterpret_cast<v128_t>(holds));
#else
    unsigned bits = 0;
    for (int i = 0; i < 16; ++i) bits |= (holds[i] & 1U) << i;
    return bits;
#endif
}

/// For a text of up to 64 bytes: bit i says whether `test`, given sixteen bytes, holds for byte i.
template <class Test>
std::uint64_t bits_where(std::string_view text, const Test& test) {
    if (text.size() <= 16) return bits_of(test(load_sixteen(text))) & ((1U << text.size()) - 1);
    const std::size_t last = text.size() - 16;  // It overlaps the one before.
    std::uint64_t bits = std::uint64_t{bits_of(test(load_sixteen({text.data() + last, 16})))} << last;
    for (std::size_t at = 0; at < last; at += 16) {
        bits |= std::uint64_t{bits_of(test(load_sixteen({text.data() + at, 16})))} << at;
    }
    return bits;
}

}  // namespace tilebase::detail
