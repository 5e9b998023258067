// What `check` says: of each answer, and at the end.
#pragma once

#include <deque>

#include "query/cli/session.hpp"
#include "query/grade/grade.hpp"

namespace tilebase::detail {

/// The answers come in *sheets*: one for each file of them, or else one for all the inputs.
struct Scores {
    explicit Scores(Session& owner);

    /// Says so if a sheet does not have an answer for each puzzle.
    void compare_counts(std::size_t sheet, std::uint64_t answers);
    void sum_up();

    Session& session;
    Keys keys;                         ///< Of a row.
    std::vector<std::uint64_t> right;  ///< By sheet.
    std::uint64_t puzzles = 0;
    std::deque<Evidence> evidence;  ///< By sheet.
};

/// One sheet's answer to one puzzle: a text, or what was read in a whole file, or neither if the sheet has
/// ended.
struct Reply {
    std::optional<std::string_view> text;
    const Extracted* read = nullptr;
};

/// Where the replies to a batch come from.
struct Sheets {
    std::size_t first = 0;
    std::size_t count = 1;
    /// Adds each sheet's reply to the puzzle at this place in the batch; then the same for as many of the
    /// next as are at hand, up to `most` in all.
    std::function<void(std::size_t place, std::size_t most, std::vector<Reply>& replies)> take;
};

/// Grades the replies, writes what is to be said of each in order, and in its turn adds them to the scores.
void mark(const Batch& batch, Desk& desk, const Sheets& sheets, Scores& scores);

}  // namespace tilebase::detail
