#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "core/os/threads.hpp"

namespace tilebase::detail {
namespace {

/// For a process in these cgroups, on a system that has these files under /sys/fs/cgroup.
std::optional<int> quota_with(std::string_view groups, const std::map<std::string, std::string>& files) {
    const std::filesystem::path root = testing::TempDir() + "tilebase-quota-" + std::to_string(::getpid());
    const auto write = [](const std::filesystem::path& path, std::string_view line) {
        std::filesystem::create_directories(path.parent_path());
        std::ofstream(path) << line << '\n';
    };
    write(root / "proc/self/cgroup", groups);
    for (const auto& [name, line] : files) write(root / "sys/fs/cgroup" / name, line);
    const auto quota = cpu_quota(root);
    std::filesystem::remove_all(root);
    return quota;
}

TEST(CpuQuota, IsRoundedUp) {
    EXPECT_EQ(quota_with("0::/", {{"cpu.max", "1000 100000"}}), 1);
    EXPECT_EQ(quota_with("0::/", {{"cpu.max", "200000 100000"}}), 2);
    EXPECT_EQ(quota_with("0::/", {{"cpu.max", "100001 50000"}}), 3);
}

TEST(CpuQuota, IsTheTightestOfTheGroupAndItsAncestors) {
    const std::map<std::string, std::string> files{{"a/cpu.max", "400 100"},
                                                   {"a/b/cpu.max", "max 100"},
                                                   {"a/b/loose/cpu.max", "800 100"},
                                                   {"a/b/tight:1/cpu.max", "200 100"}};
    EXPECT_EQ(quota_with("0::/a/b/loose", files), 4);
    EXPECT_EQ(quota_with("0::/a/b/tight:1", files), 2);
    EXPECT_EQ(quota_with("0::/other", files), std::nullopt);
}

TEST(CpuQuota, InVersion1IsThatOfTheCpuController) {
    const std::map<std::string, std::string> files{
        {"cpu/cpu.cfs_quota_us", "500"},   {"cpu/cpu.cfs_period_us", "100"},
        {"cpu/a/cpu.cfs_quota_us", "250"}, {"cpu/a/cpu.cfs_period_us", "100"},
        {"cpu/b/cpu.cfs_quota_us", "-1"},  {"cpu/b/cpu.cfs_period_us", "100"}};
    EXPECT_EQ(quota_with("3:cpuset:/b\n2:cpu,cpuacct:/a\n0::/", files), 3);
    EXPECT_EQ(quota_with("3:cpuset:/a\n2:cpu:/b", files), 5);
    EXPECT_EQ(quota_with("2:cpu:/not/seen/from/inside", files), 5);
}

TEST(CpuQuota, WhatCannotBeReadSetsNoLimit) {
    for (const char* line : {"max 100000", "", "100", "100 0", "0 100", "a b", "18446744073709551615 1"}) {
        EXPECT_EQ(quota_with("0::/", {{"cpu.max", line}}), std::nullopt) << line;
    }
    EXPECT_EQ(quota_with("0::/", {{"cpu.max/is a folder", ""}}), std::nullopt);
    EXPECT_EQ(quota_with("nonsense", {}), std::nullopt);
    EXPECT_EQ(cpu_quota("/dev/null"), std::nullopt);
}

}  // namespace
}  // namespace tilebase::detail
