#include "query/read/top.hpp"

#include "core/large_notation.hpp"
#include "core/text.hpp"
#include "query/read/header.hpp"
#include "query/read/json_value.hpp"
#include "query/read/large_grid.hpp"
#include "query/read/text_syntax.hpp"
#include "query/read/titles.hpp"

namespace tilebase::detail {
namespace {

using Syntax = Dialect::Syntax;

/// Does the line open JSON, and is it valid so far? `[1, 0, 3]` is a row of a grid.
bool opens_json(std::string_view line, const ReadOptions& options) {
    line = trim(line).substr(0, record_limit / 16);
    if (!line.starts_with('[') && !line.starts_with('{')) return false;
    Record record;
    const auto [kind, size] = read_json_value(line, 0, options, record);
    if (kind == JsonValue::Kind::List) {
        // Its first record must be valid too: `[[1,x,3,4,2,5,7,8,6],` is free text.
        Record first;
        const std::string_view inside = trim(line.substr(1));
        if (inside.starts_with("{\"")) return true;
        const JsonValue value = read_json_value(inside, 1, options, first);
        // And it is not one record as Python prints it: `[[1,0,3,4,2,5,7,8,6], 'DRD']`.
        const std::string_view second = trim(inside.substr(value.size), " ,");
        return value.kind != JsonValue::Kind::Broken && !second.starts_with('\'') &&
               !second.starts_with("True") && !second.starts_with("False");
    }
    if (kind != JsonValue::Kind::Record) return kind != JsonValue::Kind::Broken;
    const LargeCells cells = read_large_cells(line, options.spelling);
    const bool flat = cells.stray.empty() && cells.rows == 0 && !cells.ragged && cells.count >= 2;
    // With a number past its last tile, it is no whole board.
    const bool row =
        flat && (cells.count <= compact_side
                     ? !shape_of(read_cells(line, options.spelling), options.spelling)
                     : cells.count <= max_side && std::ranges::max(cells.values) >= cells.count &&
                           mostly_differ(cells.values) && options.spelling.blank.empty() &&
                           !options.asks_for_columns());
    const std::string_view after = trim(line.substr(size));
    return !row && (after.empty() || after[0] == '{');
}

/// Does JSON start under comments or a code fence, and is it a list of objects or go on over the next line?
/// Then the cursor moves to it. Free text reads only the JSON that has one record a line.
bool take_comments_above_json(Cursor& cursor, const ReadOptions& options) {
    Cursor top = cursor;
    for (Cursor next = top; const auto line = next.take_line(); top = next) {
        if (line->too_long) break;
        const TextLine text(line->text, options.spelling);
        const std::string_view start = trim(line->text);
        if (start.empty() || text.kind == TextLine::Kind::Comment ||
            (start.starts_with("```") && count_digits(start) == 0)) {
            continue;
        }
        if (!opens_json(start, options)) break;
        const bool lists_objects = start[0] == '[' && trim(start.substr(1)).starts_with('{');
        if (!lists_objects && (text.bracket_balance() <= 0 || !next.take_line() ||
                               !opens_json(top.rest().substr(0, next.at - top.at), options))) {
            break;
        }
        cursor = top;
        return true;
    }
    return false;
}

/// Moves past the titles above a table that has no header.
void skip_titles(Cursor& cursor, const ReadOptions& options, Stated& stated) {
    for (Cursor next = cursor; const auto line = next.take_line(); cursor = next) {
        const TextLine text(line->text, options.spelling);
        if (line->too_long || !(text.skipped() || text.ends_with_colon() || is_title(text.text, options))) {
            return;
        }
        add_heading(text.text, options, stated);
    }
}

/// `puzzle` alone on the first line is the header of one column, and no title: a record is next.
bool is_lone_header(std::string_view line) {
    const Name said(line);
    const std::string_view name = bare(line);
    return count_words(line) == 1 && said.is_board && !said.is_role && is_letter(name.back()) &&
           to_lower(name.back()) != 's';
}

}  // namespace

Dialect name_dialect(Cursor& cursor, const ReadOptions& options) {
    const Syntax plain = options.lines ? Syntax::Lines : Syntax::Text;
    if (options.lines && !options.header) return {plain};
    Cursor below = cursor;
    const Line first = below.take_line().value_or(Line{});
    if (!options.header) {
        if (trim(first.text) == "[]" && !below.peek_line()) {  // A list of no records.
            cursor = below;
            return {plain};
        }
        const bool row_list = first.text.starts_with('[') && bracket_end(first.text, 0) != npos;
        if (row_list && !options.asks_for_columns() && at_legal_large_grid(cursor, options.spelling)) {
            return {plain};
        }
        // A record that has lost its board tells nothing, but the next one does.
        const bool lost = is_missing(first.text) || is_empty_group(first.text);
        if (opens_json(lost ? below.glance().peek_line().value_or(Line{}).text : first.text, options)) {
            return {Syntax::Json};
        }
        if (take_comments_above_json(cursor, options)) return {Syntax::Json};
    }

    if (auto dialect = take_header(cursor, options)) return *dialect;
    if (const std::string_view wanted = options.wanted_name(); !wanted.empty()) {
        if (!has_label(cursor, options, wanted) && !cursor.chunk->starved) {
            throw NoSuchColumn("no header names a column " + in_quotes(wanted));
        }
    }
    Dialect dialect = options.last_column() > 0 && options.wanted_name().empty() && !options.lines
                          ? table_without_header(cursor, options)
                          : Dialect{plain};
    if (!first.too_long && (options.header || is_lone_header(first.text))) {
        dialect.may_have_titles = false;
        if (may_come_again(first.text, options.spelling)) dialect.header = first.text;
        cursor = below;
    } else if (starts_with_index(first.text, options.spelling)) {
        dialect.index_line = cursor.line;
    } else if (dialect.syntax == Syntax::Table) {
        skip_titles(cursor, options, dialect.stated);
    }
    return dialect;
}

}  // namespace tilebase::detail
