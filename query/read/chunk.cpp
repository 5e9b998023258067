#include "query/read/chunk.hpp"

#include <bit>

#include "core/os/processor.hpp"
#include "core/text.hpp"

namespace tilebase::detail {

std::string over_the_limit(std::string_view what, std::size_t limit) {
    return formatted("the {} is longer than the limit of {} MiB", what, limit >> 20);
}

std::size_t find_line_end(std::string_view text) {
    const auto ends = [](Sixteen bytes) { return (bytes == '\n') | (bytes == '\r'); };
    for (std::size_t at = 0; at < text.size(); at += 32) {
        if (const std::uint64_t found = bits_where(text.substr(at, 32), ends)) {
            return at + std::countr_zero(found);
        }
    }
    return text.size();
}

[[gnu::noinline]] std::optional<Line> Cursor::take_any_line() {
    if (at > chunk->horizon) return std::nullopt;
    const std::string_view text = rest();
    const std::size_t size = find_line_end(text.substr(0, chunk->limit + 1));
    if (size > chunk->limit) {
        at += size;
        return Line{text.substr(0, chunk->limit), true};
    }
    if (size == text.size()) {
        starve();
        if (size == 0 || !chunk->ended) return std::nullopt;
        at += size;
        return Line{text};
    }
    at += size + (text.substr(size).starts_with("\r\n") ? 2 : 1);
    ++line;
    return Line{text.substr(0, size)};
}

bool Cursor::skip_line() {
    at += find_line_end(rest());
    if (rest().empty()) return false;
    advance(1);
    return true;
}

void Cursor::advance(std::size_t size) {
    for (const std::size_t end = at + size; at < end;) {
        at += find_line_end(chunk->bytes.substr(at, end - at));
        if (at == end) break;
        at += rest().starts_with("\r\n") ? 2 : 1;
        ++line;
    }
}

}  // namespace tilebase::detail
