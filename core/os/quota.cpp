#include "core/os/quota.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/os/file.hpp"
#include "core/text.hpp"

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

}  // namespace tilebase::detail
