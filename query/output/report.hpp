// Answers as text, CSV or JSON Lines.
#pragma once

#include <span>

#include "query/input/plan/puzzle.hpp"
#include "query/output/output.hpp"

namespace tilebase::detail {

enum class Format { Text, Csv, Jsonl };

/// In place of a distance, for a search that ran out of time.
inline constexpr Distance not_known = -2;

/// A user's text as one value of CSV or JSON, which stays text wherever it is opened.
std::string text_value(Format format, std::string_view text);

inline char* write_text(char* out, std::string_view text) { return std::copy(text.begin(), text.end(), out); }

/// Writes `puzzle,goal,distance`, as CSV cells or as members of a JSON object.
class PuzzleColumns {
public:
    static constexpr std::size_t room = 2 * board_text_size + 64;

    explicit PuzzleColumns(Format format) : format_(format) {}

    char* write(char* out, const Board& board, const Board& goal, Distance distance);

private:
    Format format_;
    // The last goal, with all that stands between the puzzle and the distance.
    Board goal_;
    std::array<char, board_text_size + 31> goal_text_{};
    std::size_t goal_size_ = 0;
};

/// Writes the rows of one input, each in two parts, between which a command may put fields of its own.
class Report {
public:
    /// `keys` are those of the command's own fields.
    static std::string header(Format format, std::span<const std::string_view> keys);

    /// In text, rows start with the input's name only if `named`.
    Report(Format format, std::string_view input, bool named);

    /// In text, `FILE:` or nothing.
    [[nodiscard]] const std::string& prefix() const { return prefix_; }

    /// Room for `write_start` and `write_end` together.
    [[nodiscard]] std::size_t room() const { return prefix_.size() + PuzzleColumns::room + 64; }

    /// In CSV and JSON, all fields up to the distance; in text, the prefix. Returns the end.
    char* write_start(char* out, std::uint64_t line, const Board& board, const Board& goal,
                      Distance distance);
    /// The empty error, and the end of the line.
    char* write_end(char* out) const;

    /// The whole row of a puzzle that is not legal. Its command's own fields are empty.
    void write_fault(Output& out, const Puzzle& puzzle, std::span<const std::string_view> keys);
    /// The same for one whose distance is not known.
    void write_unknown(Output& out, std::uint64_t line, const Board& board, const Board& goal,
                       std::string_view error, std::span<const std::string_view> keys);

    /// The start of a row for a puzzle that is not legal,
    void start_fault(Output& out, const Puzzle& puzzle);
    /// and the end of any row: the fields of these keys empty, and the error, if there is one.
    void end_row(Output& out, std::span<const std::string_view> keys, std::string_view error) const;

private:
    Format format_;
    PuzzleColumns fields_{format_};
    std::string prefix_;  // In CSV and JSON, what comes before the line number.
};

}  // namespace tilebase::detail
