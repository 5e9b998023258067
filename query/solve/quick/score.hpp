// The score of terms.hpp, as tables that give its change over one move.
#pragma once

#include "query/solve/quick/terms.hpp"

namespace tilebase::detail::quick {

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

class Score {
public:
    Score(const Jumble& jumble, const Weights& weights);

    [[nodiscard]] std::size_t grid_size() const { return cells_.size(); }
    [[nodiscard]] int grid_cell(Point at) const {
        return (at.row + 1) * (shape_.columns + 1) + at.column + 1;
    }
    [[nodiscard]] std::vector<Place> grid(const Jumble& jumble) const;
    [[nodiscard]] const Terms& terms() const { return terms_; }

    [[nodiscard]] int next(int blank, int direction) const { return blank + slides_[direction].step; }
    /// Bit d is set if the blank can move in direction d.
    [[nodiscard]] unsigned exits(int blank) const { return cells_[blank].exits; }

    // These take the blank's cell before a move, and its direction.

    /// The change in all terms that `of_field` leaves out.
    [[nodiscard]] Points change(const Place* grid, int blank, int direction) const {
        const Slide& slide = slides_[direction];
        const int from = blank + slide.step;
        const int tile = grid[from];
        const int origin = cells_[blank].place - span_;
        const int way_after = tile - origin;
        const int way_before = way_after - slide.place_step;
        const auto& before = errands_[errand_of_[way_before]];
        const auto& after = errands_[errand_of_[way_after]];
        const std::uint8_t* errand_of = errand_of_.data();
        const std::uint8_t* gap_of = gap_of_.data() + span_ - tile;

        int sum = cells_[from].blank_weight - cells_[blank].blank_weight + after[slide.side][blank_errand] -
                  before[7 - slide.side][blank_errand];
#pragma GCC unroll 10
        for (int i = 0; i < 10; ++i) {
            const Witness& witness = slide.witnesses[i];
            const int other = grid[blank + witness.step];
            const int errand = errand_of[other - origin - witness.place_step];
            sum += witness.gaps[gap_of[other]];
            if (i < 7) sum += after[witness.side_after][errand];
            if (i >= 3) sum -= before[witness.side_before][errand];
        }
        const Home& home = homes_[tile];
        sum += conflict_weight_ * conflicts(grid, blank, direction, home);
        const auto& was = travel_[way_before];
        const auto& is = travel_[way_after];
        return static_cast<Points>(sum * unit + is[0] - was[0] + (is[1] - was[1]) * home.traits[0] +
                                   (is[2] - was[2]) * home.traits[1]);
    }

    /// The change in Manhattan distance.
    [[nodiscard]] int distance_change(int tile, int blank, int direction) const {
        const int way = tile - cells_[blank].place + span_;
        return travel_[way][3] - travel_[way - slides_[direction].place_step][3];
    }

    [[nodiscard]] Field moved(const Field& field, int tile, int blank, int direction) const {
        const Slide& slide = slides_[direction];
        const Home& home = homes_[tile];
        const Cell& cell = cells_[blank];
        const Stretch* is = home.stretches[slide.axis] + cell.lines[slide.axis];
        const Stretch& was = is[slide.sign];
        const Stretch& other = home.stretches[1 - slide.axis][cell.lines[1 - slide.axis]];
        Field result;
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
        for (int i = 0; i < regions; ++i) {
#pragma GCC unroll 4
            for (int knot = 0; knot < knots; ++knot) {
                sum += static_cast<Points>(terms_.load(field[i], knot)) * field_weights_[knot][i];
            }
            pull += terms_.busy(field[i]) * reach[i];
        }
        return sum + static_cast<Points>((pull >> 4) * pull_weight_);
    }

    void slide(Place* grid, int blank, int direction) const {
        std::swap(grid[blank], grid[next(blank, direction)]);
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
    /// A cell that touches the sliding tile. Of ten, the first seven do so after it slides, the last seven
    /// before.
    struct Witness {
        int step, place_step;
        int side_before, side_after;
        std::array<std::int16_t, Gaps::count + 1> gaps;
    };
    struct Slide {
        int step, place_step;
        /// The index in `around` of the move; 0 if it is vertical and 1 if not; and 1 or -1 along that axis.
        int side, axis, sign;
        /// The line across the move: from cell to cell, and its length.
        int line_step, line_length;
        std::array<Witness, 10> witnesses;
    };

    /// The conflicts that the tile gains by entering its home line, or minus those that it loses by leaving.
    [[nodiscard]] int conflicts(const Place* grid, int blank, int direction, const Home& home) const {
        const Slide& slide = slides_[direction];
        const int beyond = (home.lines[slide.axis] - cells_[blank].lines[slide.axis]) * slide.sign;
        if (static_cast<unsigned>(beyond) > 1) return 0;
        const int own = cells_[blank].lines[1 - slide.axis];
        const Place* line = grid + blank + beyond * slide.step - own * slide.line_step;
        const std::int8_t* order = order_of_[slide.axis].data() + span_ - grid[blank + slide.step];
        int count = 0;
        for (int at = 0; at < slide.line_length; ++at) {
            count += order[line[at * slide.line_step]] * (own - at) > 0 ? 1 : 0;
        }
        return count * (1 - 2 * beyond);
    }

    [[nodiscard]] int place_step(Point way) const { return way.row * (2 * shape_.columns + 1) + way.column; }
    [[nodiscard]] int place(Point at) const { return place_step(at + Point{1, 1}); }
    void add_cell(Point at, const Weights& weights, Point blank_home);
    void add_way(Point way, const Weights& weights);
    void add_slide(int direction, const Weights& weights);

    Shape shape_;
    Terms terms_;
    /// More than any place of a cell. The blank's is twice this, and the wall's three times.
    int span_;
    int conflict_weight_, pull_weight_;
    std::array<Slide, 4> slides_{};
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
    /// For a way that keeps to a row, or to a column, its sign.
    std::array<std::vector<std::int8_t>, 2> order_of_;
    /// A tile's own terms, what each of its traits adds, and its steps.
    std::vector<std::array<int, 4>> travel_;
};

}  // namespace tilebase::detail::quick
