#include "query/solve/quick/beam.hpp"

#include "query/solve/quick/descent.hpp"
#include "query/solve/quick/layers.hpp"

namespace tilebase::detail {

std::optional<Path> short_path(const LargeBoard& board, const LargeBoard& goal, int level,
                               const GoOn& go_on) {
    const auto jumble = quick::Jumble::of(board, goal);
    std::uint64_t nodes = 110'000;
    std::uint64_t least = 3;
    for (int at = 1; at < level; ++at) nodes *= 10, least *= 10;
    const std::uint64_t moves = jumble.distance() * 3 / 2 + 10;
    const std::uint64_t most = (300 << 20) / quick::Beam::bytes_per_board(jumble.shape);
    const auto width = static_cast<std::uint32_t>(std::min(std::max(nodes / moves, least), most));
    return quick::descend(jumble, quick::weight_sets, width, go_on);
}

}  // namespace tilebase::detail
