#include "query/solve/quick/descent.hpp"

#include "query/solve/quick/layers.hpp"
#include "query/solve/quick/lines.hpp"

namespace tilebase::detail::quick {

std::optional<Path> descend(Jumble jumble, const WeightSets& sets, std::uint32_t width, const GoOn& go_on) {
    Path path;
    while (jumble.distance() > 0) {
        if (!go_on(0)) return std::nullopt;
        if (jumble.shape.cells() > 4) {
            Beam beam(jumble, sets[weight_set_of(jumble.shape)], width);
            Beam::State state = Beam::State::Going;
            while (state == Beam::State::Going) state = beam.advance(go_on);
            if (state == Beam::State::Stopped) return std::nullopt;
            for (const Move move : beam.path()) {
                jumble.play(move);
                path.push_back(move);
            }
            if (state == Beam::State::Solved) break;
        }
        peel_line(jumble, path);
    }
    return path;
}

}  // namespace tilebase::detail::quick
