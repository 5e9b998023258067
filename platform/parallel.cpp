#include "platform/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace tilebase::detail {

int available_cores() {
#if defined(CPU_COUNT) && !defined(__EMSCRIPTEN__)
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void run_threads(int threads, const std::function<void()>& work) {
    std::vector<std::exception_ptr> errors(std::max(threads, 1));
    const auto guarded = [&](int index) {
        try {
            work();
        } catch (...) {
            errors[index] = std::current_exception();
        }
    };
    std::vector<std::thread> helpers;
    try {
        for (int index = 1; index < threads; ++index) helpers.emplace_back(guarded, index);
    } catch (const std::exception&) {
        // Those that did start share the work.
    }
    guarded(0);
    for (std::thread& helper : helpers) helper.join();
    for (const auto& error : errors) {
        if (error) std::rethrow_exception(error);
    }
}

bool Crew::take_idle() {
    int idle = idle_;
    while (idle > 0 && !idle_.compare_exchange_weak(idle, idle - 1)) {
    }
    return idle > 0;
}

void Crew::share(std::size_t count, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::size_t failed = count;
    std::exception_ptr error;
    const auto run = [&](std::size_t index) {
        try {
            task(index);
        } catch (...) {
            next = count;
            const std::lock_guard lock(mutex);
            if (index > failed) return;
            failed = index;
            error = std::current_exception();
        }
    };
    const auto help = [&] {
        for (std::size_t index = next++; index < count; index = next++) run(index);
        ++idle_;
    };

    std::vector<std::thread> helpers;
    for (std::size_t index = next++; index < count; index = next++) {
        for (std::size_t wanted = count - std::min<std::size_t>(next, count); wanted > 0 && take_idle();
             --wanted) {
            try {
                helpers.emplace_back(help);
            } catch (const std::exception&) {
                break;  // The system has no more to give, and that one is not asked for again.
            }
        }
        run(index);
    }
    if (!helpers.empty()) {
        ++idle_;  // While this thread waits, another may work in its place.
        for (std::thread& helper : helpers) helper.join();
        --idle_;
    }
    if (error) std::rethrow_exception(error);
}

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task) {
    Crew(threads).share(count, task);
}

bool Turns::wait(std::uint64_t turn) const {
    // A turn is mostly near, and waking from sleep takes longer than that.
    constexpr int spins = 30000;
    for (std::uint32_t now = now_, spun = 0; (now & closed) == 0; now = now_) {
        if (now == static_cast<std::uint32_t>(turn * step)) return true;
        if (++spun > spins) now_.wait(now);
    }
    return false;
}

bool Turns::is_due(std::uint64_t turn) const {
    const std::uint32_t now = now_;
    return (now & closed) != 0 || now == static_cast<std::uint32_t>(turn * step);
}

void Turns::pass() {
    now_ += step;
    now_.notify_all();
}

void Turns::close() {
    now_ |= closed;
    now_.notify_all();
}

}  // namespace tilebase::detail
