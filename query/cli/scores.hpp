#pragma once

#include "query/cli/session.hpp"
#include "query/cli/suggestion.hpp"

namespace tilebase::detail {

/// What `check` says at the end. The answers come in *sheets*: one for each file of them, or else one for all
/// the inputs.
struct Scores {
    explicit Scores(Session& owner);

    /// The heading of a table, which comes before any row.
    void write_header();
    /// Says so if a sheet does not have an answer for each puzzle.
    void compare_counts(std::size_t sheet, std::uint64_t answers);
    void sum_up();

    Session& session;
    std::vector<std::uint64_t> right;  ///< By sheet.
    std::uint64_t puzzles = 0;
    Evidence evidence;
};

}  // namespace tilebase::detail
