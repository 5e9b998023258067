// The text that is at hand, and a place in it. The reader sees nothing else, and never waits.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilebase::detail {

/// The most bytes in a line, a table's row or a JSON record, and the farthest that a step looks ahead.
inline constexpr std::size_t record_limit = std::size_t{1} << 20;

/// In place of that, for a record that holds an answer. A quick solution of a 100x100 has a million moves.
inline constexpr std::size_t answer_limit = std::size_t{64} << 20;

/// How many records, or lines above a header, the reader looks at before it decides.
inline constexpr int first_records = 200;

/// The message for a line or record over its limit.
std::string over_the_limit(std::string_view what, std::size_t limit);

/// On a pipe, an answer may be awaited before more is sent. At a terminal, it always is.
enum class Feed : std::uint8_t { File, Pipe, Terminal };

struct Chunk {
    std::string_view bytes;
    bool ended = false;  ///< The input ends with these bytes.
    bool idle = false;   ///< It goes on, but no more has arrived.
    Feed feed = Feed::File;

    /// A cursor ran out of bytes, and acted as if the input ended. The step that it was part of is void, and
    /// is taken again when there are more.
    bool starved = false;
    /// No line that starts past this is seen, so that what a step finds does not depend on the chunk's size.
    std::size_t horizon = 0;
    /// How much text came before it.
    std::uint64_t offset = 0;
    std::size_t limit = record_limit;  ///< Of a line or a record.
};

/// Lines end in LF, CRLF or CR.
struct Line {
    std::string_view text;  ///< Without its end.
    bool too_long = false;  ///< Over the limit: `text` is only its start, and the cursor stops there.
};

/// To look ahead, copy it.
struct Cursor {
    Chunk* chunk = nullptr;
    std::size_t at = 0;
    std::uint64_t line = 1;  ///< The number of the line that holds `at`.
    bool patient = true;     ///< Otherwise it makes do with what has been typed.

    [[nodiscard]] std::string_view rest() const { return chunk->bytes.substr(at); }

    [[nodiscard]] std::uint64_t offset() const { return chunk->offset + at; }

    void begin_step() const { chunk->horizon = at + record_limit; }
    /// For looking past a record. A terminal is not waited for; a pipe is, so that it reads as a file does.
    [[nodiscard]] Cursor glance() const { return {chunk, at, line, false}; }
    /// Notes that the bytes ran out.
    void starve() const {
        const bool waits = patient || !chunk->idle || chunk->feed != Feed::Terminal;
        if (waits && !chunk->ended) chunk->starved = true;
    }

    /// The rest of this line; nothing at the end.
    std::optional<Line> take_line();
    [[nodiscard]] std::optional<Line> peek_line() const { return Cursor(*this).take_line(); }
    /// The same, where the end is as good as an empty line.
    std::string_view take_text() { return take_line().value_or(Line{}).text; }
    [[nodiscard]] std::string_view peek_text() const { return Cursor(*this).take_text(); }

    /// Passes over as much of this line as is at hand, however long it is.
    /// Returns whether that was all of it.
    bool skip_line();

    /// Moves over any bytes, but not between a CR and its LF.
    void advance(std::size_t size);

private:
    std::optional<Line> take_any_line();
};

}  // namespace tilebase::detail
