// Where on a long or wide board the blank should go. A beam does not see far enough to find that out.
#pragma once

#include "query/quick/score.hpp"

namespace tilebase::detail::quick {

/// On smaller boards the score does as well alone.
inline bool needs_compass(Shape shape) { return std::max(shape.rows, shape.columns) > 10; }

/// Points for each cell, which are added to a board's score if its blank is there. They have two parts.
///
/// The drift. Tiles near an edge mostly belong further in, so the blank gains by going out, and is then stuck
/// in a corner. Yet it must come back, so only what it gains around a loop is real. The drift cancels the
/// rest: it is the potential whose slopes come nearest to the gains of all slides, by least squares.
///
/// The lure. Near the end, or when progress stops, it draws the blank to a stray tile that belongs far from
/// the blank's home, so that none is left behind.
class Compass {
public:
    Compass(const Score& score, const Jumble& start);

    [[nodiscard]] int operator[](int cell) const { return points_[cell]; }
    [[nodiscard]] int drift(int cell) const { return drift_[cell]; }

    /// Takes new readings from a board, if this depth is due for them. `idle` counts layers with no progress.
    void update(const Place* grid, int blank, int distance, std::size_t depth, std::size_t idle);

private:
    struct Junction {
        int cell, neighbours;
    };

    [[nodiscard]] int source(const Place* grid, int cell) const;
    void renew_sources(const Place* grid);
    void relax(const Place* grid);
    [[nodiscard]] Point stray(const Place* grid, Point blank) const;

    const Score& score_;
    Shape shape_;
    Point blank_home_;
    bool is_late_ = false;
    /// The grid's cells that are not walls.
    std::vector<int> cells_;
    /// The same, in an order that relaxes them as rows would, but in which none waits for the one before.
    std::vector<Junction> by_diagonals_;
    /// The board that `sources_` is for. It starts as zeros, which are no place.
    std::vector<Place> last_grid_;
    std::vector<int> sources_, drift_, points_;
};

}  // namespace tilebase::detail::quick
