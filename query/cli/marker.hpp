#pragma once

#include "query/cli/inputs.hpp"
#include "query/cli/mark.hpp"
#include "query/grade/extract.hpp"

namespace tilebase::detail {

/// Writes what `check` says of each answer from one file, and counts the right ones.
class Marker {
public:
    /// `answers` names that file. Lines of text start with it if it is `one_of_several`.
    Marker(Desk& desk, const std::string& answers, bool one_of_several);

    /// Where a legal puzzle is, and what it asks.
    template <class AnyBoard>
    struct Question {
        std::uint64_t line;
        const AnyBoard& board;
        const AnyBoard& goal;
    };

    /// Without an answer, `grade` has only the puzzle's distance.
    template <class AnyBoard>
    void graded(const Question<AnyBoard>& question, std::optional<std::string_view> answer,
                const GradeOf<AnyBoard>& grade);
    /// The search for the puzzle's distance ran out of time.
    template <class AnyBoard>
    void unknown(const Question<AnyBoard>& question, std::string_view message);
    /// For a puzzle that is not legal.
    void faulty(const Puzzle& puzzle, std::optional<std::string_view> answer);
    void faulty(const Puzzle& puzzle, const Extracted& reply, bool answered);
    /// For a trace whose puzzle cannot be read.
    void unreadable(std::uint64_t line, const std::string& why);

    std::uint64_t right = 0;

private:
    void write_line(std::uint64_t line, std::string_view text);

    void end_row(std::string_view verdict, const Mark& mark, std::string_view error,
                 std::span<const Distance> distances = {}, const std::optional<std::string>& answer = {});
    template <class AnyBoard>
    void show(const Question<AnyBoard>& question, const GradeOf<AnyBoard>& grade);

    Desk& desk_;
    const Settings& settings_;
    bool text_;
    std::string answers_;  // As the format writes it.
};

}  // namespace tilebase::detail
