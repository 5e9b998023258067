#include "query/input/record.hpp"

#include "core/text.hpp"

namespace tilebase::detail {

void Record::set_goal(const Record& other) {
    whole = true;
    if (kind == Kind::Invalid) return;
    if (other.kind > kind) {
        fail("in the goal, " + other.message, other.kind);
        message_line = other.message_line;
    }
    if (kind == Kind::Invalid) return;
    if (other.board.shape != board.shape) {
        return fail(concat("the board is ", to_string(board.shape), ", but its goal is ",
                           to_string(other.board.shape)));
    }
    goal = other.board;
}

void Record::fail(std::string cause, Kind as) {
    kind = as;
    message = std::move(cause);
    repeatable = false;
}

std::string over_the_limit(std::string_view what) {
    return concat("the ", what, " is longer than the limit of 1 MiB");
}

}  // namespace tilebase::detail
