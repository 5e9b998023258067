// Short solutions of boards of any size. docs/quick.md describes the method.
#pragma once

#include "query/quick/score.hpp"
#include "query/search/deepening.hpp"

namespace tilebase::detail::quick {

/// On smaller boards the score does as well alone.
inline bool needs_compass(Shape shape) { return std::max(shape.rows, shape.columns) > 10; }

/// The fitted weights come in a set for each kind of shape.
inline constexpr int weight_set_count = 6;
using WeightSets = std::array<Weights, weight_set_count>;

inline int weight_set_of(Shape shape) {
    const int breadth = std::min(shape.rows, shape.columns);
    if (needs_compass(shape)) return breadth <= 4 ? 5 : 3;
    if (breadth <= 3 && shape.cells() > 12) return 4;
    if (shape.cells() <= 30) return 0;
    return shape.cells() <= 64 ? 1 : 2;
}

/// scripts/tune writes them.
extern const WeightSets weight_sets;

/// The boards at one depth of a beam, for the tuning tool.
struct Layer {
    std::vector<Points> scores;
    std::function<Path(std::uint32_t index)> path_to;
};

/// A beam search that keeps at most `width` boards at each depth. Returns the moves to the goal or, if it
/// stalls or is stopped, to the best board so far. The start must not be solved, nor a 2x2.
Path search_beam(const Jumble& start, const Weights& weights, std::uint32_t width, const GoOn& go_on,
                 const std::function<void(const Layer&)>& watch = {});

/// Solves one outer row or column, and takes it off the board. A 2x2 is solved whole, and stays.
/// The moves are added to `path`.
void peel_line(Jumble& jumble, Path& path);

/// A whole solution: beams, with a line solved by rule wherever one stalls. A width of 0 means lines alone.
/// So does `go_on`, once it returns false.
Path descend(Jumble jumble, const WeightSets& sets, std::uint32_t width, const GoOn& go_on);

}  // namespace tilebase::detail::quick
