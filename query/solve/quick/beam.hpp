// Short solutions of boards of any size. docs/quick.md describes the method.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/large_board.hpp"

namespace tilebase::detail {

/// Called about every millisecond or oftener with the nodes made since its last call. It may throw.
using GoOn = std::function<bool(std::uint64_t nodes)>;

/// A short solution of a board that can reach the goal, on one thread. `level` is 1 to 4. Nothing if `go_on`
/// returned false.
std::optional<Path> short_path(const LargeBoard& board, const LargeBoard& goal, int level, const GoOn& go_on);

}  // namespace tilebase::detail
