#include "query/input/syntax/text/text_syntax.hpp"

#include <utility>

#include "platform/text.hpp"
#include "query/input/syntax/json/json_value.hpp"
#include "query/input/syntax/table/table_syntax.hpp"
#include "query/input/syntax/text/sizes.hpp"

namespace tilebase::detail {
namespace {

bool is_labelled(const Record& record) { return record.names.size() > record.texts.size(); }

bool has_legal_board(const Record& record, const Spelling& spelling) {
    return std::ranges::any_of(record.texts, [&](std::string_view text) {
        return legal_board(read_cells(text, spelling), spelling).has_value();
    });
}

bool is_one_board(const TextLine& line, const ReadOptions& options) {
    return line.kind == TextLine::Kind::Board && !(options.pairs && may_be_two_boards(line.cells));
}

/// `,7` is a record that has lost its board, and no count.
bool follows_empty_field(std::string_view line) {
    return marks_in(trim(line).substr(0, trim(line).find_first_of("0123456789"))).has(Marks::Columns);
}

/// Does it have a spreadsheet's error or rounded number in it, or only missing values and small numbers?
bool has_lost_value(std::string_view line) {
    bool missing = false;
    bool other = false;
    for (std::string_view rest = line; !trim(rest).empty();) {
        while (const std::size_t gap = separator_size(rest)) rest.remove_prefix(gap);
        const bool error = starts_with_error(rest);
        const std::string_view word = take_word(rest);
        if (error || (contains(word, '+') && whole_number(word))) return true;
        missing = missing || (word.size() > 1 && is_empty_value(word));
        other = other || !(is_empty_value(word) || is_small_number(word));
    }
    return missing && !other;
}

/// The fields of a line that is not one board: as JSON, or else by its labels.
void split_line(const TextLine& line, bool may_be_json, const ReadOptions& options, Record& record) {
    if (may_be_json && read_json_line(trim(line.text), options, record)) return;
    if (may_be_json && trim(line.text).starts_with('{') && line.bracket_balance() > 0) {
        record.fault = "the JSON is broken, or has text above it and takes several lines";
    } else {
        split_labelled(line.text, options, record);
    }
}

class TextSyntax {
public:
    TextSyntax(const Cursor& start, Cursor& cursor, const Dialect& dialect, const ReadOptions& options,
               TextState& state, Record& record)
        : start_(start),
          cursor_(cursor),
          dialect_(dialect),
          options_(options),
          spelling_(options.spelling),
          state_(state),
          record_(record) {}

    bool read(const TextLine& line) {
        if (is_one_board(line, options_)) {
            record_.set_board(line.text, line.cells);
            record_.source = line.text;
            return true;
        }
        return read_other(line);
    }

    /// What this record leaves for the next.
    void finish() {
        const std::size_t labels = is_labelled(record_) ? std::hash<std::string>()(record_.names) : 0;
        const bool quiet =
            state_.heading == Role::None && !state_.gap && state_.has_records && state_.grid.rows == 0;
        if (quiet && !size_ && !state_.start_size && labels == state_.labels) return;
        if (record_.heading == Role::None) record_.heading = state_.heading;
        record_.after_gap = std::exchange(state_.gap, false);
        state_.heading = Role::None;
        state_.has_records = true;
        state_.start_size = size_;
        state_.labels = labels;
        if (record_.fault.empty()) state_.grid = {};
    }

private:
    /// Apart, so that a line that is a board costs no more than it needs.
    [[gnu::noinline]] bool read_other(const TextLine& line) {
        if (line.kind == TextLine::Kind::Board ||
            (line.kind == TextLine::Kind::Other && line.has_long_number())) {
            return read_fields(line);
        }
        if (const auto size = line.skipped() ? std::nullopt : read_size_line(line, cursor_, spelling_)) {
            return read_sized(*size);
        }

        const bool passed = passes_over(line, spelling_, state_.grid);
        state_.gap = state_.gap || (passed && state_.grid.lost_boards());
        if (passed || line.skipped() || dialect_.is_header(line.text)) return false;
        if (const auto count =
                state_.has_records || state_.count ? std::nullopt : line.as_count(spelling_.expected());
            count && !follows_empty_field(line.text) && !fits_as_row(line, cursor_, spelling_)) {
            state_.count = count;
            state_.count_line = record_.line;
            return false;
        }
        return read_unsized_grid(line) || read_fields(line);
    }

    bool read_sized(const SizeLine& size) {
        cursor_ = size.first_row;
        state_.grid = {};
        record_.heading = size.heading;
        if (!size.shape.supported()) {
            skip_rows(cursor_, size.shape, spelling_);
            record_.fault = shape_limit(size.shape);
            return true;
        }
        if (options_.pairs) size_ = size.shape;
        Cursor next = cursor_;
        const TextLine line(next.take_line().value_or(Line{}).text, spelling_);
        const std::size_t label = take_label(line);
        TextLine row(line.text.substr(label), spelling_);
        if (row.cells.count == size.shape.cells()) {
            row.cells.rows = size.shape.rows;
            record_.set_board(row.text, row.cells);
            cursor_ = next;
        } else {
            read_grid(cursor_, size.shape, true, label, spelling_, state_.grid, record_);
        }
        return true;
    }

    std::size_t take_label(const TextLine& line) {
        const std::size_t size = line.label_size();
        if (const Role role = Name(line.text.substr(0, size)).role; role != Role::None) {
            record_.heading = role;
        }
        return size;
    }

    bool read_unsized_grid(const TextLine& line) {
        const std::size_t label = line.label_size();
        const TextLine row = label == 0 ? line : TextLine(line.text.substr(label), spelling_);
        const bool as_start = state_.start_size && row.is_row(state_.start_size->columns);
        const auto shape = as_start ? state_.start_size : starts_grid(row, cursor_.glance(), spelling_);
        if (!shape || (label != 0 && (row.cells.packed || !row_follows(shape->columns)))) return false;
        if (row.kind == TextLine::Kind::Other && may_be_title(line) && legal_grid_follows(*shape)) {
            return false;
        }
        take_label(line);
        cursor_ = start_;
        read_grid(cursor_, *shape, as_start, label, spelling_, state_.grid, record_);
        return true;
    }

    [[nodiscard]] bool row_follows(int width) const {
        const TextLine below(cursor_.peek_line().value_or(Line{}).text, spelling_);
        return below.is_row(width) || below.is_garbled_row(width, spelling_);
    }

    /// `Part 2 b` could be a row with a spoiled cell, but not above a whole board.
    [[nodiscard]] bool legal_grid_follows(Shape shape) const {
        Cursor below = cursor_;
        Grid grid;
        Record record;
        read_grid(below, shape, true, 0, spelling_, grid, record);
        return record.cells && legal_board(*record.cells, spelling_);
    }

    [[nodiscard]] bool may_be_title(const TextLine& line) const {
        return !state_.has_records && dialect_.may_have_titles && is_title(line.text, options_);
    }

    /// Does the line have the labels of the record under it or, at the end, of the one above? Or is it one
    /// half of a pair, right above the other? Then its value is spoiled or empty,
    /// however much it looks like a title.
    [[nodiscard]] bool has_labels_of_records() const {
        if (!is_labelled(record_) || record_.source.find_first_of(":=") == npos) return false;
        Cursor below = cursor_;
        while (const auto line = below.take_line()) {
            const TextLine text(line->text, spelling_);
            if (text.skipped()) continue;
            Record next;
            if (text.kind == TextLine::Kind::Other) split_labelled(text.text, options_, next);
            const Name half(record_.names);
            const Name other(next.names);
            return (next.names == record_.names && has_legal_board(next, spelling_)) ||
                   (options_.pairs && half.is_role && count_words(record_.texts[0]) <= 1 && other.is_role &&
                    half.role != other.role);
        }
        return state_.labels == std::hash<std::string>()(record_.names);
    }

    [[nodiscard]] bool is_heading(const TextLine& line) const {
        if (line.ends_with_colon()) {
            return (count_letters(line.text) > 0 || !looks_like_puzzle(line.text)) &&
                   !has_legal_board(record_, spelling_);
        }
        if (line.has_long_number()) return false;
        return may_be_title(line) || (Name(line.text).is_role && is_title(line.text, options_));
    }

    bool read_fields(const TextLine& line) {
        const bool json = trim(line.text).starts_with("{\"");
        split_line(line, json, options_, record_);
        if (!json && is_heading(line) && !has_labels_of_records()) {
            state_.grid = {};
            if (const Role role = Name(line.text).role; role != Role::None) state_.heading = role;
            return false;
        }
        state_.grid = {};
        if (!line.has_long_number() && line.is_fragment(spelling_) && !holds_board(line.text, spelling_)) {
            fail_at_fragment(line, cursor_, spelling_, state_.grid, record_);
        }
        return true;
    }

    const Cursor& start_;
    Cursor& cursor_;
    const Dialect& dialect_;
    const ReadOptions& options_;
    const Spelling& spelling_;
    TextState& state_;
    Record& record_;
    std::optional<Shape> size_;
};

}  // namespace

bool read_text(const Cursor& start, Cursor& cursor, std::string_view line, const Dialect& dialect,
               const ReadOptions& options, TextState& state, Record& record) {
    TextSyntax syntax(start, cursor, dialect, options, state, record);
    if (!split_plain_row(line, record) && !syntax.read(TextLine(line, options.spelling))) return false;
    syntax.finish();
    return true;
}

void read_alone(std::string_view line, const ReadOptions& options, Record& record) {
    const std::string_view text = trim(line);
    const bool json = text.starts_with('{') || text.starts_with('[') || text.starts_with('"');
    if (json && read_json_line(text, options, record)) return;
    if (const std::size_t needed = options.last_column()) {
        Texts columns;
        split_row(line, delimiter_of(line, needed), 0, columns);
        for (const std::string_view column : columns) record.add("", column);
        return;
    }
    const TextLine read(line, options.spelling);
    if (is_one_board(read, options) && !options.asks_for_columns()) {
        return record.set_board(read.text, read.cells);
    }
    if (read.skipped()) {
        record.fault = "there is no board";
    } else {
        split_line(read, text.starts_with('{'), options, record);
    }
}

bool is_title(std::string_view line, const ReadOptions& options) {
    if (!is_prose(line) || is_missing(line) || has_lost_value(line)) return false;
    Record record;
    split_labelled(line, options, record);
    const Texts names = split_names(record.names);
    if (!is_labelled(record) && starts_with_row_number(record.texts)) return false;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string_view text = record.texts[i];
        const Name said(names[i]);
        const bool for_board = trim(names[i]).empty() || said.is_board || said.role != Role::None;
        const bool missing =
            trim(text).size() > 1 && is_missing(text) && (names[i] != " " || starts_with_error(text));
        const Cells cells = read_cells(text, options.spelling);
        const bool nearly = said.is_board && cells.flat() && !cells.packed &&
                            cells.count >= options.spelling.expected().cells() - 1;
        if ((for_board && missing) || nearly || legal_board(cells, options.spelling)) return false;
    }
    return true;
}

}  // namespace tilebase::detail
