// A whole solution: beams, with a line solved by rule wherever one stalls.
#pragma once

#include "query/quick/beam.hpp"
#include "query/quick/weights.hpp"

namespace tilebase::detail::quick {

/// A width of 0 means lines alone. So does `go_on`, once it returns false.
Path descend(Jumble jumble, const WeightSets& sets, std::uint32_t width, const GoOn& go_on);

}  // namespace tilebase::detail::quick
