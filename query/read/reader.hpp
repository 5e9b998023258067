// Text to puzzles. docs/input.md has the rules, and docs/architecture.md the words.
//
//     chunk -> dialect -> records -> plan -> puzzles -> pairs
#pragma once

#include <span>

#include "query/read/pairs.hpp"
#include "query/read/planner.hpp"

namespace tilebase::detail {

/// A message about a file, not about one of its records.
struct Remark {
    std::uint64_t line;  ///< 0 if it is about no one line.
    std::string message;
    bool is_fault = true;
};

/// It does no input itself, and is a value: a copy can read on from the same place, or try another.
class Reader {
public:
    /// Between two puzzles, this and the plans decide how the rest of the text reads.
    struct State {
        SyntaxState syntax;
        Pairing pairing;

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

/// One puzzle for each text, or for each two under --pairs, numbered as lines.
std::vector<Puzzle> read_arguments(std::span<const std::string> texts, const ReadOptions& options);

}  // namespace tilebase::detail
