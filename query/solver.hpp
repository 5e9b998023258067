// Distances and solutions for one goal, by table or by search, at every size.
#pragma once

#include "core/moves.hpp"
#include "query/catalog.hpp"
#include "query/lookup/kernel.hpp"

namespace tilebase::detail {

/// A board that the metric does not serve. It costs no other board its answer.
class Unserved : public Error {
public:
    Unserved();
};

/// It is cheap to make. Boards must have the goal's shape. Its searches are for one puzzle: they share one
/// timeout, and throw Stopped, TimedOut or Unserved. Above 16 cells, the first TimedOut has both bounds.
class Solver {
public:
    /// Throws TableError for a table that cannot be opened or cannot serve the goal. The tables must outlive
    /// it.
    Solver(const Tablebase& tables, const Board& goal)
        : tables_(tables), catalog_(*tables.catalog_), goal_(goal) {
        if (const Lookup* exact = catalog_.exact(goal)) lookup_.emplace(*exact, goal);
    }

    [[nodiscard]] const Board& goal() const { return goal_; }
    [[nodiscard]] Metric metric() const { return catalog_.metric(); }
    [[nodiscard]] bool searches() const { return !lookup_; }

    Distance distance(const Board& board) {
        return lookup_ ? lookup_->distance(board) : search_distance(board);
    }
    /// By a short search, or else `distance_not_known`.
    Distance distance_if_near(const Board& board);
    void distances(std::span<const Board> boards, Distance* out);
    /// For tiles that lie end to end. Stops at a board that is not legal, and returns the number before it.
    std::size_t distances(std::span<const Tile> tiles, Distance* out);
    /// The same after each of the blank's four steps, in four places for each board.
    void move_distances(const Board& board, Distance* out);
    std::size_t move_distances(std::span<const Tile> tiles, Distance* out);
    /// For a goal of up to 9 cells. It may outlive the solver.
    [[nodiscard]] std::unique_ptr<Kernel> kernel(const Layout& layout) const {
        return make_kernel(layout, *lookup_, catalog_.simd());
    }

    /// Does the board have a solution of so many moves? It is known to need no fewer.
    bool needs_only(const Board& board, int moves);

    /// If the time is over when the bounds meet, `AnyOptimal` allows another path than the first.
    enum class Fallback { None, AnyOptimal };
    /// The first optimal path in alphabetical order, or nothing if the goal is out of reach.
    std::optional<Path> first_path(const Board& board, Fallback fallback = Fallback::None);
    /// The optimal path that follows `path` in that order, or nothing after the last.
    std::optional<Path> next_path(const Board& board, Path path);
    /// The moves that bring the goal closer, in order. None if it is reached or out of reach.
    std::vector<Push> best_pushes(const Board& board);

private:
    Crew& crew() { return *(crew_ ? crew_ : crew_ = tables_.crew()); }
    Distance search_distance(const Board& board);
    /// Tries the bounds from `least` to `most`. The moves may be only the first of a solution.
    Attempt search(const Board& board, int least, int most, bool first, Clock& clock);
    /// The same with no bounds, so that it finds some.
    Attempt search(const Board& board, bool first);
    /// All the moves of a first solution that a search has found.
    std::optional<Path> complete(const Board& board, Attempt found, Clock& clock);
    std::optional<Path> first_path_of(const Board& board, int moves);
    /// After a timeout, a quick solution that is as short as the bound. Otherwise it throws.
    Path meet_bound(const Board& board, const TimedOut& error);

    const Tablebase& tables_;
    const Catalog& catalog_;
    Board goal_;
    std::optional<Lookup> lookup_;
    std::shared_ptr<Crew> crew_;  // Once it is needed.
    Clock clock_{tables_.effort_, goal_.is_compact() ? tables_.effort_.timeout
                                                     : tables_.effort_.timeout.value_or(large_timeout)};
};

}  // namespace tilebase::detail
