#pragma once

#include "query/catalog.hpp"
#include "query/search/multi_search.hpp"
#include "query/search/search.hpp"

namespace tilebase::detail {

/// Distances and solutions for one goal, by table or by search. It is cheap to make. Boards must have the
/// goal's shape. Its searches share one timeout, and throw Stopped or TimedOut.
class Solver {
public:
    /// Throws TableError for a table that cannot be opened or cannot serve the goal. Without a crew, searches
    /// have the effort's threads to themselves. All must outlive it.
    Solver(const Catalog& catalog, const Board& goal, const Effort& effort, Crew* crew)
        : catalog_(catalog), goal_(goal), effort_(effort), crew_(crew) {
        if (const Lookup* exact = catalog.exact(goal)) lookup_.emplace(*exact, goal);
    }

    [[nodiscard]] const Board& goal() const { return goal_; }
    [[nodiscard]] Metric metric() const { return catalog_.metric(); }
    [[nodiscard]] bool searches() const { return !lookup_; }

    Distance distance(const Board& board) {
        return lookup_ ? lookup_->distance(board) : search_distance(board);
    }
    /// Unless it searches, threads may share these two.
    void distances(std::span<const Board> boards, Distance* out);
    /// For tiles that lie end to end. Stops at a board that is not legal, and returns the number before it.
    std::size_t distances(std::span<const Tile> tiles, Distance* out);

    /// The first optimal path in alphabetical order, or nothing if the goal is out of reach.
    std::optional<Path> first_path(const Board& board);

    /// The same, or nothing if it has more than `moves` moves. The board is known to need no fewer.
    std::optional<Path> first_path_of(const Board& board, int moves);
    /// Is there such a path?
    bool needs_only(const Board& board, int moves);

private:
    Distance search_distance(const Board& board);
    /// Calls `use` with the search for the metric.
    template <class Use>
    auto with_search(const Use& use);

    struct Searching {
        explicit Searching(Solver& solver);

        Crew own_crew;
        std::optional<Search> single;
        std::optional<MultiSearch> multi;
    };

    const Catalog& catalog_;
    Board goal_;
    const Effort& effort_;
    Crew* crew_;
    std::optional<Lookup> lookup_;
    Clock clock_{effort_, effort_.timeout, {goal_}};
    std::unique_ptr<Searching> searching_;
};

int threads_of(const Effort& effort);

}  // namespace tilebase::detail
