#pragma once

#include "query/cli/inputs.hpp"
#include "tilebase/grade.hpp"

namespace tilebase::detail {

/// Writes what `check` says of each answer from one file, and counts the right ones.
class Marker {
public:
    /// `answers` names that file. Lines of text start with it if it is `one_of_several`.
    Marker(Desk& desk, const std::string& answers, bool one_of_several);

    /// Where a legal puzzle is, and what it asks.
    struct Question {
        std::uint64_t line;
        const Board& board;
        const Board& goal;
    };

    /// Without an answer, `grade` has only the puzzle's distance.
    void graded(const Question& question, std::optional<std::string_view> answer, const Grade& grade);
    /// The search for the puzzle's distance ran out of time.
    void unknown(const Question& question, std::string_view message);
    /// For a puzzle that is not legal.
    void faulty(const Puzzle& puzzle, std::optional<std::string_view> answer);

    std::uint64_t right = 0;

private:
    void write_line(std::uint64_t line, std::string_view text);
    void start_row(const Question& question, Distance distance);
    void end_row(std::string_view verdict, const Grade& grade, std::string_view error);
    void show(const Question& question, const Grade& grade);

    Desk& desk_;
    const Settings& settings_;
    bool text_;
    std::string answers_;  // As the format writes it.
};

}  // namespace tilebase::detail
