#pragma once

#include "core/frame_store.hpp"
#include "core/table_format.hpp"

namespace tilebase::detail {

/// A distance as a table stores it.
using Depth = std::int8_t;

/// An exact table: the distance of every state, by rank. Threads may share it. Every fault is a TableError.
class Table {
public:
    explicit Table(const TableBytes& file);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Board& goal() const { return head_.goal(); }
    [[nodiscard]] Metric metric() const { return head_.metric(); }
    [[nodiscard]] const Histogram& histogram() const { return head_.histogram(); }
    [[nodiscard]] std::uint64_t file_size() const { return frames_.file_size(); }
    [[nodiscard]] const Ranking& ranking() const { return ranking_; }

    [[nodiscard]] Distance at(Rank rank) const { return static_cast<std::uint8_t>(frames_.at(rank)); }

    /// The same for many, where `no_rank` is `unsolvable`.
    /// The frames that they need are inflated on these threads.
    void at(std::span<const Rank> ranks, Distance* out, int threads) const;
    static constexpr Rank no_rank = ~Rank{0};

    /// Once all of it has been inflated, a look-up needs no branch that could be mispredicted.
    [[nodiscard]] bool is_whole() const { return frames_.is_whole(); }
    [[nodiscard]] Distance at_once(const Order& order) const {
        const auto solvable = static_cast<Distance>(order.odd == ranking_.odd_at(order.blank));
        return static_cast<Distance>(static_cast<std::uint8_t>(frames_.data()[ranking_.place(order)]) |
                                     (solvable - 1));
    }

    /// Every distance, by rank. One `unsolvable` lies just past its end, for look-ups without a branch.
    [[nodiscard]] std::span<const Depth> all(int threads = 1) const {
        const std::span<const char> bytes = frames_.all(threads);
        return {reinterpret_cast<const Depth*>(bytes.data()), bytes.size()};
    }

    /// Throws, as a table that must be written again.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    [[nodiscard]] bool is_sound(std::span<const char> frame) const;

    std::string name_;
    TableHead head_;
    Ranking ranking_;
    FrameStore frames_;
};

}  // namespace tilebase::detail
