#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "query/lib/lookup.hpp"

namespace tilebase::detail {

/// Finds the table for a goal, and opens each at most once. Threads may share it.
class Catalog {
public:
    /// With a path, that table alone. Otherwise the built-in tables, then the tables folder.
    explicit Catalog(const std::optional<std::string>& path = std::nullopt);

    /// The table that was given by its path, if one was.
    [[nodiscard]] const Table* chosen() const { return chosen_.get(); }

    /// The chosen table's goal if it has this shape, else the blank last.
    [[nodiscard]] Board default_goal(Shape shape) const;

    /// Throws TableError if no table serves the goal. The result lives no longer than the catalog.
    [[nodiscard]] Lookup lookup(const Board& goal) const;

private:
    [[nodiscard]] const Table& table_for(const Board& goal) const;

    static constexpr int max_side = max_cells / 2;

    std::unique_ptr<Table> chosen_;
    /// By rows, columns and the blank's cell.
    mutable std::array<std::array<std::array<std::atomic<const Table*>, max_cells>, max_side + 1>,
                       max_side + 1>
        found_{};
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<Table>> opened_;
};

}  // namespace tilebase::detail
