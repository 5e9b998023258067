#include "query/solve/quick/compass.hpp"

#include <climits>

namespace tilebase::detail::quick {

Compass::Compass(const Score& score, const Jumble& start)
    : score_(score),
      shape_(start.shape),
      blank_home_(start.blank_home()),
      drift_(score.grid_size()),
      points_(score.grid_size()) {
    for (int cell = 0; cell < shape_.cells(); ++cell) cells_.push_back(score.grid_cell(start.point(cell)));
}

void Compass::update(const Place* grid, int blank, int distance, std::size_t depth, std::size_t idle) {
    const bool is_stuck = std::cmp_greater(idle, 2 * (shape_.rows + shape_.columns));
    // The lure is costly while much is left, so a very large board waits until it is stuck.
    is_late_ = is_late_ || distance < (is_stuck ? 2 * shape_.cells() : std::min(shape_.cells(), 400));
    const bool lures = is_late_ || is_stuck;
    // The drift starts flat, and then needs only to keep up.
    const bool is_early = std::cmp_less(depth, std::max(shape_.rows, shape_.columns) / 2);
    if (is_early || depth % (16 + cells_.size() / 32) == 0) {
        relax(grid);
    } else if (!lures || depth % (16 + cells_.size() / 256) != 0) {
        return;
    }
    points_ = drift_;
    if (!lures) return;
    // Within three steps of the tile, the blank is free.
    const Point target = stray(grid, score_.point(blank));
    for (const int cell : cells_) {
        points_[cell] += 2 * odds_points * std::max(0, (score_.point(cell) - target).steps() - 3);
    }
}

/// A few rounds of over-relaxation on Poisson's equation.
void Compass::relax(const Place* grid) {
    // For each cell, twice the cost of going from it to each neighbour, if a slide back had the opposite
    // cost.
    std::vector<int> sources(drift_.size());
    for (const int cell : cells_) {
        for (int direction = 0; direction < 4; ++direction) {
            const int next = score_.next(cell, direction);
            if (!score_.is_tile(grid[next])) continue;
            const int cost = score_.travel_change(grid[next], cell, directions[direction]) *
                             (score_.is_tile(grid[cell]) ? 1 : 2);
            sources[cell] += cost;
            sources[next] -= cost;
        }
    }
    // It settles more slowly on a thin board.
    const int rounds = 3 + std::max(shape_.rows, shape_.columns) / std::min(shape_.rows, shape_.columns);
    for (int round = 0; round < rounds; ++round) {
        for (const int cell : cells_) {
            // Walls stay at 0, and are not counted.
            int sum = sources[cell] / 2;
            for (int direction = 0; direction < 4; ++direction) sum += drift_[score_.next(cell, direction)];
            // Each cell waits for the one before, so a real division would set the pace.
            const auto exits = score_.exits(cell);
            const int change = (exits == 0b1111 ? sum / 4 : sum / std::popcount(exits)) - drift_[cell];
            drift_[cell] += change + change * 3 / 4;
        }
    }
    std::int64_t total = 0;
    for (const int cell : cells_) total += drift_[cell];
    for (const int cell : cells_) drift_[cell] -= static_cast<int>(total / shape_.cells());
}

/// Nearness to the blank counts too, so that the choice does not flit along the front.
Point Compass::stray(const Place* grid, Point blank) const {
    Point choice = blank;
    int most = INT_MIN;
    for (const int cell : cells_) {
        const Point at = score_.point(cell);
        if (!score_.is_tile(grid[cell]) || score_.home(grid[cell]) == at) continue;
        const int urgency = 2 * (score_.home(grid[cell]) - blank_home_).steps() - (at - blank).steps();
        if (urgency <= most) continue;
        most = urgency;
        choice = at;
    }
    return choice;
}

}  // namespace tilebase::detail::quick
