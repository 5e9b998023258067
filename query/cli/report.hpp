// Answers as text, CSV or JSON Lines.
#pragma once

#include "query/cli/inputs.hpp"

namespace tilebase::detail {

/// Writes a record's line in two parts, between which `solve` puts its moves.
class Report {
public:
    /// Writes the CSV header.
    Report(Session& session, bool with_moves);

    void begin_input(const Input& input);

    /// In text, `FILE:` or nothing.
    [[nodiscard]] const std::string& prefix() const { return prefix_; }

    /// The line of a record that is no legal puzzle.
    void write_fault(const Record& record);

    /// Room for `write_start` and `write_end` together.
    [[nodiscard]] std::size_t room() const { return prefix_.size() + 2 * board_text_size + 128; }

    /// In CSV and JSON, all fields up to the distance; in text, the prefix. Returns the end.
    /// Threads may share this and `write_end`.
    char* write_start(char* out, std::uint64_t line, const Board& board, const Board& goal,
                      Distance distance) const;
    /// The empty error, and the end of the line.
    char* write_end(char* out) const;

private:
    Session& session_;
    Format format_;
    bool with_moves_;
    std::string prefix_;  // In CSV and JSON, what comes before the line number.
};

inline char* write_text(char* out, std::string_view text) { return std::copy(text.begin(), text.end(), out); }
/// `puzzle,goal,distance`, as CSV cells or as members of a JSON object.
char* write_fields(char* out, Format format, const Board& board, const Board& goal, Distance distance);

}  // namespace tilebase::detail
