#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/board.hpp"

namespace tilebase {

/// How answers are read.
struct Rubric {
    MoveStyle moves = MoveStyle::OfBlank;
    /// A bare distance, other than -1, does not count.
    bool require_moves = false;
    /// Any moves that reach the goal are right, and a distance other than -1 does not count. Only a
    /// review is searched for.
    bool any = false;
    /// The same, for moves that are no more than these.
    std::optional<std::int64_t> max_moves{};
    /// The answer is somewhere in a longer text, or in a JSON list of turns or of chat messages.
    bool extract = false;
    /// It is a solution that is printed board by board. Not with `extract`.
    bool trace = false;
    /// One more spelling of the blank in those boards.
    std::string blank{};
    /// Fills in `Grade::distances`, unless the time runs out.
    bool review = false;
};

enum class Verdict {
    Right,
    WrongDistance,
    Longer,      ///< The moves reach the goal, but fewer would, or fewer are allowed.
    Unfinished,  ///< The moves are legal, and stop short of the goal.
    Illegal,     ///< A move cannot be made.
    NoMoves,     ///< It is a distance, where moves are required.
    Unreadable,  ///< It is neither a distance nor moves, or could be two answers.
    Missing,     ///< It stands for no value, as `None` and `#N/A` do.
};

/// `right`, `wrong_distance` and so on.
std::string_view to_string(Verdict verdict);

struct Grade {
    Verdict verdict = Verdict::Unreadable;
    /// The puzzle's. It may be `distance_not_known` under `Rubric::any`, and above 16 cells.
    Distance distance = unsolvable;
    /// The number of moves given, or the distance claimed.
    std::optional<std::int64_t> length{};
    /// The first move, from 1, that is illegal or leads away from the goal.
    std::optional<std::int64_t> first_mistake{};
    /// The distance after the last legal move; nothing unless the answer is moves.
    std::optional<Distance> left{};
    /// The time ran out after the verdict was found, so those two may be missing.
    bool timed_out = false;

    /// The number of legal moves, and the board after them.
    std::int64_t played = 0;
    Board reached{};
    /// The board on which the first mistake was made; without one, the board reached.
    Board last_right{};

    /// Under `Rubric::extract`, the text that was graded, if any was found.
    std::optional<std::string> answer{};
    /// Under `Rubric::review`, if the answer is moves: the distance before the first, and after each legal
    /// one.
    std::vector<Distance> distances{};
    /// What is wrong with a whole output, where the verdict does not tell.
    std::string remark{};
};

/// Why an answer that got this grade is not right, for a person.
std::string why_wrong(const Grade& grade, std::string_view answer, const Rubric& rubric = {});

/// What kept the answer from being read, or from being graded in full. Empty if nothing did.
std::string error_of(const Grade& grade, std::string_view answer, const Rubric& rubric);

}  // namespace tilebase
