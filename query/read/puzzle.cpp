#include "query/read/puzzle.hpp"

#include "core/text.hpp"

namespace tilebase::detail {

void Puzzle::set_goal(const Puzzle& other) {
    has_goal = true;
    if (other.kind > kind) {
        kind = other.kind;
        fault = "in the goal, " + other.fault;
        fault_line = other.fault_line;
    }
    if (kind == Kind::Invalid) return;
    if (other.shape() != shape()) {
        return fail(
            formatted("the board is {}, but its goal is {}", to_string(shape()), to_string(other.shape())));
    }
    goal = other.board;
}

}  // namespace tilebase::detail
