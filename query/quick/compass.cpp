#include "query/quick/compass.hpp"

#include <climits>
#include <numeric>

namespace tilebase::detail::quick {

Compass::Compass(const Score& score, const Jumble& start)
    : score_(score),
      shape_(start.shape),
      blank_home_(start.blank_home()),
      last_grid_(score.grid_size()),
      sources_(score.grid_size()),
      drift_(score.grid_size()),
      points_(score.grid_size()) {
    for (int cell = 0; cell < shape_.cells(); ++cell) cells_.push_back(score.grid_cell(start.point(cell)));
    for (int sum = 0; sum < shape_.rows + shape_.columns - 1; ++sum) {
        for (int row = std::max(0, sum + 1 - shape_.columns); row < std::min(shape_.rows, sum + 1); ++row) {
            const int cell = score.grid_cell({row, sum - row});
            by_diagonals_.push_back({cell, std::popcount(score.exits(cell))});
        }
    }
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

/// Twice the cost of going from a cell to each neighbour, if a slide back had the opposite cost.
int Compass::source(const Place* grid, int cell) const {
    const auto cost = [&](int from, int direction) {
        const int tile = grid[score_.next(from, direction)];
        if (!score_.is_tile(tile)) return 0;
        return score_.travel_change(tile, from, directions[direction]) * (score_.is_tile(grid[from]) ? 1 : 2);
    };
    int sum = 0;
    for (int direction = 0; direction < 4; ++direction) {
        if ((score_.exits(cell) >> direction & 1U) == 0) continue;
        sum += cost(cell, direction) - cost(score_.next(cell, direction), 3 - direction);
    }
    return sum;
}

/// Few tiles move between two readings, so only the sources around those are found again.
void Compass::renew_sources(const Place* grid) {
    for (const int cell : cells_) {
        if (std::exchange(last_grid_[cell], grid[cell]) == grid[cell]) continue;
        sources_[cell] = source(grid, cell);
        for (int direction = 0; direction < 4; ++direction) {
            const int next = score_.next(cell, direction);
            sources_[next] = source(grid, next);
        }
    }
}

/// A few rounds of over-relaxation on Poisson's equation.
void Compass::relax(const Place* grid) {
    renew_sources(grid);
    // It settles more slowly on a thin board.
    const int rounds = 3 + std::max(shape_.rows, shape_.columns) / std::min(shape_.rows, shape_.columns);
    const int row = score_.step({1, 0});
    for (int round = 0; round < rounds; ++round) {
        for (const auto [cell, neighbours] : by_diagonals_) {
            int* const at = &drift_[cell];
            // Walls stay at 0, and are not counted.
            const int sum = sources_[cell] / 2 + at[-row] + at[-1] + at[1] + at[row];
            // A real division would set the pace.
            const int change = (neighbours == 4 ? sum / 4 : sum / neighbours) - *at;
            *at += change + change * 3 / 4;
        }
    }
    const std::int64_t total = std::accumulate(drift_.begin(), drift_.end(), std::int64_t{0});
    const auto mean = static_cast<int>(total / shape_.cells());
    for (const int cell : cells_) drift_[cell] -= mean;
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
