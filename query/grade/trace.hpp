// Solutions that are printed board by board, among any other text. docs/grading.md has the rules.
#pragma once

#include "core/board.hpp"
#include "core/cells.hpp"
#include "query/grade/answer.hpp"

namespace tilebase::detail {

struct Trace {
    std::uint64_t line = 1;       ///< Of its first board.
    std::optional<Board> puzzle;  ///< Nothing if that cannot be read, which `answer.remark` explains.
    bool is_invalid = false;      ///< There is no board at all, or the first is a grid with a wrong tile.
    Answer answer;
};

/// Each solution is of the first board that it shows. There is at least one, if only to say that there is
/// none.
std::vector<Trace> read_traces(std::string_view text, const Spelling& spelling, const GoalSpec& goal,
                               MoveStyle style, Metric metric = Metric::Single);

/// A puzzle that a text is to solve. One that is not legal has no boards.
struct SetPuzzle {
    const Board* board;
    const Board* goal;
};

/// An answer to each of these puzzles, in order, and then one for each solution that is left over.
std::vector<Answer> read_traces_of(std::span<const SetPuzzle> puzzles, std::string_view text,
                                   const Spelling& spelling, MoveStyle style, Metric metric = Metric::Single);

/// The moves from each board to the next.
Answer answer_of_boards(std::span<const Board> boards, Metric metric);

}  // namespace tilebase::detail
