#include "query/input/lines.hpp"

#include <algorithm>

namespace tilebase::detail {
namespace {

/// The first CR or LF at or after `from`, or the size of `text`.
std::size_t find_line_end(std::string_view text, std::size_t from) {
    // In windows, or a file without one of the two would be searched to its end for every line.
    constexpr std::size_t window_size = 256;
    for (; from < text.size(); from += window_size) {
        const std::string_view window = text.substr(from, window_size);
        const std::size_t feed = window.find('\n');
        const std::size_t end = std::min(feed, window.substr(0, feed).find('\r'));
        if (end != std::string_view::npos) return from + end;
    }
    return text.size();
}

}  // namespace

std::uint64_t count_line_ends(std::string_view text, char previous) {
    std::uint64_t count = 0;
    for (const char c : text) {
        if (c == '\r' || (c == '\n' && previous != '\r')) ++count;
        previous = c;
    }
    return count;
}

std::optional<Line> Lines::peek(std::size_t from) {
    if (from > record_limit) return std::nullopt;
    std::size_t start = from;
    std::size_t end = from;
    do {
        const std::string_view view = buffer_.view();
        if (end == from && from < view.size() && view[from] == '\n' &&
            (from == 0 ? previous_ : view[from - 1]) == '\r') {
            end = ++start;
        }
        end = find_line_end(view, end);
        if (end - start > record_limit) {
            return Line{view.substr(start, record_limit), start + record_limit + 1, true};
        }
        if (end < view.size()) {
            const bool crlf = view[end] == '\r' && end + 1 < view.size() && view[end + 1] == '\n';
            return Line{view.substr(start, end - start), end + (crlf ? 2 : 1), false};
        }
    } while (buffer_.fill());
    if (end == start) return std::nullopt;
    return Line{buffer_.view().substr(start), end, false};
}

void Lines::advance(std::size_t size) {
    if (size == 0) return;
    const std::string_view text = buffer_.view().substr(0, size);
    number_ += count_line_ends(text, previous_);
    previous_ = text.back();
    buffer_.consume(size);
}

void Lines::take_long_line() {
    advance(record_limit);
    do {
        const std::string_view view = buffer_.view();
        if (const std::size_t end = find_line_end(view, 0); end < view.size()) return advance(end + 1);
        buffer_.consume(view.size());
    } while (buffer_.fill());
}

}  // namespace tilebase::detail
