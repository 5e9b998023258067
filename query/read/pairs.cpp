#include "query/read/pairs.hpp"

#include <utility>

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

void fail_alone(Puzzle& puzzle, std::string_view rule) {
    if (puzzle.kind == Puzzle::Kind::Invalid) return;
    puzzle.fail(formatted("this {}; {}",
                          puzzle.role == Role::Goal ? "goal has no start" : "board has no goal", rule));
}

}  // namespace

Pairing::Outcome Pairing::add(Puzzle& puzzle, bool after_gap, bool alone) {
    if (!waits_) {
        if (!puzzle.has_goal && alone) fail_alone(puzzle, "here a pair takes one line");
        if (puzzle.has_goal || alone) return Outcome::Whole;
        first_.assign(puzzle);
        waits_ = true;
        return Outcome::Wait;
    }
    if (after_gap || alone || !belongs_with_first(puzzle)) {
        finish(puzzle);
        return Outcome::Alone;
    }
    waits_ = false;
    if (first_.role == Role::Goal) {
        puzzle.line = first_.line;
        puzzle.set_goal(first_);
    } else {
        first_.set_goal(puzzle);
        goals_are_labelled_ = goals_are_labelled_ || puzzle.role == Role::Goal;
        puzzle.assign(first_);
    }
    goals_are_labelled_ = goals_are_labelled_ || first_.role == Role::Goal;
    return Outcome::Whole;
}

bool Pairing::finish(Puzzle& puzzle) {
    if (!std::exchange(waits_, false)) return false;
    puzzle = first_;
    fail_alone(puzzle, "in pairs, boards come in twos");
    return true;
}

bool Pairing::belongs_with_first(const Puzzle& second) const {
    if (second.has_goal) return false;
    if (goals_are_labelled_ && first_.role == Role::None && first_.kind == Puzzle::Kind::Invalid) {
        return false;
    }
    if (first_.role == second.role) return first_.role == Role::None && !goals_are_labelled_;
    return first_.role == Role::Goal || second.role != Role::Start;
}

}  // namespace tilebase::detail
