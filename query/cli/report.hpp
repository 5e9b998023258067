// Answers as text, CSV or JSON Lines.
#pragma once

#include <span>

#include "query/cli/output.hpp"
#include "query/read/puzzle.hpp"

namespace tilebase::detail {

enum class Format { Text, Csv, Jsonl };

/// A user's text as one value of CSV or JSON, which stays text wherever it is opened.
std::string text_value(Format format, std::string_view text);

inline char* write_text(char* out, std::string_view text) { return std::copy(text.begin(), text.end(), out); }

/// Writes `puzzle,goal,distance`, as CSV cells or as members of a JSON object.
class PuzzleColumns {
public:
    static constexpr std::size_t room = 2 * board_text_size + 64;

    explicit PuzzleColumns(Format format) : format_(format) {}

    char* write(char* out, const Board& board, const Board& goal, Distance distance);

    /// For boards of any size, whose tiles need not be legal. `key` names the number, which may be
    /// `distance_not_known`.
    [[nodiscard]] std::string text(const LargeBoard& board, const LargeBoard& goal, int distance,
                                   std::string_view key = "distance") const;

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
    /// `keys` are those of the command's own fields before the error, and `last_keys` of those after it.
    static std::string header(Format format, std::span<const std::string_view> keys,
                              std::string_view distance_key = "distance",
                              std::span<const std::string_view> last_keys = {});

    /// In text, rows start with the input's name only if `named`.
    Report(Format format, std::string_view input, bool named, std::string_view distance_key = "distance");

    /// In text, `FILE:` or nothing.
    [[nodiscard]] const std::string& prefix() const { return prefix_; }

    /// Room for `write_start` and `write_end` together.
    [[nodiscard]] std::size_t room() const { return prefix_.size() + PuzzleColumns::room + 64; }

    /// In CSV and JSON, all fields up to the distance; in text, the prefix. Returns the end.
    char* write_start(char* out, std::uint64_t line, const Board& board, const Board& goal,
                      Distance distance);
    void start_row(Output& out, std::uint64_t line, const Board& board, const Board& goal, int distance) {
        out.commit(write_start(out.room(room()), line, board, goal, static_cast<Distance>(distance)));
    }
    void start_row(Output& out, std::uint64_t line, const LargeBoard& board, const LargeBoard& goal,
                   int distance);
    /// The empty error, and the end of the line.
    char* write_end(char* out) const;

    /// The whole row of a puzzle that is not legal. Its command's own fields are empty.
    void write_fault(Output& out, const Puzzle& puzzle, std::span<const std::string_view> keys);
    /// The same for one whose distance is not known.
    template <class AnyBoard>
    void write_unknown(Output& out, std::uint64_t line, const AnyBoard& board, const AnyBoard& goal,
                       std::string_view error, std::span<const std::string_view> keys) {
        start_row(out, line, board, goal, distance_not_known);
        format_ == Format::Text ? out.write("unknown\n") : end_row(out, keys, error);
    }

    /// The start of a row for a puzzle that is not legal,
    void start_fault(Output& out, const Puzzle& puzzle);
    /// and the end of any row: the fields of these keys empty, the error, if there is one, and the `last`
    /// fields.
    void end_row(Output& out, std::span<const std::string_view> keys, std::string_view error,
                 std::string_view last = "") const;

private:
    Format format_;
    std::string_view distance_key_;
    PuzzleColumns fields_{format_};
    std::string prefix_;  // In CSV and JSON, what comes before the line number.
};

}  // namespace tilebase::detail
