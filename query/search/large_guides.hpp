// What searches of large boards keep between boards, and when it is worth making.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "query/search/detours.hpp"
#include "query/search/large_patterns.hpp"

namespace tilebase::detail {

/// Threads share it. It makes nothing until searches have *earned* it, by the nodes that they have made.
class LargeGuides {
public:
    /// The most that it keeps in tables. A pass holds on to those that it is using.
    static constexpr std::uint64_t most_bytes = std::uint64_t{144} << 20;
    /// The nodes that earn the detours.
    static constexpr std::uint64_t worth_detours = 131072;

    /// Only a search of so many nodes waits for tables to be made.
    static constexpr std::uint64_t long_search = 8192;

    /// The same for every shape.
    const Detours& detours();

    /// The nodes made for this goal, which searches add to. Goals too large for tables share one count.
    std::atomic<std::uint64_t>& nodes(const SearchGrid& grid);

    /// The best tables for this goal, if any. If the search `is_long`, it makes those that have been earned,
    /// unless another thread is making some.
    std::shared_ptr<const LargePatterns> patterns(bool is_long, const SearchGrid& grid, Crew& crew,
                                                  const std::function<void()>& pulse);

private:
    struct Shelf {
        std::shared_ptr<const LargePatterns> patterns;
        std::uint64_t bytes = 0;
        std::atomic<std::uint64_t> nodes = 0;
        std::uint64_t spent = 0;  // The nodes when tables were last begun.
        std::mutex making;
    };

    Shelf& shelf_of(const SearchGrid& grid);
    void keep(Shelf& shelf, std::shared_ptr<const LargePatterns> patterns, std::uint64_t bytes);

    std::mutex detours_mutex_;
    std::unique_ptr<const Detours> detours_;
    std::mutex mutex_;  // For the map, and each shelf's tables.
    /// By rows, columns and the blank's cell, which have a few thousand values.
    std::map<std::array<int, 3>, Shelf> shelves_;
};

}  // namespace tilebase::detail
