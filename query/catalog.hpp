// Where the tables for a goal come from.
#pragma once

#include <forward_list>

#include "core/os/processor.hpp"
#include "query/lookup/lookup.hpp"
#include "query/search/heuristic.hpp"

namespace tilebase::detail {

/// Some of the distances that were last searched for on compact boards, since a class or a model gives many
/// answers to one puzzle. Threads may share it.
class Memo {
public:
    [[nodiscard]] std::optional<Distance> find(const Board& board, const Board& goal) {
        const std::lock_guard lock(mutex_);
        const Entry& entry = entry_for(board);
        return entry.board == board && entry.goal == goal ? std::optional(entry.distance) : std::nullopt;
    }

    void keep(const Board& board, const Board& goal, Distance distance) {
        const std::lock_guard lock(mutex_);
        entry_for(board) = {board, goal, distance};
    }

private:
    /// An unused one holds a board that is its own goal, which is true too.
    struct Entry {
        Board board;
        Board goal;
        Distance distance = 0;
    };

    Entry& entry_for(const Board& board) {
        entries_.resize(4096);
        return entries_[hash_of({reinterpret_cast<const char*>(board.by_cell().data()), sizeof(Tiles)}) %
                        entries_.size()];
    }

    std::mutex mutex_;
    std::vector<Entry> entries_;
};

/// Finds the tables for a goal, and opens or makes each at most once. Threads may share it. What it gives
/// lives no longer than it does, and every fault is a TableError.
class Catalog {
public:
    /// With a path, that table alone. Otherwise the tables folders, then the built-in tables or small ones
    /// in memory. Without a metric, it is that table's, or else Single.
    explicit Catalog(const std::optional<std::string>& path = std::nullopt,
                     std::optional<Metric> metric = {});

    [[nodiscard]] Metric metric() const { return metric_; }
    /// `allowed_simd()`, as it was when this was made.
    [[nodiscard]] Simd simd() const { return simd_; }

    /// The goal of the table that was given by its path, if one was.
    [[nodiscard]] std::optional<Board> chosen_goal() const {
        return chosen_ ? std::optional(chosen_->file.head().goal) : std::nullopt;
    }

    /// That goal if it has this shape, else the blank last.
    [[nodiscard]] Board default_goal(Shape shape) const;

    /// In an exact table, for some goal whose blank is on the same cell.
    /// Null if the goal must be searched for.
    [[nodiscard]] const Lookup* exact(const Board& goal) const {
        if (!goal.is_compact()) return nullptr;
        const std::optional<Lookup>& lookup = slot_for(goal).lookup;
        return lookup ? &*lookup : nullptr;
    }
    /// The goal's table of any kind, or null.
    [[nodiscard]] const TableFile* file(const Board& goal) const;
    /// These two throw if there is none, or no exact one.
    [[nodiscard]] const TableFile& required_file(const Board& goal) const;
    [[nodiscard]] Lookup lookup(const Board& goal) const;
    /// The same, for numbering the boards. Up to 9 cells that is as in the built-in table, so that writing a
    /// table does not change what a seed draws.
    [[nodiscard]] Lookup numbering(const Board& goal) const;

    /// For a goal that has no exact table: its file, or else tables in memory. Null if it is too large for
    /// any.
    [[nodiscard]] Heuristics* heuristics(const Board& goal) const;
    [[nodiscard]] Prunings& prunings() const { return prunings_; }
    [[nodiscard]] Memo& memo() const { return memo_; }

    /// The cache for a look-up's table and symmetry. Null until all of the table has been
    /// inflated, as it is after some paths.
    [[nodiscard]] const PathCache* path_cache(const Lookup& lookup) const;

    /// Throws, for tables that a search has found to be wrong.
    [[noreturn]] void fail(const Board& goal, std::string_view cause) const { fail_table(file(goal), cause); }

    /// Makes it notice that a table for this goal has been written.
    void look_again(const Board& goal) const;

private:
    struct Entry {
        /// Throws if it is not of the metric `wanted`.
        Entry(const TableBytes& bytes, std::optional<Metric> wanted);

        [[nodiscard]] bool serves(const Board& goal) const { return file.head().serves(goal); }

        TableFile file;
        bool is_outdated = false;
        /// Of an exact table, by symmetry.
        std::array<std::pair<std::once_flag, std::unique_ptr<PathCache>>, symmetry_count> paths;
    };

    /// For all compact goals with one shape and one cell for the blank.
    struct Slot {
        Entry* entry;  ///< Null if there is no table.
        std::optional<Lookup> lookup;
    };

    /// For the goals that are images of one.
    struct Shelf {
        Shelf(Board usual_goal, const TableFile* table) : goal(std::move(usual_goal)), file(table) {}

        Board goal;
        const TableFile* file;
        std::optional<Heuristics> heuristics;
        std::size_t bytes = 0;  ///< That they have made in memory.
    };

    [[nodiscard]] std::atomic<const Slot*>& place_of(const Board& goal) const {
        return found_[goal.rows() - 2][goal.columns() - 2][goal.blank()];
    }
    [[nodiscard]] const Slot& slot_for(const Board& goal) const {
        const Slot* slot = place_of(goal).load(std::memory_order_acquire);
        return slot != nullptr ? *slot : find(goal);
    }
    const Slot& find(const Board& goal) const;
    /// Null if there is none.
    Entry* entry_for(const Board& goal) const;
    Entry& open(const std::string& path, const Board& goal) const;
    Entry& built_in(const Board& goal) const;
    /// Makes other shelves forget their tables, as far as all would take too much memory.
    void make_room(Shelf& shelf, std::size_t bytes) const;

    Simd simd_;
    std::unique_ptr<Entry> chosen_;
    Metric metric_;
    /// By rows, columns and the blank's cell.
    mutable std::array<std::array<std::array<std::atomic<const Slot*>, compact_cells>, compact_side - 1>,
                       compact_side - 1>
        found_{};
    mutable Memo memo_;
    mutable Prunings prunings_;
    mutable std::mutex mutex_;
    mutable std::forward_list<Entry> entries_;
    mutable std::forward_list<Entry> built_ins_;
    mutable std::forward_list<Shelf> shelves_;
    mutable std::forward_list<Slot> slots_;
};

}  // namespace tilebase::detail
