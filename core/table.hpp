#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "core/pages.hpp"
#include "core/table_format.hpp"

namespace tilebase::detail {

/// An open table. Each frame is read, checked and inflated when it is first needed, and only then.
/// Threads may share it. Every fault is a TableError.
class Table {
public:
    static std::unique_ptr<Table> open(const std::string& path);
    /// `bytes` must outlive the table.
    static std::unique_ptr<Table> from_bytes(std::string name, std::string_view bytes);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Board& goal() const { return head_.goal(); }
    [[nodiscard]] const Histogram& histogram() const { return head_.histogram(); }
    [[nodiscard]] std::uint64_t file_size() const { return head_.file_size(); }
    [[nodiscard]] const Ranking& ranking() const { return ranking_; }

    [[nodiscard]] Distance at(Rank rank) const {
        need(rank >> frame_bits_);
        return static_cast<Distance>(distances_.data()[rank]);
    }

    /// Every distance, by rank. One Unsolvable lies just past its end, for lookups without a branch.
    [[nodiscard]] std::span<const Distance> all(int threads = 1) const;

    /// Throws, with the cause and the command that writes the table again.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    /// Up to `size` bytes of the file from `offset`.
    using Read = std::function<std::string(std::uint64_t offset, std::size_t size)>;

    Table(std::string name, Read read, std::uint64_t size);

    void need(std::size_t frame) const {
        if (!ready_[frame].load(std::memory_order_acquire)) inflate(frame);
    }
    void inflate(std::size_t frame) const;

    std::string name_;
    Read read_;
    TableHead head_;
    Ranking ranking_;
    int frame_bits_;
    Pages distances_;
    mutable std::vector<std::atomic<bool>> ready_;
    mutable std::array<std::mutex, 16> locks_;  // Frame i is inflated under lock i % 16.
    mutable std::atomic<std::size_t> inflated_ = 0;
};

}  // namespace tilebase::detail
