// What the score of a board is: a sum of terms, each a weight times a whole number. Lower is better.
// `Terms` defines them, and `Score` gives the change of their sum over one move. The tuning tool counts the
// same sum plainly, in tests/tuning/plain_score.hpp.
#pragma once

#include <utility>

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

private:
    Shape shape_;
    Point blank_home_;
    std::vector<Stretch> vertical_, horizontal_;
    std::array<int, knots> knots_;
    int busy_shift_;
};

/// Scores wrap around. Only the difference of two has a meaning, and for boards of one beam that is small.
using Points = std::uint32_t;
inline std::int32_t excess(Points score, Points over) { return static_cast<std::int32_t>(score - over); }

/// A board is kept as a grid, with walls around it. One wall serves the end of a row and the start of the
/// next:
///
///     # # # #
///     # a b c
///     # d e f
///     # # # # #
///
/// Each cell holds the place of its tile's home. Places count in rows that are twice as long as the board's,
/// so the difference of two is a way, and indexes a table. The blank and the wall have places far from all
/// others.
using Place = std::uint16_t;

/// Calls `use` with each number below Count, as a constant.
template <int Count, class Use>
void for_each_index(const Use& use) {
    [&]<int... Index>(std::integer_sequence<int, Index...>) {
        (use(std::integral_constant<int, Index>()), ...);
    }(std::make_integer_sequence<int, Count>());
}

/// The terms and their weights, as tables that give the change over one move.
class Score {
public:
    Score(const Jumble& jumble, const Weights& weights);

    [[nodiscard]] std::size_t grid_size() const { return cells_.size(); }
    [[nodiscard]] int grid_cell(Point at) const { return step(at + Point{1, 1}); }
    [[nodiscard]] std::vector<Place> grid(const Jumble& jumble) const;
    [[nodiscard]] const Terms& terms() const { return terms_; }

    [[nodiscard]] int step(Point way) const { return way.row * (shape_.columns + 1) + way.column; }
    [[nodiscard]] int next(int blank, int direction) const { return blank + steps_[direction]; }
    /// Bit d is set if the blank can move in direction d.
    [[nodiscard]] unsigned exits(int blank) const { return cells_[blank].exits; }
    [[nodiscard]] bool is_tile(int held) const { return held < span_; }
    [[nodiscard]] Point home(int tile) const { return {homes_[tile].lines[0], homes_[tile].lines[1]}; }
    [[nodiscard]] Point point(int cell) const { return {cells_[cell].lines[0], cells_[cell].lines[1]}; }

    // These take the blank's cell before a move, and its direction.

    /// The change in all terms that `of_field` leaves out.
    template <int Direction>
    [[nodiscard]] Points change(const Place* grid, int blank) const {
        constexpr Point ahead = directions[Direction];
        const int from = blank + step(ahead);
        const int tile = grid[from];
        const std::uint8_t* errand_of = errand_of_.data() + span_ - cells_[blank].place;
        const std::uint8_t* gap_of = gap_of_.data() + span_ - tile;
        const auto& before = errands_[errand_of[tile - place_step(ahead)]];
        const auto& after = errands_[errand_of[tile]];

        int sum = cells_[from].blank_weight - cells_[blank].blank_weight +
                  after[side_of(ahead)][blank_errand] - before[7 - side_of(ahead)][blank_errand] +
                  conflict_weight_ * conflicts<Direction>(grid, blank);
        for_each_index<10>([&](auto i) {
            constexpr Point way = witnesses(ahead)[i];
            const std::ptrdiff_t other = (grid + blank + step({way.row, 0}))[way.column];
            const int errand = (errand_of - place_step({way.row, 0}))[other - way.column];
            sum += gaps_[Direction][i][gap_of[other]];
            if constexpr (i < 7) sum += after[side_of(way)][errand];
            if constexpr (i >= 3) sum -= before[side_of(way - ahead)][errand];
        });
        return static_cast<Points>(sum) * unit + travel_change(tile, blank, ahead);
    }

    /// The change in the sliding tile's own terms.
    [[nodiscard]] int travel_change(int tile, int blank, Point ahead) const {
        const int way = tile - cells_[blank].place + span_;
        const Travel& is = travel_[way];
        const Travel& was = travel_[way - place_step(ahead)];
        const auto [remote, outer] = homes_[tile].traits;
        return is.base - was.base + (is.remote - was.remote) * remote + (is.outer - was.outer) * outer;
    }

    /// The change in Manhattan distance.
    [[nodiscard]] int distance_change(int tile, int blank, int direction) const {
        const int way = tile - cells_[blank].place + span_;
        return travel_[way].steps - travel_[way - place_step(directions[direction])].steps;
    }

    [[nodiscard]] Field moved(const Field& field, int tile, int blank, int direction) const {
        const int axis = directions[direction].row == 0 ? 1 : 0;
        const Home& home = homes_[tile];
        const Cell& cell = cells_[blank];
        const Stretch* is = home.stretches[axis] + cell.lines[axis];
        const Stretch& was = is[directions[direction].row + directions[direction].column];
        const Stretch& other = home.stretches[1 - axis][cell.lines[1 - axis]];
        Field result;
#pragma GCC unroll 2
        for (int i = 0; i < regions; ++i) {
            result[i] = field[i] + (is->steps[i] - was.steps[i]) * other.share[i] +
                        (is->share[i] - was.share[i]) * other.steps[i];
        }
        return result;
    }

    [[nodiscard]] Points of_field(const Field& field, int blank) const {
        const Field& reach = reach_[blank];
        Points sum = 0;
        int pull = 0;
#pragma GCC unroll 2
        for (int i = 0; i < regions; ++i) {
#pragma GCC unroll 4
            for (int knot = 0; knot < knots; ++knot) {
                sum += static_cast<Points>(terms_.load(field[i], knot)) * field_weights_[knot][i];
            }
            pull += terms_.busy(field[i]) * reach[i];
        }
        return sum + static_cast<Points>((pull >> 4) * pull_weight_);
    }

private:
    struct Cell {
        int place;
        int blank_weight;
        unsigned exits;
        /// Its row and column.
        std::array<std::int16_t, 2> lines;
    };
    struct Home {
        std::array<const Stretch*, 2> stretches;
        std::array<std::int16_t, 2> lines, traits;
    };
    /// A tile's own terms, and what each of its traits adds.
    struct Travel {
        int base, remote, outer, steps;
    };

    /// From the blank, the cells that touch the sliding tile: the first seven after it slides, and the last
    /// seven before.
    static constexpr std::array<Point, 10> witnesses(Point ahead) {
        const Point left{ahead.column, ahead.row};
        const Point right = Point{} - left;
        const Point behind = Point{} - ahead;
        const Point beyond = ahead + ahead;
        return {behind + left, behind,        behind + right, left,   right,
                ahead + left,  ahead + right, beyond + left,  beyond, beyond + right};
    }

    /// The conflicts that the tile gains by entering its home line, or minus those that it loses by leaving.
    template <int Direction>
    [[nodiscard]] int conflicts(const Place* grid, int blank) const {
        constexpr Point ahead = directions[Direction];
        constexpr int axis = ahead.row == 0 ? 1 : 0;
        const int tile = grid[blank + step(ahead)];
        const int leaves =
            (homes_[tile].lines[axis] - cells_[blank].lines[axis]) * (ahead.row + ahead.column);
        if (leaves != 0 && leaves != 1) return 0;
        const int own = cells_[blank].lines[1 - axis];
        const int along = step({axis, 1 - axis});
        const Place* cell = grid + blank + leaves * step(ahead);
        const std::int8_t* order = order_of_[axis].data() + span_ - tile;
        int count = 0;
        for (int at = -own; at < (axis == 0 ? shape_.columns : shape_.rows) - own; ++at) {
            count += order[cell[at * along]] * at < 0 ? 1 : 0;
        }
        return count * (1 - 2 * leaves);
    }

    [[nodiscard]] int place_step(Point way) const { return way.row * (2 * shape_.columns + 1) + way.column; }
    [[nodiscard]] int place(Point at) const { return place_step(at + Point{1, 1}); }
    void add_cell(Point at, const Weights& weights, Point blank_home);
    void add_way(Point way, const Weights& weights);
    void add_direction(int direction, const Weights& weights);

    Shape shape_;
    Terms terms_;
    /// More than any place of a cell. The blank's is twice this, and the wall's three times.
    int span_;
    int conflict_weight_, pull_weight_;
    std::array<int, 4> steps_{};
    /// By direction, witness and gap: the change in their weight. The last gap is to the wall.
    std::array<std::array<std::array<std::int16_t, Gaps::count + 1>, 10>, 4> gaps_{};
    /// By a tile's errand, side and the errand on that side: their weight, less that with the blank for the
    /// tile.
    std::array<std::array<std::array<std::int16_t, errand_count>, 8>, Errands::count> errands_{};
    std::array<std::array<Points, regions>, knots> field_weights_{};
    // By grid cell.
    std::vector<Cell> cells_;
    std::vector<Field> reach_;
    // By place.
    std::vector<Home> homes_;
    // By the difference of two places, plus `span_`.
    std::vector<std::uint8_t> errand_of_, gap_of_;
    /// For a way that keeps to a row, or to a column, its signed length.
    std::array<std::vector<std::int8_t>, 2> order_of_;
    std::vector<Travel> travel_;
};

}  // namespace tilebase::detail::quick
