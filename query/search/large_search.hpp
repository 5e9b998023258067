// The expanders for boards of any size, and what those above 16 cells keep between boards.
#pragma once

#include <map>

#include "query/search/deepening.hpp"
#include "query/search/large_patterns.hpp"
#include "query/search/pruning.hpp"

namespace tilebase::detail {

/// Threads share it.
class LargeHeuristics {
public:
    /// The most that it keeps in tables. A pass holds on to those that it is using.
    static constexpr std::uint64_t most_bytes = std::uint64_t{144} << 20;
    static constexpr std::uint64_t pruning_price = 131072;

    LargeHeuristics();

    /// The same for every shape.
    Earned<DuplicatePruning> pruning;
    Earned<LargePatterns>& patterns(const SearchGrid& grid);

private:
    /// Rows, columns and the blank's cell, which have a few thousand values.
    using Key = std::array<int, 3>;
    struct Shelf {
        explicit Shelf(std::vector<Earned<LargePatterns>::Offer> offers) : patterns(std::move(offers)) {}

        Earned<LargePatterns> patterns;
        std::uint64_t bytes = 0;
    };

    void make_room(const Key& key, std::uint64_t bytes);

    std::mutex mutex_;
    std::map<Key, Shelf> shelves_;
};

/// For the single-tile metric. It starts on linear conflicts, and takes up pattern databases between passes.
std::unique_ptr<Expander> expand_large(const Board& board, const Board& goal, LargeHeuristics& heuristics,
                                       const Means& means);

/// On one thread and with no tables, for about so many nodes in all. What they find does not depend on what
/// the heuristics hold, or on the platform, unless `go_on` ends it. A push on a large board counts as several
/// nodes.
std::unique_ptr<Expander> expand_briefly(const Board& board, const Board& goal, LargeHeuristics& heuristics,
                                         std::uint64_t nodes, GoOn go_on);
std::unique_ptr<Expander> expand_pushes_briefly(const Board& board, const Board& goal, std::uint64_t nodes);

}  // namespace tilebase::detail
