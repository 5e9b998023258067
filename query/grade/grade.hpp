// From a text to its answer, and from that to a verdict. docs/grading.md has the rules.
#pragma once

#include <atomic>

#include "core/cells.hpp"
#include "query/grade/answer.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

struct Extracted {
    std::optional<std::string> text;  ///< Nothing if no place in the text holds an answer.
    Answer answer;
};

/// The answer in a longer text, chosen by where it stands.
Extracted extract(std::string_view text, Notation notation);

/// A solution that is printed board by board, among any other text.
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

/// As `Tablebase::grade`, for an answer that has been read.
Grade grade_answer(const Tablebase& tables, const Board& board, const Answer& answer, const Board& goal,
                   const Rubric& rubric);

/// What a text answers to this puzzle, read as the rubric says. One that is not legal has no boards.
Extracted read_reply(std::string_view text, const Board* board, const Board* goal, const Rubric& rubric,
                     Metric metric);

/// The first puzzles and their answers, from which to tell whether they were meant for other flags.
class Evidence {
public:
    explicit Evidence(Metric metric) : metric_(metric) {}

    using Hear = std::function<void(const Board& board, const Board& goal, const Answer&)>;
    /// Reads some answers again by a rubric, for the goal of this name or else their own.
    using Reread = std::function<void(std::optional<GoalName>, const Rubric&, const Hear&)>;

    /// It keeps fewer of those that are long, or must be searched for.
    void add(Reread reread, std::size_t answers, std::size_t bytes, bool searches);
    void add(const Board& board, const Board& goal, bool has_goal, std::string_view answer, bool searches);
    /// Any thread may ask this, though only one at a time may add.
    [[nodiscard]] bool is_full() const { return weight_ >= 1000; }

    /// A sentence that names the `--goal` and `--moves` under which most would reach the goal; or nothing.
    [[nodiscard]] std::string hint(const Tablebase& tables, const Rubric& rubric, int threads) const;

private:
    Metric metric_;
    std::vector<Reread> kept_;
    std::size_t answers_ = 0;
    std::atomic<std::size_t> weight_ = 0;
};

}  // namespace tilebase::detail
