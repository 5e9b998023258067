// What searches of large boards keep between boards, and when it is worth making.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "query/solve/search/detours.hpp"
#include "query/solve/search/large_patterns.hpp"

namespace tilebase::detail {

/// Threads share it. Nothing is made until searches have taken about as long as making it will.
class LargeGuides {
public:
    /// The most that it keeps in tables. A search holds on to those that it is using.
    static constexpr std::uint64_t most_bytes = std::uint64_t{128} << 20;

    /// The same for every shape.
    const Detours& detours();

    /// Counts `nodes` toward this goal's next tables, makes them if they are due, and returns the best that
    /// there are, if any. It does not wait for those that another thread is making.
    std::shared_ptr<const LargePatterns> patterns(const SearchGrid& grid, std::uint64_t nodes, Crew& crew,
                                                  const std::function<void()>& pulse);

private:
    struct Shelf {
        std::shared_ptr<const LargePatterns> patterns;
        std::uint64_t bytes = 0;
        std::uint64_t nodes = 0;  // Since tables were last begun.
        bool busy = false;
    };

    std::mutex detours_mutex_;
    std::unique_ptr<const Detours> detours_;
    std::mutex mutex_;
    std::map<std::array<int, 3>, Shelf>
        shelves_;  // By rows, columns and the blank's cell: a few thousand at most.
};

}  // namespace tilebase::detail
