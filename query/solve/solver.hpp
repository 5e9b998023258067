#pragma once

#include "query/solve/catalog.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// Distances and solutions for one goal. Ranks and tables stay behind it. It is cheap to make, and threads
/// may share it. Boards must have the goal's shape.
class Solver {
public:
    /// Throws TableError if no table serves the goal. The catalog must outlive it.
    Solver(const Catalog& catalog, const Board& goal) : catalog_(catalog), lookup_(catalog.lookup(goal)) {}

    [[nodiscard]] const Board& goal() const { return lookup_.goal(); }

    [[nodiscard]] Distance distance(const Board& board) const { return lookup_.distance(board); }
    void distances(std::span<const Board> boards, Distance* out) const;
    /// For tiles that lie end to end. Stops at a board that is not legal, and returns the number before it.
    [[nodiscard]] std::size_t distances(std::span<const Tile> tiles, Distance* out) const;

    /// The first optimal path in alphabetical order, or nothing if the goal is out of reach.
    [[nodiscard]] std::optional<Path> first_path(const Board& board) const;

    /// The same, or nothing if it has more than `moves` moves. The board is known to need no fewer.
    [[nodiscard]] std::optional<Path> first_path_of(const Board& board, int moves) const;

private:
    const Catalog& catalog_;
    Lookup lookup_;
};

/// The moves that bring the goal closer, in alphabetical order. None if it is reached or out of reach.
std::vector<Move> best_moves(const Solver& solver, const Board& board);

/// The optimal path that follows `path` in alphabetical order, or nothing after the last.
std::optional<Path> next_path(const Solver& solver, const Board& board, Path path);

}  // namespace tilebase::detail
