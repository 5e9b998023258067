#include "query/read/syntax.hpp"

namespace tilebase::detail {
namespace {

/// Under a header, a comment must not look like a row: `#1,103425786` is one.
[[gnu::noinline]] bool is_comment_row(std::string_view row, const Texts& fields, const Dialect& dialect,
                                      const Spelling& spelling) {
    const std::string_view text = trim(row);
    if (text.empty() || !contains("#%/", text[0])) return false;
    if (TextLine(text, spelling).kind != TextLine::Kind::Comment) return false;
    const bool is_unlike_row = fields.size() < dialect.columns && !looks_like_puzzle(text);
    return !dialect.has_header || is_unlike_row || !goal_in(text, {spelling}).empty();
}

/// pandas heads unnamed columns `0,1,2,...`, which is also a legal board. `below` is the line under it.
[[gnu::noinline]] void refuse_index(std::string_view line, Cursor below, const Spelling& spelling,
                                    Record& record) {
    const bool is_index = line.find_first_of("[({/") == npos && has_index(line, spelling);
    if (!is_index || !past_skipped(below, spelling).peek_line()) return;
    record.fail(
        "this line may be pandas' header or a board; for a header pass --header, for a board --lines");
}

}  // namespace

[[gnu::noinline]] std::string over_the_limit(std::string_view what, std::size_t limit) {
    return formatted("the {} is longer than the limit of {} MiB", what, limit >> 20);
}

std::optional<Line> Cursor::take_line() {
    // A short cut for a line that ends in LF within 32 bytes.
    if (at > chunk->horizon || chunk->bytes.size() - at < 32) return take_any_line();
    const char* const text = chunk->bytes.data() + at;
    const std::uint64_t ends = line_ends_in({text, 32});
    if (ends == 0 || text[std::countr_zero(ends)] != '\n') return take_any_line();
    const std::size_t size = std::countr_zero(ends);
    at += size + 1;
    ++line;
    return Line{{text, size}};
}

[[gnu::noinline, gnu::flatten]] std::optional<Line> Cursor::take_any_line() {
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

[[gnu::flatten]] Step take_step(Cursor& cursor, const Dialect& dialect, const ReadOptions& options,
                                SyntaxState& state, Record& record) {
    if (state.json.given_up) return Step::End;
    if (cursor.rest().empty()) {
        cursor.starve();
        return Step::End;
    }
    if (state.in_long_line) {
        state.in_long_line = !cursor.skip_line();
        return Step::Skip;
    }
    cursor.begin_step();
    record.start(cursor.line, state.stated);
    const auto step = [](bool is_record) { return is_record ? Step::Record : Step::Skip; };
    if (dialect.syntax == Dialect::Syntax::Json) {
        return step(read_json(cursor, options, state.json, state.stated, record));
    }

    // Copied whole, it would stall.
    const Cursor start{cursor.chunk, cursor.at, cursor.line, cursor.patient};
    const bool table = dialect.syntax == Dialect::Syntax::Table;
    const auto line = table && !options.lines
                          ? take_row(cursor, dialect.delimiter, dialect.columns, record.fields().texts)
                          : cursor.take_line();
    if (!line) return Step::End;
    if (line->too_long) {
        state.in_long_line = true;
        state.text.has_records = true;
        record.fail(over_the_limit("line", cursor.chunk->limit));
        return Step::Record;
    }
    const std::string_view text = line->text;
    const bool is_first = !state.text.has_records && !state.text.count;
    bool is_record = true;
    if (table) {
        Texts& fields = record.fields().texts;
        if (options.lines) split_row(text, dialect.delimiter, dialect.columns, fields);
        unquote(fields, record.spare);
        const bool starts_plainly = !text.empty() && (is_digit(text[0]) || is_letter(text[0]));
        if (!options.lines && !starts_plainly) {
            const bool is_comment = is_comment_row(text, fields, dialect, options.spelling);
            if (is_comment) hear(start, options, state.stated, record.goal);
            is_record = !is_comment && !is_filler(text, fields);
        }
        is_record = is_record && (options.lines || !dialect.is_header(text));
        state.text.has_records = state.text.has_records || is_record;
    } else if (options.lines) {
        read_alone(text, options, record);
    } else {
        is_record = read_text(start, cursor, text, dialect, options, state.text, state.stated, record);
    }
    const bool is_first_row = is_first && is_record && cursor.line == start.line + 1;
    const bool may_lack_header = dialect.may_have_titles && !dialect.has_header && !options.lines;
    if (is_first_row && may_lack_header) refuse_index(text, cursor.glance(), options.spelling, record);
    return step(is_record);
}

}  // namespace tilebase::detail
