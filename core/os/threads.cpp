#include "core/os/threads.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <limits>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "core/os/file.hpp"
#include "core/text.hpp"

#if defined(CPU_COUNT) && !defined(__EMSCRIPTEN__)
#define TILEBASE_HAS_AFFINITY
#endif

namespace tilebase::detail {
namespace {

constexpr std::uint64_t no_quota = std::numeric_limits<int>::max();

std::string text_or_nothing(const std::string& path) {
    std::string text;
    if (!is_readable(path)) return text;  // Most are absent, and a first exception is slow.
    try {
        const File file(path);
        std::array<char, 1024> bytes{};
        while (const std::size_t got = file.read(bytes)) text.append(bytes.data(), got);
    } catch (const FileError&) {
        text.clear();
    }
    return text;
}

/// Takes off `text` all up to the first `mark`, and returns what stood before that.
std::string_view take_until(std::string_view& text, char mark) {
    const std::string_view taken = text.substr(0, text.find(mark));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

/// A cgroup may run for `quota` microseconds in each `period`. One with no limit says `max` or -1.
std::uint64_t cores_in(std::string_view quota, std::string_view period) {
    const std::uint64_t time = parse_decimal<std::uint64_t>(trim(quota, "\n")).value_or(0);
    const std::uint64_t each = parse_decimal<std::uint64_t>(trim(period, "\n")).value_or(0);
    return time == 0 || each == 0 ? no_quota : (time - 1) / each + 1;
}

std::uint64_t quota_v1(const std::string& mounts, std::string_view group) {
    const std::string stem = formatted("{}/cpu{}/cpu.cfs_", mounts, group);
    return cores_in(text_or_nothing(stem + "quota_us"), text_or_nothing(stem + "period_us"));
}

std::uint64_t quota_v2(const std::string& mounts, std::string_view group) {
    const std::string text = text_or_nothing(formatted("{}{}/cpu.max", mounts, group));
    std::string_view period = text;
    const std::string_view quota = take_until(period, ' ');
    return cores_in(quota, period);
}

/// Linux often queues a new thread behind its parent, and leaves it there for as long as the two take turns.
/// So it is moved off this core, and then left free again. It waits for that, so as not to end in between.
template <class Work>
std::thread start_thread(const Work& work) {
#ifdef TILEBASE_HAS_AFFINITY
    const auto moved = std::make_shared<std::atomic<bool>>(false);
    std::thread thread([moved, work] {
        moved->wait(false);
        work();
    });
    cpu_set_t allowed;
    if (const int here = ::sched_getcpu();
        here >= 0 && ::sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        cpu_set_t others = allowed;
        CPU_CLR(here, &others);
        ::pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
        ::pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
    }
    *moved = true;
    moved->notify_one();
    return thread;
#else
    return std::thread(work);
#endif
}

}  // namespace

std::optional<int> cpu_quota(const std::string& root) {
    const std::string mounts = root + "/sys/fs/cgroup";
    const std::string listing = text_or_nothing(root + "/proc/self/cgroup");
    std::uint64_t cores = no_quota;
    // Each line is ID:CONTROLLERS:GROUP, and that of version 2 has no controllers.
    for (std::string_view lines = listing; !lines.empty();) {
        std::string_view group = take_until(lines, '\n');
        take_until(group, ':');
        const std::string_view controllers = take_until(group, ':');
        if (!controllers.empty() && !contains(formatted(",{},", controllers), ",cpu,")) continue;
        const auto quota = controllers.empty() ? quota_v2 : quota_v1;
        // A container may see its own group at the top, and none of the path to it.
        cores = std::min(cores, quota(mounts, ""));
        for (; group.starts_with('/') && group != "/"; group = group.substr(0, group.rfind('/'))) {
            cores = std::min(cores, quota(mounts, group));
        }
    }
    return cores < no_quota ? std::optional(static_cast<int>(cores)) : std::nullopt;
}

int available_cores() {
#ifdef TILEBASE_HAS_AFFINITY
    static const int quota = cpu_quota().value_or(CPU_SETSIZE);
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return std::min(CPU_COUNT(&allowed), quota);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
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
                helpers.emplace_back() = start_thread(help);
            } catch (const std::exception&) {
                break;  // The system has no more to give, and that one is not asked for again.
            }
        }
        run(index);
    }
    if (!helpers.empty()) {
        ++idle_;  // While this thread waits, another may work in its place.
        for (std::thread& helper : helpers) {
            if (helper.joinable()) helper.join();
        }
        --idle_;
    }
    if (error) std::rethrow_exception(error);
}

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task) {
    Crew(threads).share(count, task);
}

bool Turns::wait(std::uint64_t turn) const {
    // A turn is mostly near, and waking from sleep takes longer than that,
    // and may put both threads on one core.
    constexpr int spins = 3000;
    for (std::uint32_t now = now_, spun = 0; (now & closed) == 0; now = now_) {
        if (now == static_cast<std::uint32_t>(turn * step)) return true;
        ++spun > spins ? now_.wait(now) : std::this_thread::yield();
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
