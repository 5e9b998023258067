#include "query/quick/beam.hpp"

#include "query/quick/descent.hpp"
#include "query/quick/layers.hpp"

namespace tilebase::detail {

namespace {

std::uint32_t beam_width(const quick::Jumble& jumble, int level) {
    constexpr std::array<std::uint64_t, 4> nodes{65'000, 480'000, 5'000'000, 50'000'000};
    // A narrower beam loses its way, so very large boards take longer instead.
    constexpr std::array<std::uint64_t, 4> least{8, 18, 150, 1200};
    // The formula is the same for every word size, as the result must be.
    constexpr std::uint64_t memory = 300 << 20;
    const std::uint64_t moves = jumble.distance() * 7 / 5 + 10;
    // Here even the narrowest beam would take as long as the next level.
    if (level == 1 && moves > 400'000) return 0;
    const std::uint64_t width = std::max(nodes[level - 1] / moves, least[level - 1]);
    return static_cast<std::uint32_t>(std::min(width, memory / quick::Beam::bytes_per_board(jumble.shape)));
}

}  // namespace

Path short_path(const Board& board, const Board& goal, int level, const GoOn& go_on) {
    const auto jumble = quick::Jumble::of(board, goal);
    return quick::descend(jumble, quick::weight_sets, beam_width(jumble, level), go_on);
}

}  // namespace tilebase::detail
