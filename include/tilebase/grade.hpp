#pragma once

#include <cstdint>
#include <optional>

#include "tilebase/board.hpp"

namespace tilebase {

/// How answers are read.
struct Rubric {
    MoveStyle moves = MoveStyle::OfBlank;
};

enum class Verdict {
    Right,
    WrongDistance,
    Longer,      ///< The moves reach the goal, but fewer would.
    Unfinished,  ///< The moves are legal, and stop short of the goal.
    Illegal,     ///< A move cannot be made.
    Unreadable,  ///< It is neither a distance nor moves.
};

struct Grade {
    Verdict verdict = Verdict::Unreadable;
    /// The puzzle's.
    Distance distance = unsolvable;
    /// The number of moves given, or the distance claimed.
    std::optional<std::int64_t> length{};
    /// For moves: how many could be made, and the board after them.
    std::int64_t played = 0;
    Board reached{};
};

}  // namespace tilebase
