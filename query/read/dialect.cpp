// Which syntax a file has, and whether the lines above its first puzzle hold a table's header.
#include <tuple>

#include "query/read/syntax.hpp"

namespace tilebase::detail {
namespace {

using Syntax = Dialect::Syntax;

/// How pandas heads unnamed columns after its index.
bool is_frame_header(std::string_view line, const Spelling& spelling) {
    if (line.starts_with("\"\"")) line.remove_prefix(2);
    return line.size() > 2 && contains(",;\t", line[0]) && contains(line.substr(2, 3), line[0]) &&
           has_index(line, spelling);
}

/// A header that comes again is skipped, unless it could be a board or a row of one.
bool may_come_again(std::string_view header, const Spelling& spelling) {
    const TextLine line(header, spelling);
    const bool row = line.kind == TextLine::Kind::Numbers && line.cells.count <= compact_side;
    return is_frame_header(header, spelling) ||
           (line.kind != TextLine::Kind::Board && !row && !holds_board(header, spelling));
}

/// As `'board'` is, but not `say "hi"`.
bool is_wrapped(std::string_view name) {
    return bare(name).size() + 2 <= name.size() && name.front() == name.back();
}

bool is_grid_row(const TextLine& line, const Spelling& spelling) {
    return line.is_row(spelling.expected().columns) || line.is_row_of_4x4(spelling);
}

bool holds_puzzle(const TextLine& line, const Spelling& spelling) {
    if (line.skipped() || is_frame_header(line.text, spelling)) return false;
    const bool many_cells = line.kind == TextLine::Kind::Numbers && line.cells.count > 4;
    const bool only_cells = line.kind == TextLine::Kind::Board || many_cells || is_grid_row(line, spelling);
    return only_cells || looks_like_puzzle(line.text) || holds_board(line.text, spelling);
}

/// The first line from here on that is no title, heading or comment.
Cursor past_titles(Cursor cursor, const ReadOptions& options) {
    for (Cursor next = cursor; const auto line = next.take_line(); cursor = next) {
        const TextLine text(line->text, options.spelling);
        const bool is_no_record = text.skipped() || text.ends_with_colon() || is_title(text.text, options);
        if (line->too_long || !is_no_record) break;
    }
    return cursor;
}

/// Moves the cursor to `end`, and takes in what the lines on the way state.
void hear_lines(Cursor& cursor, std::size_t end, const ReadOptions& options, Dialect& dialect) {
    for (; cursor.at < end; cursor.take_line()) hear(cursor, options, dialect.stated, dialect.goal);
}

/// The lines above the first puzzle, and the search for a header among them.
class Top {
public:
    Top(Cursor cursor, const ReadOptions& options)
        : options_(options), spelling_(options.spelling), first_(cursor) {
        if (options.header) {
            // pandas' header is the one that is meant, also under titles.
            if (!options.lines) cursor = past_titles(cursor, options);
            if (has_index(cursor.peek_text(), spelling_)) first_ = cursor;
            candidates_.push_back(first_);
            first_.take_line();
            return;
        }
        for (int seen = 0; seen < first_records; ++seen, first_ = cursor) {
            const auto line = cursor.take_line();
            if (!line || line->too_long) break;
            const TextLine text(line->text, spelling_);
            if (!options.pairs && !goal_in(text.text, options).empty()) continue;
            if (holds_puzzle(text, spelling_)) break;
            const std::string_view wanted = options.wanted_name();
            const bool comment = text.kind == TextLine::Kind::Comment;
            const bool may_be_header = comment ? !wanted.empty() && contains(line->text, wanted)
                                               : !text.skipped() && !text.ends_with_colon();
            if (may_be_header) candidates_.push_back(first_);
        }
    }

    /// The best header: one with the name that is asked for, then with a board's, then one that reads like no
    /// title, then the first. Moves the cursor past it.
    std::optional<Dialect> take_header(Cursor& cursor) {
        if (candidates_.empty()) return std::nullopt;
        std::optional<Header> best;
        // Above a large grid, a title may happen to have as many words as that has columns.
        const bool expects_header = options_.asks_for_columns() || options_.header;
        if (!expects_header && at_legal_grid(first_.glance(), spelling_)) return std::nullopt;
        const bool mixed = options_.last_column() > 1 && without_header().delimiter == any_separator;
        for (const char delimiter : mixed ? std::string_view(&any_separator, 1) : table_delimiters) {
            std::vector<Row> first_row;
            std::vector<Row> rows;
            for (const Cursor start : candidates_) {
                auto header = header_at(start, delimiter);
                if (!header) continue;
                // A board is due its answer, so one row settles that a sentence above it is a title.
                const bool may_be_title = header->sentence && !(header->names_board && header->names_more);
                if (first_row.empty()) first_row = rows_from(header->end, delimiter, 1);
                if (may_be_title && !fits(*header, first_row)) continue;
                const bool is_due = options_.column || options_.lines;
                if (rows.empty()) rows = rows_from(header->end, delimiter, is_due ? 1 : first_records);
                if (fits(*header, rows) && (!best || header->merit() > best->merit())) {
                    widen(header->dialect, rows);
                    best = std::move(header);
                }
            }
        }
        if (!best) return std::nullopt;
        hear_lines(cursor, best->at, options_, best->dialect);
        cursor = best->end;
        return best->dialect;
    }

    /// For columns that are asked for by number: a table, which the first row that holds a puzzle shows.
    [[nodiscard]] Dialect without_header() const {
        Texts fields;
        Cursor ahead = first_.peek_line() || candidates_.empty() ? first_ : candidates_.back();
        const std::string_view row = take_row(ahead, ',', 0, fields).value_or(Line{}).text;
        const char delimiter = delimiter_of(row, options_);
        split_row(row, delimiter, 0, fields);
        const std::size_t count = std::max(fields.size(), options_.last_column());
        Dialect dialect{.syntax = Syntax::Table, .delimiter = delimiter, .columns = count};
        dialect.names.assign(count, '\0');
        return dialect;
    }

    /// Has any of the first records a label of this name?
    [[nodiscard]] bool has_label(std::string_view name) const {
        Cursor ahead = first_.glance();
        for (int seen = 0; seen < first_records && ahead.peek_line(); ++seen) {
            Record record;
            read_alone(ahead.take_text(), options_, record);
            const std::string labels = record.has_fields() ? lowercase(record.names()) : "";
            if (std::ranges::count(split_names(labels), lowercase(name)) != 0) return true;
        }
        return false;
    }

private:
    struct Header {
        Dialect dialect;
        Cursor end;
        std::size_t at = 0;
        std::size_t filled = 0;
        bool wanted = false;
        bool names_board = false;
        bool names_more = false;  // A goal or a shape, which free text would lose.
        bool sentence = false;    // `Results, autumn`
        bool like_title = false;

        [[nodiscard]] std::tuple<bool, bool, bool, bool, std::size_t> merit() const {
            return {wanted, dialect.delimiter != ' ', names_board, !like_title, like_title ? at : ~at};
        }
    };

    struct Row {
        std::size_t at;
        std::size_t size;
        std::size_t filled;
        bool is_text;  // Free text reads it: a grid's row or, where spaces part the fields, one board.
    };

    /// Nothing unless the line names two fields, or the one that is asked for.
    [[nodiscard]] std::optional<Header> header_at(Cursor start, char delimiter) const {
        Texts fields;
        Header header{.dialect = {.syntax = Syntax::Table, .delimiter = delimiter, .has_header = true},
                      .end = start,
                      .at = start.at};
        const std::string_view line =
            take_row(header.end, delimiter, record_limit, fields).value_or(Line{}).text;
        const std::string wanted = lowercase(options_.wanted_name());
        if (fields.size() < 2 && (wanted.empty() || line.find_first_of("\t;|,") != npos)) return std::nullopt;
        std::string spare;
        unquote(fields, spare);
        int names = 0;
        int empty = 0;
        bool is_record = starts_with_row_number(fields);
        Texts below;
        const std::string_view first_row = first_.peek_text();
        split_row(first_row, delimiter, 0, below);
        below.resize(fields.size());
        for (std::size_t i = 0; const std::string_view field : fields) {
            const std::string_view name = is_wrapped(trim(field)) ? bare(field) : trim(field);
            if (!options_.header && legal_board(read_cells(name, spelling_), spelling_)) return std::nullopt;
            const Name said(name);
            header.dialect.names.append(name.substr(0, name.find('\0'))) += '\0';
            names += count_letters(name) > 0 && !whole_number(name) ? 1 : 0;
            empty += name.empty() ? 1 : 0;
            // A column may be called `error`, but not one of boards.
            const bool is_failure = is_nearly_board(below[i++], spelling_) && is_lost(name);
            is_record = is_record || (name.size() > 1 && (is_missing(name) || is_failure));
            header.wanted = header.wanted || (!wanted.empty() && lowercase(name) == wanted);
            header.names_board = header.names_board || said.is_board;
            header.names_more =
                header.names_more || (said.role == Role::Goal && said.is_role) || said.side != Side::None;
        }
        const bool declared = (options_.header || is_frame_header(line, spelling_)) && fields.size() >= 2;
        const bool names_fields = names >= 2 && (header.names_board || !is_record);
        if (!header.wanted && !declared && !names_fields) return std::nullopt;

        header.dialect.columns = fields.size();
        if (may_come_again(line, spelling_)) header.dialect.header = line;
        header.filled = filled_size(fields);
        const std::string spaced{delimiter, ' '};
        header.sentence =
            !options_.header && (delimiter == ' ' || delimiter == wide_comma || contains(line, spaced));
        const bool stands_apart = trim(header.end.glance().peek_line().value_or(Line{"x"}).text).empty();
        header.like_title = empty >= 2 || stands_apart || (header.sentence && !contains(first_row, spaced));
        return header;
    }

    [[nodiscard]] std::vector<Row> rows_from(Cursor cursor, char delimiter, int most) const {
        std::vector<Row> rows;
        Texts fields;
        for (int under_top = 0; under_top < most;) {
            const std::size_t at = cursor.at;
            cursor.patient = at <= first_.at;
            const auto row = take_row(cursor, delimiter, 0, fields);
            if (!row || row->too_long) break;
            under_top += at >= first_.at ? 1 : 0;
            const TextLine text(row->text, spelling_);
            const bool comment_may_be_row =
                text.kind == TextLine::Kind::Comment && fields.size() >= 2 && delimiter != ' ';
            if (text.skipped() && !comment_may_be_row) continue;
            const auto is_board = [&](std::string_view field) {
                return shape_of(read_cells(field, spelling_), spelling_).has_value();
            };
            const bool only_guessed = delimiter == ' ' && !options_.asks_for_columns() && !options_.header;
            const bool spaces = only_guessed && (text.kind == TextLine::Kind::Board ||
                                                 marks_in(text.text).has(Marks::Columns | Marks::Colon) ||
                                                 is_title(text.text, options_) ||
                                                 std::ranges::count_if(fields, is_board) == 1);
            const bool labelled = delimiter == wide_comma && contains(text.text, "\uFF1A");
            const bool is_text = spaces || labelled || is_grid_row(text, spelling_);
            rows.push_back({at, fields.size(), filled_size(fields), is_text});
        }
        return rows;
    }

    /// A column that is asked for by number need only be in the rows.
    void widen(Dialect& dialect, const std::vector<Row>& rows) const {
        const std::size_t last = options_.last_column();
        const auto has_it = [&](const Row& row) { return row.size >= last; };
        if (last <= dialect.columns || std::ranges::none_of(rows, has_it)) return;
        dialect.names.append(last - dialect.columns, '\0');
        dialect.columns = last;
    }

    /// Do at least half the rows under it have its number of fields? Under a header that is no sentence,
    /// fewer will do; under one that names a board, more too.
    [[nodiscard]] static bool fits(const Header& header, const std::vector<Row>& rows) {
        const bool spaces = header.dialect.delimiter == ' ';
        if (header.wanted && !spaces) return true;
        const bool strict = header.sentence || spaces;
        const bool needs_names = spaces && header.names_board && header.names_more;
        int balance = 0;
        int fitting = 0;
        for (const Row& row : rows) {
            if (row.at < header.end.at) continue;
            const bool enough = row.size >= header.filled || (!strict && row.size >= 2);
            const bool few_enough = row.filled <= header.dialect.columns || (!strict && header.names_board);
            const bool fit = enough && few_enough && (!row.is_text || needs_names);
            balance += fit ? 1 : -1;
            fitting += fit ? 1 : 0;
        }
        return fitting > 0 && balance >= (strict && !header.names_board ? 1 : 0);
    }

    const ReadOptions& options_;
    const Spelling& spelling_;
    Cursor first_;  // The first line that holds a puzzle.
    std::vector<Cursor> candidates_;
};

/// `[1, 0, 3]` is a row of a grid. So is a longer list with a number past its last tile, which no whole board
/// has.
bool is_row_in_brackets(std::string_view line, const ReadOptions& options) {
    const Cells cells = read_wide(line, options.spelling);
    if (!cells.flat() || cells.count < 2) return false;
    if (cells.count <= compact_side) return !shape_of(read_cells(line, options.spelling), options.spelling);
    if (!options.spelling.blank.empty() || options.asks_for_columns()) return false;
    const WideTiles values = cells.all();
    return cells.count <= max_side && std::ranges::max(values) >= cells.count && mostly_differ(values);
}

/// Does the line open JSON, and is it valid so far?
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
        const bool is_python =
            second.starts_with('\'') || second.starts_with("True") || second.starts_with("False");
        return value.kind != JsonValue::Kind::Broken && !is_python;
    }
    if (kind != JsonValue::Kind::Record) return kind != JsonValue::Kind::Broken;
    const std::string_view after = trim(line.substr(size));
    return (after.empty() || after[0] == '{') && !is_row_in_brackets(line, options);
}

/// Does JSON start under comments or a code fence, and is it a list of objects or go on over the next line?
/// Then the cursor moves to it. Free text reads only the JSON that has one record a line.
bool take_comments_above_json(Cursor& cursor, const ReadOptions& options, Dialect& dialect) {
    Cursor top = cursor;
    for (Cursor next = top; const auto line = next.take_line(); top = next) {
        if (line->too_long) break;
        const TextLine text(line->text, options.spelling);
        const std::string_view start = trim(line->text);
        const bool is_fence = start.starts_with("```") && count_digits(start) == 0;
        if (start.empty() || is_fence || text.kind == TextLine::Kind::Comment) continue;
        if (!opens_json(start, options)) break;
        const bool lists_objects = start[0] == '[' && trim(start.substr(1)).starts_with('{');
        const bool goes_on = !lists_objects && text.bracket_balance() > 0 && next.take_line() &&
                             opens_json(top.rest().substr(0, next.at - top.at), options);
        if (!lists_objects && !goes_on) break;
        hear_lines(cursor, top.at, options, dialect);
        return true;
    }
    return false;
}

/// `puzzle` alone on the first line is the header of one column, and no title: a record is next.
bool is_lone_header(std::string_view line) {
    const Name said(line);
    const std::string_view name = bare(line);
    const bool names_board = count_words(line) == 1 && said.is_board && !said.is_role;
    return names_board && is_letter(name.back()) && to_lower(name.back()) != 's';
}

}  // namespace

bool has_index(std::string_view line, const Spelling& spelling) {
    std::string_view rest = line;
    for (int i = 0; i < spelling.expected().cells(); ++i) {
        if (take_word(rest) != std::to_string(i)) return false;
    }
    return trim(line.substr(0, line.size() - rest.size())).find_first_not_of("0123456789 ") != npos;
}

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
        const bool may_be_row = row_list && !options.asks_for_columns();
        if (may_be_row && at_legal_grid(cursor.glance(), options.spelling)) return {plain};
        // A record that has lost its board tells nothing, but the next one does.
        const std::string_view telling = is_lost(first.text) ? below.glance().peek_text() : first.text;
        if (opens_json(telling, options)) return {Syntax::Json};
        if (Dialect json{Syntax::Json}; take_comments_above_json(cursor, options, json)) return json;
    }

    Top top(cursor, options);
    if (auto dialect = top.take_header(cursor)) return *dialect;
    const std::string_view wanted = options.wanted_name();
    if (!wanted.empty() && !top.has_label(wanted) && !cursor.chunk->starved) {
        throw NoSuchColumn("no header names a column " + in_quotes(wanted));
    }
    const bool asks_by_number = options.last_column() > 0 && wanted.empty();
    Dialect dialect = asks_by_number && !options.lines ? top.without_header() : Dialect{plain};
    if (!first.too_long && (options.header || is_lone_header(first.text))) {
        dialect.may_have_titles = false;
        if (may_come_again(first.text, options.spelling)) dialect.header = first.text;
        hear_lines(cursor, below.at, options, dialect);
    } else if (dialect.syntax == Syntax::Table) {
        hear_lines(cursor, past_titles(cursor, options).at, options, dialect);
    }
    return dialect;
}

}  // namespace tilebase::detail
