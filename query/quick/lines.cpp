// Solving a line at a time, as a person does. That takes many moves, but it cannot stall.
#include "query/quick/beam.hpp"

namespace tilebase::detail::quick {
namespace {

/// Solves the top row of a view of the board, which may be turned or mirrored. It has three rows or more.
class LineSolver {
public:
    /// The view's first cell is `origin`, and its rows and columns count in those directions.
    LineSolver(Jumble& jumble, Path& path, Point origin, Point down, Point right)
        : jumble_(jumble),
          path_(path),
          origin_(origin),
          down_(down),
          right_(right),
          length_(right.row == 0 ? jumble.shape.columns : jumble.shape.rows) {}

    void solve() {
        for (; placed_ < length_ - 1; ++placed_) carry({0, placed_});
        const Point corner{0, placed_};
        if (blank() == corner) step({1, 0});
        if (tile_for(corner) == corner) return;
        // The last tile waits under its corner, and turns of the 3x2 block at that end take it in.
        carry({1, placed_});
        walk({1, placed_ - 1}, {1, placed_});
        for (const char letter : std::string_view("URDDLUURDLDRUULD")) {
            step(directions[std::ranges::find(all_moves, Move{letter}) - all_moves.begin()]);
        }
    }

private:
    [[nodiscard]] Point turned(Point way) const {
        return {way.row * down_.row + way.column * right_.row,
                way.row * down_.column + way.column * right_.column};
    }
    [[nodiscard]] Point in_view(int cell) const {
        const Point way = jumble_.point(cell) - origin_;
        return {way.row * down_.row + way.column * down_.column,
                way.row * right_.row + way.column * right_.column};
    }
    [[nodiscard]] Point blank() const { return in_view(jumble_.blank); }
    [[nodiscard]] Point tile_for(Point home) const {
        const auto found = std::ranges::find(jumble_.homes, jumble_.cell(origin_ + turned(home)));
        return in_view(static_cast<int>(found - jumble_.homes.begin()));
    }

    void step(Point way) {
        path_.push_back(all_moves[std::ranges::find(directions, turned(way)) - directions.begin()]);
        jumble_.play(path_.back());
    }

    /// Takes the next tile of the row to `target`: across, and then up.
    void carry(Point target) {
        for (Point tile = tile_for({0, placed_}); tile != target;) {
            const int across = std::clamp(target.column - tile.column, -1, 1);
            const Point next = tile + Point{across == 0 ? -1 : 0, across};
            walk(next, tile);
            step(tile - next);
            tile = next;
        }
    }

    /// Takes the blank to `target`, around `tile` and the placed tiles.
    void walk(Point target, Point tile) {
        for (int spare = 0; !walk_within((target - blank()).steps() + spare, target, tile);) spare += 2;
    }

    /// The blank may not leave the board, nor move the carried `tile` or a placed one.
    [[nodiscard]] bool is_free(Point at, Point tile) const {
        const bool is_placed = at.row == 0 && at.column < placed_;
        return jumble_.has(origin_ + turned(at)) && at != tile && !is_placed;
    }

    /// A depth-first search for such a way. So little blocks it that it seldom turns back.
    bool walk_within(int moves, Point target, Point tile) {
        const Point from = blank();
        if (from == target) return true;
        std::vector<Point> trail{from};
        std::vector<std::pair<Point, int>> failed;
        while (!trail.empty() && trail.back() != target) {
            const int left = moves - static_cast<int>(trail.size());
            const auto way = std::ranges::find_if(directions, [&](Point direction) {
                const Point to = trail.back() + direction;
                return (target - to).steps() <= left && is_free(to, tile) &&
                       std::ranges::find(failed, std::pair(to, left)) == failed.end();
            });
            if (way != directions.end()) {
                trail.push_back(trail.back() + *way);
            } else {
                failed.emplace_back(trail.back(), left + 1);
                trail.pop_back();
            }
        }
        for (std::size_t at = 1; at < trail.size(); ++at) step(trail[at] - trail[at - 1]);
        return !trail.empty();
    }

    Jumble& jumble_;
    Path& path_;
    Point origin_, down_, right_;
    int length_;
    int placed_ = 0;
};

/// The twelve boards of a 2x2 form a ring, so one way round takes at most six moves.
void turn_square(Jumble& jumble, Path& path) {
    constexpr std::array clockwise{Move::Right, Move::Down, Move::Up, Move::Left};
    constexpr std::array anticlockwise{Move::Down, Move::Left, Move::Right, Move::Up};
    Jumble trial = jumble;
    for (int moves = 0; moves < 6 && trial.distance() > 0; ++moves) trial.play(clockwise[trial.blank]);
    const auto& turn = trial.distance() == 0 ? clockwise : anticlockwise;
    while (jumble.distance() > 0) {
        path.push_back(turn[jumble.blank]);
        jumble.play(path.back());
    }
}

}  // namespace

void peel_line(Jumble& jumble, Path& path) {
    if (jumble.shape.cells() == 4) return turn_square(jumble, path);
    // A short side goes first, and of those the one that is farther from the blank's home.
    const bool is_row = jumble.shape.rows >= jumble.shape.columns;
    const Point inward{is_row ? 1 : 0, is_row ? 0 : 1};
    const Point along{inward.column, inward.row};
    const Point last = jumble.point(jumble.shape.cells() - 1);
    const Point home = jumble.blank_home();
    if (is_row ? 2 * home.row >= last.row : 2 * home.column >= last.column) {
        LineSolver(jumble, path, {}, inward, along).solve();
        jumble = jumble.part(inward, last);
    } else {
        LineSolver(jumble, path, last, Point{} - inward, Point{} - along).solve();
        jumble = jumble.part({}, last - inward);
    }
}

}  // namespace tilebase::detail::quick
