// Tilebase: the fewest moves for sliding puzzles.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tilebase/board.hpp"
#include "tilebase/errors.hpp"
#include "tilebase/estimate.hpp"
#include "tilebase/given.hpp"
#include "tilebase/grade.hpp"
#include "tilebase/table.hpp"

namespace tilebase {

namespace detail {
class Catalog;
class Crew;
class Solver;
}  // namespace detail

/// How far one search has come.
struct Progress {
    int at_least;         ///< The lower bound on the distance that it has proved.
    std::uint64_t nodes;  ///< Made since it last said so.
};

inline constexpr std::chrono::seconds large_timeout{5};

/// How much a call may take.
struct Effort {
    int threads = 0;  ///< 0 is the cores available. No result depends on it.
    /// Of searching, for each puzzle; making or reading tables is not counted.
    /// Past it, the call throws TimedOut. Without one, an exact search above 16 cells has `large_timeout`.
    std::optional<std::chrono::duration<double>> timeout{};
    /// Called by each thread of a search, several times a millisecond.
    /// If it returns false, the call throws Stopped.
    std::function<bool(const Progress&)> keep_going{};
    /// In `distances` and `move_distances`, a board whose time runs out gets this, and the others are still
    /// answered.
    std::optional<Distance> unknown{};
    /// The time since any fixed moment, by which `timeout` is measured; by default, a steady clock's.
    /// Each thread of a search calls it.
    std::function<std::chrono::duration<double>()> clock{};
};

/// Which puzzles to draw.
struct Selection {
    /// How many; nothing for all of them.
    std::optional<std::uint64_t> count = 1;
    int least_depth = 0;
    int most_depth = std::numeric_limits<int>::max();
    /// Only those that cannot reach the goal, which have no depth.
    bool unsolvable = false;
    /// The same seed gives the same puzzles on every platform, and a larger count only adds to them.
    /// Without one, all of them come in the table's order, and a count of them differs from call to call.
    std::optional<std::uint64_t> seed{};
    /// From 10 to 12 cells, draw them as for more, which needs no table.
    bool without_table = false;
    /// `count` at each depth, from the least up; or all that there are, or that random walks find.
    bool per_depth = false;
};

/// A solution that need not be the shortest.
struct QuickSolution {
    std::vector<Move> moves;
    int at_least = 0;  ///< A proved lower bound. A solution of just so many moves is optimal.
};

/// Each level of `Tablebase::quick_solve` is about ten times the work of the last.
inline constexpr int default_quick_level = 2;
inline constexpr int max_quick_level = 4;

/// The optimal solutions of one puzzle, in alphabetical order. Each is found when it is asked for.
class Solutions {
public:
    /// Nothing after the last.
    std::optional<std::vector<Move>> next();

private:
    friend class Tablebase;
    explicit Solutions(std::function<std::optional<std::vector<Move>>()> step) : step_(std::move(step)) {}

    std::function<std::optional<std::vector<Move>>()> step_;
};

/// Answers questions about boards. Any number of threads may share one, and copies share their tables.
///
/// Without a goal, it is the blank last, or the opened file's goal for boards of that shape.
/// Above 16 cells a search may well throw TimedOut, which then has both bounds.
/// A goal of another shape than the board throws BoardError; a missing or damaged table, TableError.
class Tablebase {
public:
    /// Uses the tables folder. Where that has no table, it uses a built-in one for up to 9 cells, and for
    /// more, small tables that it makes in memory.
    Tablebase();
    /// The same, with all distances, lengths and depths in this metric. Above 16 cells, Metric::Multi serves
    /// only `quick_solve` and `Rubric::any`, and other calls throw Error.
    explicit Tablebase(Metric metric);
    /// Uses this file alone, in its own metric.
    explicit Tablebase(const std::filesystem::path& file);
    /// The same, but throws TableError if that is not this one.
    Tablebase(const std::filesystem::path& file, Metric metric);

    // No move operations, so that none leaves an empty Tablebase behind.
    Tablebase(const Tablebase&) = default;
    Tablebase& operator=(const Tablebase&) = default;

    /// A copy whose calls take this effort. Throws Error for one that makes no sense.
    [[nodiscard]] Tablebase with(Effort effort) const;

    /// Calls `task(i, tables)` for each i below `count`, started in that order, on all threads. The searches
    /// of those `tables` take up the threads that fall idle. Rethrows the exception of the lowest i.
    void for_each(std::size_t count, const std::function<void(std::size_t, const Tablebase&)>& task) const;

    [[nodiscard]] Metric metric() const;

    /// The goal of the file that was opened, if one was.
    [[nodiscard]] std::optional<Board> opened_goal() const;
    /// The goal of boards of this shape, where a call gives none.
    [[nodiscard]] Board default_goal(Shape shape) const;

    /// The goal that is meant. Its shape is `size`, else its own, else the opened file's, else 3x3.
    [[nodiscard]] Board goal(const std::optional<Given>& goal, std::optional<Shape> size = {}) const;
    /// The same with a board, whose own shape comes before the 3x3. Both throw BoardError.
    [[nodiscard]] Question question(const Given& board, const std::optional<Given>& goal,
                                    std::optional<Shape> size = {}) const;

    /// The fewest moves, or nothing if the goal cannot be reached.
    [[nodiscard]] std::optional<int> distance(const Board& board,
                                              const std::optional<Board>& goal = {}) const;

    /// The distance of each board, or `unsolvable`. `out` has one place for each.
    void distances(std::span<const Board> boards, std::span<Distance> out,
                   const std::optional<Board>& goal = {}) const;
    /// The same, with a goal for each board.
    void distances(std::span<const Board> boards, std::span<const Board> goals,
                   std::span<Distance> out) const;
    /// The same, for boards of the goal's shape whose tiles lie end to end.
    /// The BoardError for one that is not legal names it.
    void distances(std::span<const Tile> tiles, std::span<Distance> out, const Board& goal) const;

    /// For each board, the distance after each of the blank's steps D, L, R and U; or `unsolvable`, also
    /// where the step is illegal. `out` has four places for each.
    void move_distances(std::span<const Board> boards, std::span<const Board> goals,
                        std::span<Distance> out) const;
    void move_distances(std::span<const Tile> tiles, std::span<Distance> out, const Board& goal) const;

    /// The first optimal solution in alphabetical order, or nothing if the goal cannot be reached.
    [[nodiscard]] std::optional<std::vector<Move>> solve(const Board& board,
                                                         const std::optional<Board>& goal = {}) const;
    [[nodiscard]] Solutions solutions(const Board& board, const std::optional<Board>& goal = {}) const;

    /// Every move that starts an optimal solution, in alphabetical order. None if solved or unsolvable.
    [[nodiscard]] std::vector<Move> best_moves(const Board& board,
                                               const std::optional<Board>& goal = {}) const;
    /// The same with how far each goes, which in Metric::Multi may be several steps.
    [[nodiscard]] std::vector<Push> best_pushes(const Board& board,
                                                const std::optional<Board>& goal = {}) const;

    /// Grades somebody's answer: a distance, a word for "unsolvable", or moves. It throws TimedOut only if
    /// the puzzle's own distance is not found in time, and above 16 cells only if the verdict needs that.
    [[nodiscard]] Grade grade(const Board& board, std::string_view answer,
                              const std::optional<Board>& goal = {}, const Rubric& rubric = {}) const;
    /// The same for a solution that is given board by board, from its puzzle on.
    [[nodiscard]] Grade grade(std::span<const Board> trace, const std::optional<Board>& goal = {},
                              const Rubric& rubric = {}) const;

    /// Distinct boards of the goal's shape, uniformly at random. Throws Error if there are too few.
    /// From 10 to 12 cells it needs the exact table.
    /// Above that, boards at a depth come from random walks, and are not uniform.
    /// Their searches have no timeout unless one is given.
    [[nodiscard]] std::vector<Board> sample(const Board& goal, const Selection& selection) const;
    /// The same, one at a time. Only random walks keep those that they have drawn.
    void sample(const Board& goal, const Selection& selection,
                const std::function<void(const Board&)>& visit) const;

    /// A short solution, or nothing if the goal cannot be reached. A higher level never gives a longer one.
    /// It depends on nothing but these arguments, unless a timeout passes: then it is the best so far.
    [[nodiscard]] std::optional<QuickSolution> quick_solve(const Board& board,
                                                           const std::optional<Board>& goal = {},
                                                           int level = default_quick_level) const;

    /// The number of boards at each distance from the goal, up to the greatest. It needs the exact table.
    [[nodiscard]] std::vector<std::uint64_t> histogram(const Board& goal) const;

    /// It opens the goal's table, if there is one.
    [[nodiscard]] Method method(const Board& goal) const;
    /// Could a call for any of these take long? That is so if it searches, or if its table fails to open.
    [[nodiscard]] bool may_search(std::span<const Board> goals) const;

    /// The table that serves the goal. Above 9 cells it needs a file.
    [[nodiscard]] TableInfo table(const Board& goal) const;
    /// Proves every entry of that table, or throws TableError with the first fault.
    /// `progress` hears how many are proved, from any thread.
    void verify(const Board& goal, const std::function<void(std::uint64_t)>& progress = {}) const;

    /// Writes the goal's table, by default into the tables folder, and returns its path. It is exact for up
    /// to 12 cells, and holds patterns for up to 25. `Effort::keep_going` can stop it.
    // NOLINTNEXTLINE(*-nodiscard)
    std::filesystem::path generate(const Board& goal,
                                   const std::optional<std::filesystem::path>& path = {}) const;

private:
    friend class detail::Solver;

    /// That of `for_each`, or else a new one.
    [[nodiscard]] std::shared_ptr<detail::Crew> crew() const;

    std::shared_ptr<const detail::Catalog> catalog_;
    Effort effort_;
    std::shared_ptr<detail::Crew> crew_;
};

}  // namespace tilebase
