#include "query/quick/score.hpp"

namespace tilebase::detail::quick {
namespace {

/// One of the eight symmetries of a square.
Point image(Point way, int symmetry) {
    if ((symmetry & 1) != 0) way.row = -way.row;
    if ((symmetry & 2) != 0) way.column = -way.column;
    return (symmetry & 4) != 0 ? Point{way.column, way.row} : way;
}

/// Numbers keys from `next`, so that each shares its number with its images.
template <class Image>
std::vector<int> number_classes(int keys, int next, const Image& image_of) {
    std::vector<int> numbers(keys);
    for (int key = 0; key < keys; ++key) {
        if (numbers[key] != 0) continue;
        for (int symmetry = 0; symmetry < 16; ++symmetry) numbers[image_of(key, symmetry)] = next;
        ++next;
    }
    return numbers;
}

/// Of 16, how much a place belongs to a region. Places count half steps along a side of `cells`.
int membership(int place, int cells, int region) {
    const int scaled = (16 * (field_side - 1) * place + cells - 1) / (2 * (cells - 1));
    return std::max(0, 16 - std::abs(scaled - 16 * region));
}

/// By start and end. Regions count row by row, so `stride` says which axis this is.
std::vector<Stretch> stretches(int cells, int stride) {
    std::vector<Stretch> all(cells * cells);
    for (int region = 0; region < regions; ++region) {
        const int band = region / stride % field_side;
        for (int from = 0; from < cells; ++from) {
            for (int to = from, steps = 0, share = 0; to < cells; ++to) {
                share += membership(2 * to, cells, band);
                for (Stretch* stretch : {&all[from * cells + to], &all[to * cells + from]}) {
                    stretch->steps[region] = steps;
                    stretch->share[region] = 16 * share / (to - from + 1);
                }
                steps += membership(2 * to + 1, cells, band);
            }
        }
    }
    return all;
}

int whole_root(int square) {
    int root = 0;
    for (int bit = 1 << 14; bit > 0; bit /= 2) root += (root + bit) * (root + bit) <= square ? bit : 0;
    return root;
}

}  // namespace

int gap_term(int side, int gap) {
    static const auto numbers = number_classes(8 * Gaps::count, group::gap, [](int key, int symmetry) {
        return side_of(image(around[key % 8], symmetry)) +
               8 * Gaps::code(image(Gaps::way(key / 8), symmetry));
    });
    return numbers[side + 8 * gap];
}

int errands_term(int side, int first, int second) {
    static const auto numbers =
        number_classes(8 * errand_count * errand_count, group::errands, [](int key, int symmetry) {
            const auto turn = [&](int code) {
                return code < Errands::count ? Errands::code(image(Errands::way(code), symmetry)) : code;
            };
            const int to = side_of(image(around[key % 8], symmetry));
            const int a = turn(key / 8 % errand_count);
            const int b = turn(key / 8 / errand_count);
            return symmetry < 8 ? to + 8 * (a + errand_count * b) : 7 - to + 8 * (b + errand_count * a);
        });
    return numbers[side + 8 * (first + errand_count * second)];
}

std::array<int, group::travel_kinds> travel(Point way) {
    const int square = way.row * way.row + way.column * way.column;
    const int straight = whole_root(256 * square);
    return {square > 0 ? 16 : 0, 16 * way.steps(), straight, square,
            straight * whole_root(16 * straight) / 64};
}

int way_term(Point way) {
    const auto [less, more] =
        std::minmax({std::min(std::abs(way.row), 7), std::min(std::abs(way.column), 7)});
    return group::way + more * (more + 1) / 2 + less;
}

Terms::Terms(const Jumble& jumble)
    : shape_(jumble.shape),
      blank_home_(jumble.blank_home()),
      vertical_(stretches(shape_.rows, field_side)),
      horizontal_(stretches(shape_.columns, 1)) {
    // One step of travel is a load of 32, so this is one step for each cell of an average region.
    const int even = 32 * shape_.cells() / regions;
    const int start = even * (shape_.rows + shape_.columns) / 3;
    knots_ = {even / 4, even * 3 / 4, whole_root(even * 3 / 4) * whole_root(start), start};
    busy_shift_ = std::max(0, static_cast<int>(std::bit_width(static_cast<unsigned>(knots_[1]))) - 6);
}

std::array<int, 2> Terms::traits(Point home) const {
    const Point last{shape_.rows - 1, shape_.columns - 1};
    return {16 * (home - blank_home_).steps() / last.steps() - 8,
            16 * (home + home - last).steps() / last.steps() - 8};
}

std::array<int, 3> Terms::region_traits(int region) const {
    const auto [remote, outer] =
        traits({(region / field_side * (shape_.rows - 1) + 1) / (field_side - 1),
                (region % field_side * (shape_.columns - 1) + 1) / (field_side - 1)});
    return {8, remote, outer};
}

int Terms::blank_term(Point blank) const {
    return group::blank + std::min((blank - blank_home_).steps(), 11);
}

int Terms::reach(Point from, int region) const {
    return std::abs(4 * from.row - 4 * (region / field_side) * (shape_.rows - 1) / (field_side - 1)) +
           std::abs(4 * from.column - 4 * (region % field_side) * (shape_.columns - 1) / (field_side - 1));
}

Field Terms::field(const Jumble& jumble) const {
    Field sum{};
    for (int cell = 0; cell < shape_.cells(); ++cell) {
        if (cell == jumble.blank) continue;
        const Point at = jumble.point(cell);
        const Point home = jumble.point(jumble.homes[cell]);
        const Stretch& a = vertical(home.row, at.row);
        const Stretch& b = horizontal(home.column, at.column);
        for (int i = 0; i < regions; ++i) sum[i] += a.steps[i] * b.share[i] + a.share[i] * b.steps[i];
    }
    return sum;
}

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
    cell.exits = exits_of(shape_, at.row * shape_.columns + at.column);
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
