// Stage 2: text to lines, which end in LF, CRLF or CR.
#pragma once

#include <optional>

#include "query/input/buffer.hpp"

namespace tilebase::detail {

struct Line {
    std::string_view text;  ///< Without its end. Good until the next peek.
    std::size_t next;       ///< Where the next line starts, counted from the first byte not consumed.
    bool too_long;          ///< Over record_limit: `text` is only its start.
};

/// The line ends in `text`, which comes after the byte `previous`.
std::uint64_t count_line_ends(std::string_view text, char previous);

/// Readers peek at lines, and consume them only once they have made sense of them. So all that a
/// reader has seen but not used is still in the buffer, and it never waits for more than it needs.
class Lines {
public:
    explicit Lines(Source& source) : buffer_(source) {}

    /// The line that starts at `from`: 0, or the `next` of another line.
    /// Nothing at the end of the input, or too far ahead.
    std::optional<Line> peek(std::size_t from = 0);

    /// Consumes the line that `peek(0)` gave, however long it is.
    void take(const Line& line) {
        if (line.too_long) return take_long_line();
        previous_ = buffer_.view()[line.next - 1];
        buffer_.consume(line.next);
        ++number_;
    }

    /// Consumes any bytes of the buffer.
    void advance(std::size_t size);

    /// Consumes records in which the caller has counted the lines. If they reach past the buffer,
    /// they must end as the text before them does.
    void skip(std::uint64_t size, std::uint64_t line_ends) {
        if (size != 0 && size <= buffer_.view().size()) previous_ = buffer_.view()[size - 1];
        buffer_.skip(size);
        number_ += line_ends;
    }

    /// Of the line that holds the first byte not consumed, from 1.
    [[nodiscard]] std::uint64_t number() const { return number_; }

    [[nodiscard]] Buffer& buffer() { return buffer_; }

private:
    void take_long_line();

    Buffer buffer_;
    std::uint64_t number_ = 1;
    char previous_ = '\n';  // A CR ends its line at once, so its LF may come with the next.
};

}  // namespace tilebase::detail
