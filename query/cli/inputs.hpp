// What the commands that read puzzles share: their inputs, and the answering of one batch.
#pragma once

#include "query/cli/session.hpp"
#include "query/input/pipeline.hpp"

namespace tilebase::detail {

inline std::string name_of(const std::string& path) { return path == "-" ? "stdin" : path; }

/// A file, or standard input for `-`.
FileSource open_source(const std::string& path);

/// One thread's place of work on one input.
struct Desk {
    Session& session;
    std::string input;  ///< Its name.
    Report report;
    Output out{};

    /// `FILE:LINE`
    [[nodiscard]] std::string place(std::uint64_t line) const;
    /// Awaits this thread's turn, and tells the user of a fault in a record.
    void complain(std::uint64_t line, std::string_view message);
    /// Awaits this thread's turn, and notes whether any of these can be solved.
    void note(std::uint64_t puzzles, bool any_solvable);
};

/// A command's answers to the inputs.
struct Answering {
    bool needs_boards = true;
    /// Threads call it at once, each with its own desk.
    std::function<void(const Batch&, Desk&)> answer;
    std::function<void()> before_input = [] {};
};

/// Answers each input in turn. One that cannot be read gets a message, and costs no other.
void answer_inputs(Session& session, const Answering& answering);

}  // namespace tilebase::detail
