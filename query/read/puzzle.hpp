#pragma once

#include <tuple>

#include "core/board.hpp"
#include "query/read/words.hpp"

namespace tilebase::detail {

/// Stands in for an answer that may go on in the fields after it. It reads as no answer, and says why.
inline constexpr std::string_view spilled_answer =
    "the row has more fields than the header; put the answer in quotes";

/// What gets one line of output.
struct Puzzle {
    enum class Kind : std::uint8_t {
        Legal,
        BadTiles,  ///< A full grid with a repeated or out-of-range tile: -1, and a message.
        Invalid,   ///< No grid: `invalid`, and a message.
    };

    Kind kind = Kind::Invalid;
    std::uint64_t line = 0;
    /// Unless it is Invalid, these have the right shape. They are legal only if it is.
    Board board;
    Board goal;
    std::string answer;  ///< From the answer column, if one was asked for.

    std::string fault;
    std::uint64_t fault_line = 0;

    Role role = Role::None;
    bool has_goal = false;  ///< Of its own, even if that is bad.

    [[nodiscard]] Shape shape() const { return board.shape(); }

    bool operator==(const Puzzle&) const = default;

    void fail(std::string cause) {
        kind = Kind::Invalid;
        fault = std::move(cause);
    }

    void shift_lines(std::uint64_t by) {
        line += by;
        fault_line += by;
    }

    /// As `=`, but quick for a legal one without an answer, whose texts are then of no account.
    void assign(const Puzzle& other) {
        if (other.kind != Kind::Legal || !other.answer.empty() || !answer.empty()) {
            *this = other;
            return;
        }
        std::tie(kind, line, board, goal, fault_line, role, has_goal) = std::tie(
            other.kind, other.line, other.board, other.goal, other.fault_line, other.role, other.has_goal);
    }

    /// Takes this goal, on its board's shape.
    void aim_at(const GoalSpec& spec) { goal = goal_board(spec, shape()); }

    /// Takes the board of `other` as its goal, and the fault of `other` if that is the worse one.
    void set_goal(const Puzzle& other);
};

}  // namespace tilebase::detail
