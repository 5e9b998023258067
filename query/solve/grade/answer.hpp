// What an answer says. docs/commands.md has the rule.
#pragma once

#include "core/board.hpp"

namespace tilebase::detail {

/// Each byte is a Move of the blank, or under MoveStyle::Number the tile to push.
using Steps = std::string;

/// A step that no board allows.
inline constexpr char no_step = 0;

struct Answer {
    enum class Kind { Unreadable, Missing, Distance, Moves };

    Kind kind = Kind::Unreadable;
    /// The distance, or the number of moves.
    std::int64_t length = 0;
    /// A count such as `R99` is cut short where it must have become illegal.
    Steps steps{};

    [[nodiscard]] bool says_unsolvable() const { return kind == Kind::Distance && length == unsolvable; }
};

/// Takes time in proportion to the text.
Answer read_answer(std::string_view text, MoveStyle style);

}  // namespace tilebase::detail
