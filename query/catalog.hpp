#pragma once

#include <atomic>
#include <forward_list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/axis_file.hpp"
#include "core/os/processor.hpp"
#include "core/pattern_file.hpp"
#include "generator/pattern_search.hpp"
#include "query/lookup/paths.hpp"
#include "query/memo.hpp"
#include "query/search/axis_guides.hpp"
#include "query/search/estimator.hpp"
#include "query/search/large_search.hpp"
#include "tilebase/table.hpp"

namespace tilebase::detail {

/// Finds the tables for a goal, and opens or makes each at most once. Threads may share it. What it gives
/// lives no longer than it does, and every fault is a TableError.
class Catalog {
public:
    /// With a path, that table alone. Otherwise the tables folders, then the built-in tables or small ones
    /// in memory. Without a metric, it is that table's, or else Single.
    explicit Catalog(const std::optional<std::string>& path = std::nullopt,
                     std::optional<Metric> metric = {});

    [[nodiscard]] Metric metric() const { return metric_; }

    /// The goal of the table that was given by its path, if one was.
    [[nodiscard]] std::optional<Board> chosen_goal() const {
        return chosen_ ? std::optional(chosen_->goal) : std::nullopt;
    }

    /// That goal if it has this shape, else the blank last.
    [[nodiscard]] Board default_goal(Shape shape) const;

    /// In an exact table, for some goal whose blank is on the same cell.
    /// Null if the goal must be searched for.
    [[nodiscard]] const Lookup* exact(const Board& goal) const {
        const std::optional<Lookup>& lookup = slot_for(goal).lookup;
        return lookup ? &*lookup : nullptr;
    }
    /// Must any of these be answered one at a time? That is so if it takes a search, or if its table fails to
    /// open: the first puzzle that needs it then meets the fault.
    [[nodiscard]] bool must_search(std::span<const Board> goals) const {
        try {
            return std::ranges::any_of(goals, [&](const Board& goal) {
                return goal.shape().cells() > small_cells && exact(goal) == nullptr;
            });
        } catch (const TableError&) {
            return true;
        }
    }
    /// For this goal. Throws if there is no exact table.
    [[nodiscard]] Lookup lookup(const Board& goal) const;
    /// The same, for numbering the boards. Up to 9 cells that is as in the built-in table, so that writing a
    /// table does not change what a seed draws.
    [[nodiscard]] Lookup numbering(const Board& goal) const;

    /// Null unless the goal's tables are patterns in a file.
    [[nodiscard]] const PatternFile* pattern_file(const Board& goal) const;
    /// The same for axis tables.
    [[nodiscard]] const AxisFile* axis_file(const Board& goal) const;

    /// Throws if it has no kind of table.
    [[nodiscard]] TableInfo describe_table(const Board& goal) const;

    /// For a goal that has no exact table. The first call reads or makes its pattern tables.
    [[nodiscard]] const Guide& guide(const Board& goal, int threads) const;
    /// The same in the multi-tile metric.
    [[nodiscard]] AxisGuides& axis_guides(const Board& goal, int threads) const;

    /// The cache for a look-up's table and symmetry. Null until it has been asked for often enough to pay.
    [[nodiscard]] const PathCache* path_cache(const Lookup& lookup) const;

    /// Makes it notice that a table for this goal has been written.
    void look_again(const Board& goal) const;

    [[nodiscard]] Memo& memo() const { return memo_; }
    [[nodiscard]] LargeGuides& large_guides() const { return large_guides_; }

    /// `allowed_simd()`, as it was when this was made.
    [[nodiscard]] Simd simd() const { return simd_; }

private:
    /// An exact table, a file of patterns or of axis tables, or none.
    struct Entry {
        /// Throws if it is not of the metric `wanted`.
        Entry(const TableBytes& bytes, std::optional<Metric> wanted);
        explicit Entry(const Board& usual_goal) : goal(usual_goal) {}

        [[nodiscard]] bool is_a_file() const { return !name.empty(); }
        [[nodiscard]] bool serves(const Board& other) const {
            return Reduction::between(other, goal).has_value();
        }

        struct Paths {
            std::atomic<int> asked = 0;
            std::atomic<bool> made = false;
            std::optional<PathCache> cache;
        };

        std::string name;
        bool is_outdated = false;
        Metric metric = Metric::Single;
        Board goal;
        std::optional<Table> table;
        std::array<Paths, symmetry_count> paths;
        std::optional<PatternFile> file;
        std::optional<AxisFile> axes;

        std::mutex making;
        std::optional<Patterns> small_patterns;
        std::optional<PatternBits> small_bits;
        std::optional<Guide> guide;
        std::int64_t guide_asked = 0;
        std::optional<Guide> better_guide;  // Searches that are running still use the other.
        std::optional<AxisGuides> axis_guides;
    };

    /// For all goals with one shape and one cell for the blank.
    struct Slot {
        Entry& entry;
        std::optional<Lookup> lookup;
    };

    [[nodiscard]] std::atomic<const Slot*>& place_of(const Board& goal) const {
        return found_[goal.rows() - 2][goal.columns() - 2][goal.blank()];
    }
    [[nodiscard]] const Slot& slot_for(const Board& goal) const {
        const Slot* slot = place_of(goal).load(std::memory_order_acquire);
        return slot != nullptr ? *slot : find(goal);
    }
    const Slot& find(const Board& goal) const;
    Entry& entry_for(const Board& goal) const;
    Entry& open(const std::string& path, const Board& goal) const;
    /// What serves where there is no file: a built-in table, or else tables in memory.
    Entry& stand_in(const Board& goal) const;

    Simd simd_;
    std::unique_ptr<Entry> chosen_;
    Metric metric_;
    /// By rows, columns and the blank's cell.
    mutable std::array<std::array<std::array<std::atomic<const Slot*>, max_cells>, max_side - 1>,
                       max_side - 1>
        found_{};
    mutable Memo memo_;
    mutable LargeGuides large_guides_;
    mutable std::mutex mutex_;
    mutable std::forward_list<Entry> entries_;
    mutable std::forward_list<Entry> stand_ins_;
    mutable std::forward_list<Slot> slots_;
};

}  // namespace tilebase::detail
