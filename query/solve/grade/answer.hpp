// What an answer says. docs/commands.md has the rule.
#pragma once

#include "core/large_board.hpp"

namespace tilebase::detail {

/// Each is a Move of the blank, or under MoveStyle::Number the tile to push.
using Steps = std::u16string;

/// A step that no board allows.
inline constexpr char16_t no_step = 0;

struct Answer {
    enum class Kind { Unreadable, Missing, Distance, Moves };

    Kind kind = Kind::Unreadable;
    /// The distance, or the number of moves.
    std::int64_t length = 0;
    /// A count such as `R99` is cut short where it must have become illegal.
    Steps steps{};

    [[nodiscard]] bool says_unsolvable() const { return kind == Kind::Distance && length == unsolvable; }
};

/// Takes time in proportion to the text. The board that it is for has no longer side than this.
Answer read_answer(std::string_view text, MoveStyle style, int longest_side = max_side);

}  // namespace tilebase::detail
