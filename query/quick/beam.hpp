// Short solutions of boards of any size. docs/quick.md describes the method.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/board.hpp"
#include "query/search/deepening.hpp"

namespace tilebase::detail {

/// A short solution of a board that can reach the goal, on one thread. `level` is 1 to 4. Once `go_on`
/// returns false, the rest is solved by rule, which is fast and takes many moves.
Path short_path(const Board& board, const Board& goal, int level, const GoOn& go_on);

}  // namespace tilebase::detail
