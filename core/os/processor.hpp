// One source, compiled for plain processors and for recent ones, and chosen at run time.
#pragma once

#include <cstddef>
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
