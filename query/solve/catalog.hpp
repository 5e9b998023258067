#pragma once

#include <atomic>
#include <forward_list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "query/solve/paths.hpp"

namespace tilebase::detail {

/// Finds the table for a goal, and opens each at most once. Threads may share it.
class Catalog {
public:
    /// With a path, that table alone. Otherwise the built-in tables, then the tables folder.
    explicit Catalog(const std::optional<std::string>& path = std::nullopt);

    /// The table that was given by its path, if one was.
    [[nodiscard]] const Table* chosen() const { return chosen_ ? &chosen_->table : nullptr; }

    /// The chosen table's goal if it has this shape, else the blank last.
    [[nodiscard]] Board default_goal(Shape shape) const;

    /// Throws TableError if no table serves the goal. The result lives no longer than the catalog.
    [[nodiscard]] Lookup lookup(const Board& goal) const { return {slot_for(goal).lookup, goal}; }

    /// The cache for a look-up's table and symmetry. Null until it has been asked for often enough to pay.
    [[nodiscard]] const PathCache* path_cache(const Lookup& lookup) const;

    /// May kernels use vectors? `TILEBASE_SIMD=off` says no.
    [[nodiscard]] bool simd() const { return simd_; }

private:
    struct Entry {
        explicit Entry(const TableBytes& file) : table(file) {}

        struct Paths {
            std::atomic<int> asked = 0;
            std::atomic<bool> made = false;
            std::optional<PathCache> cache;
        };

        Table table;
        std::array<Paths, symmetry_count> paths;
    };

    /// For all goals with one shape and one cell for the blank.
    struct Slot {
        Entry& entry;
        Lookup lookup;
    };

    [[nodiscard]] const Slot& slot_for(const Board& goal) const {
        std::atomic<const Slot*>& found = found_[goal.rows() - 2][goal.columns() - 2][goal.blank()];
        const Slot* slot = found.load(std::memory_order_acquire);
        return slot != nullptr ? *slot : fill(found, goal);
    }
    const Slot& fill(std::atomic<const Slot*>& found, const Board& goal) const;

    bool simd_;
    std::unique_ptr<Entry> chosen_;
    /// By rows, columns and the blank's cell.
    mutable std::array<std::array<std::array<std::atomic<const Slot*>, max_cells>, max_side - 1>,
                       max_side - 1>
        found_{};
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<Entry>> opened_;
    mutable std::forward_list<Slot> slots_;
};

}  // namespace tilebase::detail
