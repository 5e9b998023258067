#include "query/read/json_syntax.hpp"

#include <utility>

#include "core/text.hpp"
#include "query/read/json_value.hpp"

namespace tilebase::detail {
namespace {

using Kind = JsonValue::Kind;

bool is_between(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == ',' || c == '\x1A'; }

void skip_between(Cursor& cursor, JsonState& state) {
    const std::string_view rest = cursor.rest();
    std::size_t size = 0;
    for (; size < rest.size() && is_between(rest[size]); ++size) {
        state.indent =
            rest[size] == '\n' || rest[size] == '\r' ? 0 : std::min(state.indent + 1, record_limit);
    }
    cursor.advance(size);
}

/// Passes over one line of a broken record that is spread over several. Their indents tell where it ends.
void skip_spread(Cursor& cursor, JsonState& state) {
    const std::string_view line = cursor.peek_line().value_or(Line{}).text;
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    const bool inside = indent > state.spread_indent || indent == line.size() ||
                        (state.spread_after == '{' && line[indent] == '"');
    state.in_bad_line = inside || bracket_step(line[indent]) == -1;
    if (!inside) state.spread_after = 0;
}

void fail(const Cursor& cursor, Kind kind, JsonState& state, Record& record) {
    state.was_broken = true;
    if (kind == Kind::TooDeep) {
        state.given_up = true;
        return record.fail(
            formatted("the JSON is nested deeper than the limit of {}; the rest of the file is passed over",
                      json_depth_limit));
    }
    const bool too_long = kind == Kind::Cut && cursor.rest().size() > cursor.chunk->limit;
    record.fail(
        formatted("{}; reading goes on at the next line{}",
                  too_long ? over_the_limit("JSON record", cursor.chunk->limit) : "the JSON is broken",
                  too_long && cursor.rest()[0] == '{'
                      ? "; to read a list that is in it, unwrap that, as with `jq -c '.NAME[]'`"
                      : ""));
    const std::string_view first = trim(cursor.peek_line().value_or(Line{}).text);
    state.in_bad_line = true;
    state.spread_after = !first.empty() && contains("{[,", first.back()) ? first.back() : '\0';
    state.spread_indent = state.indent;
}

/// A file's only value may be a wrapper. One among others is a record whose board is spoiled.
bool unwrap(Cursor& cursor, std::size_t size, const ReadOptions& options, JsonState& state, Stated& stated) {
    const std::string_view object = cursor.rest().substr(0, size);
    const auto wrapper = read_wrapper(object, options);
    if (!wrapper) return false;
    const std::string_view after = cursor.rest().substr(size, record_limit);
    if (!std::ranges::all_of(after, is_between)) return false;
    if (after.size() < record_limit) cursor.glance().starve();
    const std::size_t at = wrapper->list.data() - object.data();
    state.wrapper_tail = size - at - wrapper->list.size();
    state.unwrapped = true;
    stated = wrapper->stated;
    state.depth = 1;
    cursor.advance(at + 1);
    return true;
}

void close_list(Cursor& cursor, JsonState& state) {
    ++cursor.at;
    state.depth = std::max(0, state.depth - 1);
    if (state.depth > 0) return;
    const std::size_t tail = std::exchange(state.wrapper_tail, 0);
    if (tail > cursor.rest().size()) cursor.starve();
    cursor.advance(std::min(tail, cursor.rest().size()));
}

bool read_value(Cursor& cursor, const ReadOptions& options, JsonState& state, Stated& stated,
                Record& record) {
    if (state.unwrapped && state.depth == 0) {
        state.unwrapped = false;
        stated = {};
        record.fail(
            "the object above was read as the only one, and unwrapped; for several, unwrap them with `jq -c "
            "'.NAME[]'`");
        return true;
    }
    const std::size_t limit = cursor.chunk->limit;
    const std::string_view text = cursor.rest().substr(0, limit + 1);
    const bool scalar = text[0] != '{' && text[0] != '[';
    auto [kind, size] = read_json_value(text, state.depth, options, record);
    if (size > limit) kind = Kind::Cut;
    const bool ran_out = kind == Kind::Cut || (scalar && size == text.size());
    if (ran_out && text.size() <= limit) cursor.starve();
    if (scalar && kind == Kind::Record && size < text.size() && !is_between(text[size]) &&
        text[size] != ']') {
        kind = Kind::Broken;
    }
    // An array that is cut short after a board, or is too long and starts with another,
    // is a list of what it has.
    if (kind == Kind::Cut && text[0] == '[' && !cursor.chunk->starved) {
        const std::string_view inside = trim(text.substr(1), " \t\r\n");
        Record first;
        const JsonValue value =
            inside.empty() ? JsonValue{} : read_json_value(inside, state.depth + 1, options, first);
        if ((value.kind == Kind::Cut && inside[0] == '[' && text.size() > limit) ||
            value.kind == Kind::List ||
            (first.board() != nullptr && shape_of(first.board()->cells, options.spelling))) {
            kind = Kind::List;
        }
    }

    const bool first = !std::exchange(state.has_values, true);
    if (kind == Kind::List) {
        ++state.depth;
        ++cursor.at;
        ++state.indent;
        return false;
    }
    if (kind != Kind::Record) {
        fail(cursor, kind, state, record);
        return true;
    }
    if (first && text[0] == '{' && unwrap(cursor, size, options, state, stated)) return false;
    cursor.advance(size);
    state.indent = record_limit;
    // The rest of such a line is more likely a board in another dialect than more records.
    state.in_bad_line = scalar && state.depth == 0 && !shape_of(record.board()->cells, options.spelling);
    return true;
}

}  // namespace

bool read_json(Cursor& cursor, const ReadOptions& options, JsonState& state, Stated& stated, Record& record) {
    const char c = cursor.rest()[0];
    if (state.in_bad_line) {
        state.in_bad_line = !cursor.skip_line();
        state.indent = 0;
    } else if (state.spread_after != 0) {
        skip_spread(cursor, state);
    } else if (is_between(c)) {
        skip_between(cursor, state);
    } else if (c == ']' && (state.depth > 0 || state.was_broken)) {
        close_list(cursor, state);
    } else {
        return read_value(cursor, options, state, stated, record);
    }
    return false;
}

}  // namespace tilebase::detail
