#include "query/quick/descent.hpp"

#include "query/quick/layers.hpp"
#include "query/quick/lines.hpp"

namespace tilebase::detail::quick {

namespace {

/// Leaves out the lines that are solved, but for a margin to move in.
Jumble unsolved_part(const Jumble& jumble) {
    constexpr int margin = 2;
    const Point end = jumble.point(jumble.shape.cells() - 1);
    Point first = jumble.point(jumble.blank);
    Point last = first;
    for (int cell = 0; cell < jumble.shape.cells(); ++cell) {
        if (jumble.homes[cell] == cell) continue;
        const Point at = jumble.point(cell);
        first = {std::min(first.row, at.row), std::min(first.column, at.column)};
        last = {std::max(last.row, at.row), std::max(last.column, at.column)};
    }
    return jumble.part({std::max(first.row - margin, 0), std::max(first.column - margin, 0)},
                       {std::min(last.row + margin, end.row), std::min(last.column + margin, end.column)});
}

}  // namespace

Path descend(Jumble jumble, const WeightSets& sets, std::uint32_t width, const GoOn& go_on) {
    Path path;
    while (jumble.distance() > 0) {
        if (!go_on(0)) width = 0;
        jumble = unsolved_part(jumble);
        if (width > 0 && jumble.shape.cells() > 4) {
            Beam beam(jumble, sets[weight_set_of(jumble.shape)], width);
            Beam::State state = Beam::State::Going;
            while (state == Beam::State::Going) state = beam.advance(go_on);
            for (const Move move : beam.path()) {
                jumble.play(move);
                path.push_back(move);
            }
            if (jumble.distance() == 0) break;
        }
        for (const std::size_t before = path.size(); path.size() == before;) peel_line(jumble, path);
    }
    return path;
}

}  // namespace tilebase::detail::quick
