#include "query/quick/score.hpp"

namespace tilebase::detail::quick {

Score::Score(const Jumble& jumble, const Weights& weights)
    : shape_(jumble.shape),
      terms_(jumble),
      span_(place({shape_.rows + 1, 0})),
      conflict_weight_(weights[group::conflict]),
      pull_weight_(weights[group::pull]),
      cells_(grid_cell({shape_.rows, shape_.columns}) + 1),
      reach_(cells_.size()),
      homes_(span_),
      errand_of_(4 * span_ + 1, wall_errand),
      gap_of_(errand_of_.size(), Gaps::count),
      order_of_{std::vector<std::int8_t>(errand_of_.size()), std::vector<std::int8_t>(errand_of_.size())},
      travel_(2 * span_) {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
        add_cell(jumble.point(cell), weights, jumble.blank_home());
    }
    for (int row = 1 - shape_.rows; row < shape_.rows; ++row) {
        for (int column = 1 - shape_.columns; column < shape_.columns; ++column) {
            add_way({row, column}, weights);
        }
    }
    for (int direction = 0; direction < 4; ++direction) add_direction(direction, weights);
    for (int side = 0; side < 8; ++side) {
        for (int other = 0; other < errand_count; ++other) {
            // The tile and the blank swap sides, so their own pair has nothing taken off.
            const int with_blank =
                other == blank_errand ? 0 : weights[errands_term(side, blank_errand, other)];
            for (int own = 0; own < Errands::count; ++own) {
                errands_[own][side][other] =
                    static_cast<std::int16_t>(weights[errands_term(side, own, other)] - with_blank);
            }
        }
    }
    for (int region = 0; region < regions; ++region) {
        int term = group::field;
        for (auto& at_knot : field_weights_) {
            for (const int trait : terms_.region_traits(region)) at_knot[region] += weights[term++] * trait;
        }
    }
}

void Score::add_cell(Point at, const Weights& weights, Point blank_home) {
    const auto narrow = [](int a, int b) {
        return std::array{static_cast<std::int16_t>(a), static_cast<std::int16_t>(b)};
    };
    Cell& cell = cells_[grid_cell(at)];
    cell.place = place(at);
    cell.blank_weight = weights[terms_.blank_term(at)] + weights[group::pull + 1] * (at - blank_home).steps();
    cell.lines = narrow(at.row, at.column);
    for (int direction = 0; direction < 4; ++direction) {
        if (neighbour(shape_, at.row * shape_.columns + at.column, all_moves[direction])) {
            cell.exits |= 1U << direction;
        }
    }
    for (int region = 0; region < regions; ++region) reach_[grid_cell(at)][region] = terms_.reach(at, region);
    const auto [remote, outer] = terms_.traits(at);
    homes_[cell.place] = {
        {&terms_.vertical(at.row, 0), &terms_.horizontal(at.column, 0)}, cell.lines, narrow(remote, outer)};
}

void Score::add_way(Point way, const Weights& weights) {
    const int at = span_ + place_step(way);
    errand_of_[at] = static_cast<std::uint8_t>(Errands::code(way));
    gap_of_[at] = static_cast<std::uint8_t>(Gaps::code(way));
    if (way.row == 0) order_of_[0][at] = static_cast<std::int8_t>(way.column);
    if (way.column == 0) order_of_[1][at] = static_cast<std::int8_t>(way.row);
    travel_[at] = {unit * weights[way_term(way)], 0, 0, way.steps()};
    int term = group::travel;
    for (const int measure : travel(way)) {
        travel_[at].base += 8 * measure * weights[term++];
        travel_[at].remote += measure * weights[term++];
        travel_[at].outer += measure * weights[term++];
    }
}

void Score::add_direction(int direction, const Weights& weights) {
    const Point ahead = directions[direction];
    steps_[direction] = step(ahead);
    for (int i = 0; i < 10; ++i) {
        const Point way = witnesses(ahead)[i];
        for (int gap = 0; gap < Gaps::count; ++gap) {
            const int after = i < 7 ? weights[gap_term(side_of(way), gap)] : 0;
            const int before = i >= 3 ? weights[gap_term(side_of(way - ahead), gap)] : 0;
            gaps_[direction][i][gap] = static_cast<std::int16_t>(after - before);
        }
    }
}

std::vector<Place> Score::grid(const Jumble& jumble) const {
    std::vector<Place> places(grid_size(), static_cast<Place>(3 * span_));
    for (int cell = 0; cell < shape_.cells(); ++cell) {
        const int held = cell == jumble.blank ? 2 * span_ : place(jumble.point(jumble.homes[cell]));
        places[grid_cell(jumble.point(cell))] = static_cast<Place>(held);
    }
    return places;
}

}  // namespace tilebase::detail::quick
