// Text to puzzles. docs/input.md has the rules, and docs/architecture.md the words.
//
//     chunk -> dialect -> records -> plan -> puzzles -> pairs
#pragma once

#include <functional>
#include <span>

#include "query/read/plan.hpp"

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

    /// Takes this goal, on its board's shape.
    void aim_at(const GoalSpec& spec) { goal = goal_board(spec, shape()); }

    /// Takes the board of `other` as its goal, and the fault of `other` if that is the worse one.
    void set_goal(const Puzzle& other);
};

// A record and its plan to a puzzle.
// A start or a goal that cannot be read is invalid: nothing takes its place.

/// For a record that is a fault, or a board with nothing beside it.
void read_plain(const Record& record, const Spelling& spelling, Puzzle& puzzle);

/// `in_table` says that the record may have more or fewer fields than its schema.
void read_planned(const Record& record, const Schema& schema, const Plan& plan, bool in_table,
                  const ReadOptions& options, Puzzle& puzzle);

/// Under --pairs, two records that lack goals make one puzzle. A bad record keeps its place in its pair.
class Pairing {
public:
    enum class Outcome {
        Wait,   ///< The puzzle is the first of a pair, and has been kept.
        Whole,  ///< The puzzle is ready.
        Alone,  ///< It is now the one that was kept, which has failed. The given one must come again.
    };

    /// `alone` says that the record can have no other half: boards were lost before it, or the file has each
    /// of its pairs on one line.
    Outcome add(Puzzle& puzzle, bool after_gap, bool alone);

    /// At the end: false unless one was kept.
    bool finish(Puzzle& puzzle);

    /// For one that was kept before the number of its line was known.
    void shift_lines(std::uint64_t by) { first_.shift_lines(by); }

    bool operator==(const Pairing& other) const {
        return waits_ == other.waits_ && (!waits_ || first_ == other.first_) &&
               goals_are_labelled_ == other.goals_are_labelled_;
    }

private:
    [[nodiscard]] bool belongs_with_first(const Puzzle& second) const;

    Puzzle first_;
    bool waits_ = false;
    bool goals_are_labelled_ = false;  // Then two boards without labels are two starts.
};

/// A message about a file, not about one of its records.
struct Remark {
    std::uint64_t line;  ///< 0 if it is about no one line.
    std::string message;
};

/// It does no input itself, and is a value: a copy can read on from the same place, or try another.
class Reader {
public:
    /// Between two puzzles, this and the plans decide how the rest of the text reads.
    struct State {
        SyntaxState syntax;
        Pairing pairing;
        std::string goal;               ///< The text of the last that a comment has stated.
        bool goal_is_disputed = false;  ///< Since then, a record that was refused has named another.

        bool operator==(const State&) const = default;
    };

    /// `options` must outlive it.
    explicit Reader(const ReadOptions& options) : options_(&options) {}

    /// Reads the next puzzle. False at the end, or if the chunk has starved: then the cursor is where to go
    /// on from when there is more. Throws NoSuchColumn.
    bool next(Cursor& cursor, Puzzle& puzzle);

    /// A copy that may read on another thread. It starves where it would have to make a plan.
    [[nodiscard]] Reader follower() const;

    [[nodiscard]] const ReadOptions& options() const { return *options_; }
    /// Null until the first line that is not empty.
    [[nodiscard]] const Dialect* dialect() const { return planner_ ? &planner_->dialect() : nullptr; }

    /// What is wrong with the whole, once all its `puzzles` have been read.
    [[nodiscard]] std::optional<Remark> finish(std::uint64_t puzzles) const;

    State state;

private:
    bool begin(Cursor& cursor);
    bool read_record(const Cursor& after, Puzzle& puzzle);
    void complete(Puzzle& puzzle);

    const ReadOptions* options_;
    std::optional<Planner> planner_;
    Record record_;
    std::optional<Board> goal_;  // The default one, for the last shape.
};

/// All the puzzles from the cursor on, and last an invalid one if something is wrong with the whole.
/// `refill` is called when the chunk has starved.
std::vector<Puzzle> read_all(Cursor& cursor, const ReadOptions& options, const std::function<void()>& refill);

/// One puzzle for each text, or for each two under --pairs, numbered as lines.
std::vector<Puzzle> read_arguments(std::span<const std::string> texts, const ReadOptions& options);

}  // namespace tilebase::detail
