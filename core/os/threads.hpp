#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace tilebase::detail {

/// The cores that this process may use, by its affinity and its CPU quota.
/// The first call reads files, so ask only when there is work to share.
int available_cores();

/// 0 stands for the cores available.
inline int thread_count(int wanted) { return wanted > 0 ? wanted : available_cores(); }

/// A number of threads for work that nests, such as boards and the branches of each one's search. Whichever
/// level has tasks left takes up the threads that fall idle.
class Crew {
public:
    /// The caller's thread is one of them.
    explicit Crew(int threads) : size_(threads), idle_(threads - 1) {}

    [[nodiscard]] int size() const { return size_; }

    /// As `parallel_for`. A task may call it too.
    void share(std::size_t count, const std::function<void(std::size_t)>& task);

private:
    bool take_idle();

    int size_;
    std::atomic<int> idle_;
};

/// Calls `task(0)` to `task(count - 1)`, started in that order. After an exception no task is started,
/// and that of the lowest task is rethrown: the same one whatever the number of threads.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task);

/// Runs `work` so many times, at once unless the system refuses threads.
inline void run_threads(int threads, const std::function<void()>& work) {
    parallel_for(std::max(threads, 1), threads, [&](std::size_t) { work(); });
}

/// Lets threads through in the order of their numbers, from 0.
class Turns {
public:
    /// Returns true when it is this turn, or false if they are closed before that.
    [[nodiscard]] bool wait(std::uint64_t turn) const;
    /// Would `wait` return at once?
    [[nodiscard]] bool is_due(std::uint64_t turn) const;
    /// Ends the turn that is on.
    void pass();
    void close();

private:
    static constexpr std::uint32_t closed = 1;
    static constexpr std::uint32_t step = 2;

    std::atomic<std::uint32_t> now_ = 0;  // It may wrap around: only a few threads wait at a time.
};

/// The tightest CPU quota of this process's cgroups and their ancestors, in cores, rounded up.
/// It reads `proc` and `sys` under `root`. What cannot be read sets no limit.
std::optional<int> cpu_quota(const std::string& root = "");

}  // namespace tilebase::detail
