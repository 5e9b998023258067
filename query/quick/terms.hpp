// What the score of a board is: a sum of terms, each a weight times a whole number. Lower is better.
// This is its plain definition, which the tuning tool fits. score.hpp computes the same sum move by move.
#pragma once

#include "query/quick/jumble.hpp"

namespace tilebase::detail::quick {

/// The number for a term that a board either has or lacks.
inline constexpr int unit = 256;

/// Of two boards this far apart in score, the better is e times as likely to lead to the solution.
inline constexpr int odds_points = 64 * unit;

/// The cells around one. Entry 7 - i is opposite entry i.
inline constexpr std::array<Point, 8> around{
    {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}};

constexpr int side_of(Point way) { return 3 * way.row + way.column + (3 * way.row + way.column < 0 ? 4 : 3); }

/// Numbers the ways of at most Reach along each axis. A longer way counts as the nearest of those.
template <int Reach>
struct Ways {
    static constexpr int side = 2 * Reach + 1;
    static constexpr int count = side * side;
    static int code(Point way) {
        return (std::clamp(way.row, -Reach, Reach) + Reach) * side + std::clamp(way.column, -Reach, Reach) +
               Reach;
    }
    static Point way(int code) { return {code / side - Reach, code % side - Reach}; }
};

/// A cell's errand is the way home of its tile, or else one of two more codes.
using Errands = Ways<2>;
inline constexpr int blank_errand = Errands::count;
inline constexpr int wall_errand = Errands::count + 1;
inline constexpr int errand_count = Errands::count + 2;
/// The way from one tile's home to another's.
using Gaps = Ways<4>;

/// The field has a value for each of 4x4 overlapping regions: how much travel tiles have left in it.
inline constexpr int field_side = 4;
inline constexpr int regions = field_side * field_side;
struct alignas(64) Field : std::array<std::int32_t, regions> {};
/// The score is piecewise linear in each value, and bends at this many.
inline constexpr int knots = 4;

/// Where each group of weights starts.
namespace group {
inline constexpr int conflict = 0;
inline constexpr int travel = conflict + 1;
inline constexpr int travel_kinds = 5;
inline constexpr int way = travel + 3 * travel_kinds;
inline constexpr int blank = way + 36;
inline constexpr int field = blank + 12;
inline constexpr int pull = field + 3 * knots;
inline constexpr int gap = pull + 2;
inline constexpr int errands = gap + 90;
inline constexpr int end = errands + 420;
}  // namespace group

using Weights = std::array<std::int16_t, group::end>;

/// The weights of two cells that touch, where the second is `around[side]` from the first. Pairs that are
/// turns or mirror images of each other share them.
int gap_term(int side, int gap);
int errands_term(int side, int first, int second);

/// A tile's own terms: measures of its way home. Each counts once alone, and once for each of
/// `Terms::traits`.
std::array<int, group::travel_kinds> travel(Point way);
int way_term(Point way);

/// A tile's journey along one axis, by region.
struct Stretch {
    /// Its steps in the region, in 16ths.
    Field steps;
    /// The share of it that lies there, in 256ths.
    Field share;
};

/// The terms that depend on the shape, and on the blank's home.
class Terms {
public:
    explicit Terms(const Jumble& jumble);

    /// How far a home is from the blank's, and how far from the centre, each from -8 to 8.
    [[nodiscard]] std::array<int, 2> traits(Point home) const;
    /// 1, and the traits of a region's middle, in 8ths.
    [[nodiscard]] std::array<int, 3> region_traits(int region) const;
    [[nodiscard]] int blank_term(Point blank) const;

    [[nodiscard]] const Stretch& vertical(int from, int to) const {
        return vertical_[from * shape_.rows + to];
    }
    [[nodiscard]] const Stretch& horizontal(int from, int to) const {
        return horizontal_[from * shape_.columns + to];
    }
    [[nodiscard]] Field field(const Jumble& jumble) const;
    /// A region's value as the score takes it, up to a knot.
    [[nodiscard]] int load(int value, int knot) const { return std::min(value >> 7, knots_[knot]); }
    /// Whether a region has work left, from 0 to at most 64.
    [[nodiscard]] int busy(int value) const { return load(value, 1) >> busy_shift_; }
    /// From a cell to a region's middle, in quarter steps.
    [[nodiscard]] int reach(Point from, int region) const;

    /// Adds each term's number to its entry of `sums`.
    void count(const Jumble& jumble, std::span<std::int64_t> sums) const;

private:
    void count_tile(const Jumble& jumble, int cell, std::span<std::int64_t> sums) const;

    Shape shape_;
    Point blank_home_;
    std::vector<Stretch> vertical_, horizontal_;
    std::array<int, knots> knots_;
    int busy_shift_;
};

}  // namespace tilebase::detail::quick
