// One source, compiled for plain processors and for recent ones, and chosen at run time.
#pragma once

namespace tilebase::detail {

#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto with_recent_instructions(const Work& work) {
    return work();
}
#endif

/// Calls `work()`. If that is `allowed` and the processor has them, with instructions that count and shift
/// bits in one step.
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
