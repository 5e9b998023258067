#include "query/input/fields.hpp"

#include "core/text.hpp"
#include "query/input/prose.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Just past the quote that closes a field, where `""` does not; npos if there is none.
std::size_t quote_end(std::string_view text, std::size_t from) {
    for (std::size_t at = text.find('"', from); at != npos; at = text.find('"', at + 2)) {
        if (at + 1 == text.size() || text[at + 1] != '"') return at + 1;
    }
    return npos;
}

bool ends_field(std::string_view text, std::size_t at, char delimiter) {
    while (at < text.size() && text[at] == ' ' && delimiter != ' ') ++at;
    return at == text.size() || text[at] == delimiter;
}

/// Returns where the first quote that is never closed opens, or npos. Such a quote, and one that closes
/// in the middle of a field, is an ordinary character.
std::size_t split(std::string_view text, char delimiter, Fields& fields) {
    fields.clear();
    std::size_t open_quote = npos;
    bool brackets_close = true;  // After one that does not, searching for more would be quadratic.
    for (std::size_t at = 0; at <= text.size(); ++at) {
        while (at < text.size() && text[at] == ' ') ++at;
        if (at == text.size() && delimiter == ' ') break;
        const std::size_t start = at;
        const char first = at < text.size() ? text[at] : delimiter;
        if (first == '"') {
            const std::size_t end = quote_end(text, at + 1);
            if (end == npos) open_quote = std::min(open_quote, at);
            if (end != npos && ends_field(text, end, delimiter)) at = end;
        } else if ((first == '[' || first == '(') && brackets_close) {
            const std::size_t end = bracket_end(text, at);
            brackets_close = end != npos && ends_field(text, end, delimiter);
            if (brackets_close) at = end;
        }
        at = std::min(text.find(delimiter, at), text.size());
        fields.emplace_back(text.data() + start, at - start);
    }
    return open_quote;
}

/// The line that closes the quote that is open before `from`, unless it does so in the middle of a field.
std::optional<Line> closing_line(Lines& lines, std::size_t from, char delimiter) {
    while (const auto line = lines.peek(from)) {
        if (line->too_long || line->next > record_limit) break;
        if (const std::size_t end = quote_end(line->text, 0); end != npos) {
            return ends_field(line->text, end, delimiter) ? line : std::nullopt;
        }
        from = line->next;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Row> peek_row(Lines& lines, std::size_t from, char delimiter, Fields& fields) {
    auto line = lines.peek(from);
    if (!line) return std::nullopt;
    if (line->too_long) fields.clear();
    if (line->too_long || split(line->text, delimiter, fields) == npos) return Row{*line, false};

    // Offsets from here on, since looking ahead moves the bytes.
    const auto offset = [&](const char* byte) {
        return static_cast<std::size_t>(byte - lines.buffer().view().data());
    };
    const std::size_t start = offset(line->text.data());
    std::size_t end = start + line->text.size();
    std::size_t next = line->next;
    const auto text = [&] { return lines.buffer().view().substr(start, end - start); };
    for (int quoted_fields = 0; quoted_fields < 64; ++quoted_fields) {
        const auto last = closing_line(lines, next, delimiter);
        if (last) {
            end = offset(last->text.data()) + last->text.size();
            next = last->next;
        }
        if (split(text(), delimiter, fields) == npos || !last) break;
    }
    return Row{{text(), next, false}, true};
}

std::string_view bare(std::string_view field) { return trim(field, " \t\"'"); }

std::size_t filled_size(const Fields& fields) {
    std::size_t size = fields.size();
    while (size > 0 && bare(fields[size - 1]).empty()) --size;
    return size;
}

}  // namespace tilebase::detail
