#include "query/read/syntax.hpp"

namespace tilebase::detail {
namespace {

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

bool split(std::string_view text, char delimiter, bool brackets_group, Texts& fields) {
    fields.clear();
    bool open_quote = false;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        while (at < text.size() && text[at] == ' ') ++at;
        if (at == text.size() && delimiter == ' ') break;
        const std::size_t start = at;
        const char first = at < text.size() ? text[at] : delimiter;
        if (first == '"') {
            const std::size_t end = quote_end(text, at + 1);
            open_quote = open_quote || end == npos;
            if (end != npos && ends_field(text, end, delimiter)) at = end;
        } else if (brackets_group && (first == '[' || first == '(')) {
            const std::size_t end = bracket_end(text, at);
            // After one that does not close, searching for more would be quadratic.
            brackets_group = end != npos && ends_field(text, end, delimiter);
            if (brackets_group) at = end;
        }
        at = std::min(delimiter == wide_comma ? text.find("\uFF0C", at) : text.find(delimiter, at),
                      text.size());
        fields.emplace_back(text.data() + start, at - start);
        if (delimiter == wide_comma) at += 2;
    }
    return open_quote;
}

/// Takes the lines up to the one that closes an open quote, unless it does so in the middle of a field.
std::optional<Line> take_closing_line(Cursor& cursor, char delimiter) {
    Cursor ahead = cursor;
    ahead.patient = true;  // Half a row would pass for several.
    while (const auto line = ahead.take_line()) {
        if (ahead.at > cursor.chunk->horizon) break;
        const std::size_t end = quote_end(line->text, 0);
        if (end == npos) continue;
        if (!ends_field(line->text, end, delimiter)) break;
        cursor = ahead;
        return line;
    }
    return std::nullopt;
}

char first_delimiter(std::string_view row, std::size_t needed) {
    Texts fields;
    for (const std::size_t least : {std::max<std::size_t>(needed, 2), std::size_t{2}}) {
        for (const char delimiter : table_delimiters) {
            split_row(row, delimiter, 0, fields);
            if (fields.size() >= least) return delimiter;
        }
    }
    return ' ';
}

bool range_holds_board(std::string_view row, char delimiter, const ColumnSpec& range,
                       const Spelling& spelling) {
    Texts fields;
    split_row(row, delimiter, 0, fields);
    if (fields.size() < range.last) return false;
    const std::string_view last = fields[range.last - 1];
    const Cells cells = read_board({fields[range.first - 1].data(), last.data() + last.size()}, spelling);
    // Cut into words, rows that state a shape would lose it.
    return shape_of(cells, spelling) && (delimiter != any_separator || cells.rows == 0);
}

}  // namespace

[[gnu::noinline]] bool split_row(std::string_view row, char delimiter, std::size_t columns, Texts& fields) {
    if (delimiter == any_separator) {
        fields.clear();
        for (std::string_view word; !(word = take_word(row)).empty();) fields.push_back(word);
        return false;
    }
    const bool open_quote = split(row, delimiter, false, fields);
    return fields.size() > columns ? split(row, delimiter, true, fields) : open_quote;
}

[[gnu::noinline]] std::optional<Line> take_row(Cursor& cursor, char delimiter, std::size_t columns,
                                               Texts& fields) {
    constexpr int most_fields_over_lines = 64;
    auto row = cursor.take_line();
    fields.clear();
    if (!row || row->too_long) return row;
    for (int spanned = 0; split_row(row->text, delimiter, columns, fields); ++spanned) {
        const auto last =
            spanned < most_fields_over_lines ? take_closing_line(cursor, delimiter) : std::nullopt;
        if (!last) break;
        row->text = {row->text.data(), last->text.data() + last->text.size()};
    }
    return row;
}

void unquote(Texts& fields, std::string& spare) {
    spare.clear();
    for (std::string_view& field : fields) {
        if (!field.starts_with('"') || quote_end(field, 1) != trim(field).size()) continue;
        const std::string_view inside = field.substr(1, trim(field).size() - 2);
        // Room for the rest of the row, so that no earlier field moves.
        if (spare.empty() && contains(inside, '"')) spare.reserve(fields.back().end() - field.begin());
        field = inside;
        if (!contains(inside, '"')) continue;
        const std::size_t start = spare.size();
        for (std::size_t at = 0; at < inside.size(); at += inside[at] == '"' ? 2 : 1) spare += inside[at];
        field = std::string_view(spare).substr(start);
    }
}

std::size_t filled_size(const Texts& fields) {
    std::size_t size = fields.size();
    while (size > 0 && bare(fields[size - 1]).empty()) --size;
    return size;
}

bool starts_with_row_number(const Texts& fields) {
    return fields.size() > 1 && is_small_number(fields[0]) && !is_small_number(fields[1]);
}

[[gnu::noinline]] bool is_filler(std::string_view row, const Texts& fields) {
    if (filled_size(fields) == 0) return fields.size() != 1 || trim(row).empty();  // `""` is a missing value.
    // So are the fields of `-,-`.
    const auto is_stroke = [](std::string_view field) { return trim(field).size() > 1; };
    return trim(row) == "\x1A" || (is_rule(row) && (row[0] == '|' || std::ranges::any_of(fields, is_stroke)));
}

char delimiter_of(std::string_view row, const ReadOptions& options) {
    const char delimiter = first_delimiter(row, options.last_column());
    const auto& range = options.column;
    const bool mixed = range && range->first < range->last &&
                       !range_holds_board(row, delimiter, *range, options.spelling) &&
                       range_holds_board(row, any_separator, *range, options.spelling);
    return mixed ? any_separator : delimiter;
}

}  // namespace tilebase::detail
