// What a text says of a path in passing, under any label or none.
#pragma once

#include "query/grade/answer.hpp"

namespace tilebase::detail {

struct Mention {
    enum class Kind { Move, List, Count };

    Kind kind;
    std::string_view text;  ///< Of a list, its moves. Otherwise its label too.
    /// The count; or what moves: a tile, 0 for the blank, or -1 if the text does not say.
    int number = -1;
    int way = Slide::any_way;  ///< As it is written.
    /// It may mean something else: a move's number may count the steps, a list may be a menu, and a count may
    /// be of boards.
    bool is_loose = false;
    std::int64_t at = 0;  ///< For the caller to fill in: how many steps are shown before it.
};

/// In order.
std::vector<Mention> mentions_in(std::string_view text);

}  // namespace tilebase::detail
