#include "query/read/line.hpp"

#include "query/read/syntax.hpp"

namespace tilebase::detail {
namespace {

/// Where a `#` after nothing but cells starts a comment, or npos.
std::size_t comment_start(std::string_view line, const Cells& cells, const Spelling& spelling) {
    const std::size_t hash = cells.stray.empty() || spelling.blank == "#" ? npos : line.find('#');
    if (hash == npos || starts_with_error(line.substr(hash))) return npos;
    const Cells before = read_cells(line.substr(0, hash), spelling);
    // In `7,8,####` it is a spoiled cell, which must not leave a gap.
    const int with_it = before.count + 1;
    const bool is_cell =
        hash > 0 && contains(",;\t", line[hash - 1]) &&
        (with_it == spelling.expected().columns || with_it == spelling.expected().cells() || with_it == 16);
    const bool only_cells = before.stray.empty() || (count_words(line.substr(0, hash)) > 4 &&
                                                     read_wide(line.substr(0, hash), spelling).stray.empty());
    return only_cells && !is_cell ? hash : npos;
}

/// `""` and `[]` do hold something: a record that has lost its board.
bool holds_nothing(std::string_view text) {
    return count_words(text) == 0 && trim(text) != "\"\"" && !is_empty_group(text);
}

/// Do the cells of any field pass the test, in the shape that its record or the text before it states?
template <class Test>
bool any_field(const Record& record, const Spelling& spelling, const Test& test) {
    Stated own;
    own.add_fields(record.fields());
    const Stated stated = own.over(record.stated);
    return std::ranges::any_of(record.texts(), [&](std::string_view text) {
        return test(stated.shaped(stated.read(text, spelling), spelling), spelling).has_value();
    });
}

std::string_view without_comment_marks(std::string_view line) { return trim(line, " \t#/%"); }

/// `//` and `%` are also written between rows and before boards.
bool is_other_comment(std::string_view line, const Spelling& spelling) {
    if (!line.starts_with("//") && !line.starts_with('%')) return false;
    return !is_rule(line) && (!holds_board(line, spelling) || !goal_in(line, {spelling}).empty());
}

/// Has it a spreadsheet's error or rounded number in it, or a missing value after nothing but figures?
bool has_lost_value(std::string_view line) {
    bool only_figures = true;
    for (std::string_view word; !(word = take_word(line)).empty();) {
        const std::string_view from(word.data(), word.size() + line.size());
        if (starts_with_error(from) || (contains(word, '+') && whole_number(word))) return true;
        if (only_figures && word.size() > 1 && (is_lost(from) || is_empty_value(word))) return true;
        only_figures = only_figures && (is_empty_value(word) || is_small_number(word));
    }
    return false;
}

}  // namespace

TextLine::TextLine(std::string_view line, const Spelling& spelling)
    : text(line), cells(read_cells(line, spelling)) {
    if (const std::size_t hash = comment_start(line, cells, spelling); hash != npos) {
        text = line.substr(0, hash);
        cells = read_cells(text, spelling);
    }
    if (std::ssize(text) > spelling.expected().cells()) marks = marks_in(text);
    if (cells.stray.empty() && (cells.packed || std::ranges::any_of(text, is_digit))) {
        if (marks.has_long_field() || text.starts_with("[] ")) return;
        if (shape_of(cells, spelling)) {
            kind = Kind::Board;
            return;
        }
        if (cells.flat()) kind = Kind::Numbers;
    } else if (is_rule(text)) {
        kind = Kind::Rule;
    } else if (holds_nothing(text)) {
        kind = text.size() < line.size() ? Kind::Comment : Kind::Empty;
    }
    if (is_other_comment(trim(line), spelling)) kind = Kind::Comment;
}

bool TextLine::is_garbled_row(int width, const Spelling& spelling) const {
    if (kind < Kind::Numbers || ends_with_colon()) return false;
    int good = 0;
    int bad = 0;
    std::string_view last;
    for (std::string_view rest = text, word; !(word = take_word(rest)).empty();) {
        const Cells cell = read_spaced(word, spelling);
        good += cell.stray.empty() ? cell.count : 0;
        bad += cell.stray.empty() ? 0 : 1;
        if (!cell.stray.empty()) last = word;
        if (looks_like_puzzle(cell.stray)) return false;
    }
    if (good == 0 && bad == 1) {  // Packed.
        const auto is_bad = [&](char c) { return read_spaced({&c, 1}, spelling).count == 0; };
        return std::ssize(last) == width && std::ranges::count_if(last, is_bad) == 1;
    }
    if (good != width - 1) return false;
    // Beside one cell, a word is more likely a heading: `Case 2`.
    if (bad > 0) return width > 2 || last.size() == 1 || is_missing(last);
    const auto times = [&](char c) { return std::ranges::count(text, c); };
    return times(',') == width - 1 || times(';') == width - 1 || times('\t') == width - 1 ||
           times('|') == width + 1;
}

bool TextLine::is_fragment(const Spelling& spelling) const {
    const Shape shape = spelling.expected();
    if (kind == Kind::Numbers) {
        return !fill_some_shape(cells) &&
               cells.count <= std::max(shape.cells() - shape.columns, shape.columns + 1);
    }
    const bool few_digits = count_digits(text) > 0 && count_digits(text) <= shape.cells() - shape.columns;
    if (kind != Kind::Other || !few_digits) return false;
    int balance = 0;
    for (std::string_view rest = text, word; !(word = take_word(rest)).empty();) {
        const bool mostly_digits = 2 * count_digits(word) > std::ssize(word);
        balance += mostly_digits || read_spaced(word, spelling).count == 1 ? 1 : -1;
    }
    return balance > 0 || count_letters(text) == 0;
}

bool TextLine::is_drawn() const {
    return std::ranges::any_of(std::array{"|", "\u2502", "\u2503", "\u2551"},
                               [&](const char* bar) { return contains(text, bar); });
}

bool TextLine::opens_brackets() const {
    const bool ends_row = text.find_first_of("])}") != npos || trim(text).ends_with(';');
    const bool opens_row = kind == Kind::Numbers && cells.count >= 2 && bracket_balance() > 0;
    return opens_row && ends_row;
}

std::optional<Shape> TextLine::as_size() const {
    if (count_digits(text) > 6) return std::nullopt;
    std::string_view rest = text;
    const std::string_view first = take_word(rest);
    const std::string_view second = take_word(rest);
    if (first.size() > 2 && first[0] == '0') return std::nullopt;  // A packed row.
    auto shape = parse_shape(second.empty() ? first : text);
    if (!shape && take_word(rest).empty()) {
        const auto rows = parse_decimal<std::int16_t>(first);
        const auto columns = second.empty() ? rows : parse_decimal<std::int16_t>(second);
        if (rows && columns) shape = {*rows, *columns};
    }
    const auto is_side = [](int length) { return length >= 2 && length <= 999; };
    return shape && is_side(shape->rows) && is_side(shape->columns) ? shape : std::nullopt;
}

std::optional<std::uint64_t> TextLine::as_count(Shape shape) const {
    std::string_view rest = text;
    const std::string_view word = take_word(rest);
    // One digit short of a packed board, it is more likely a board that has lost its leading 0.
    const bool board = std::ssize(word) >= shape.cells() - 1 || (word.size() > 2 && word[0] == '0');
    return board || !take_word(rest).empty() ? std::nullopt : parse_decimal<std::uint64_t>(word);
}

std::size_t TextLine::label_size() const {
    if (kind != Kind::Other) return 0;
    const std::size_t wide = text.rfind("\uFF1A");
    const std::size_t start = std::max(text.find_last_of(":=") + 1, wide == npos ? 0 : wide + 3);
    for (std::size_t at = start; at < text.size() && !is_digit(text[at]); ++at) {
        if (bracket_step(text[at]) == 1) return at;
    }
    return start;
}

Cursor past_skipped(Cursor cursor, const Spelling& spelling) {
    while (cursor.peek_line() && TextLine(cursor.peek_text(), spelling).skipped()) cursor.take_line();
    return cursor;
}

bool holds_board(std::string_view line, const Spelling& spelling, Stated above) {
    Record record{.stated = above};
    split_labelled(line, {spelling}, record);
    return any_field(record, spelling, shape_of);
}

bool has_legal_board(const Record& record, const Spelling& spelling) {
    return any_field(record, spelling, legal_small_board);
}

[[gnu::noinline]] void hear(Cursor cursor, const ReadOptions& options, Stated& stated, std::string& goal) {
    const Spelling& spelling = options.spelling;
    const std::string_view line = without_comment_marks(cursor.take_text());
    const bool may_state_goal = mentions_goal(line);
    if (count_digits(line) == 0 && !may_state_goal) return;
    Record record;
    split_labelled(line, options, record);
    Stated said = stated;
    const std::size_t saying = said.add_fields(record.fields());
    // Among other fields, one side alone may be of something else: `solver: beam, width: 2`.
    const bool one_side_among_others = saying < record.texts().size() && said.shape().cells() == 0;
    if (saying == 0 || one_side_among_others) (said = stated).add_label(line);
    stated = said;
    if (!may_state_goal) return;

    // A goal's grid goes on in the comments under its label.
    std::string text(line);
    for (int rows = 0; rows <= 2 * max_side && text.size() < 65536 && Name(line).role == Role::Goal; ++rows) {
        const std::string_view next = trim(cursor.take_text());
        const std::string_view row = without_comment_marks(next);
        const bool lacks_value = text.ends_with(':') || Name(text).is_role;
        const bool has_cells =
            read_wide(row, spelling).stray.empty() || (lacks_value && is_nearly_board(row, spelling));
        const std::string so_far = goal_in(text, options);
        const bool is_closed = TextLine(text, spelling).bracket_balance() <= 0;
        const bool is_whole =
            parse_goal_name(so_far) || (is_closed && shape_of(read_board(so_far, spelling), spelling));
        if (row.size() == next.size() || is_whole || !(has_cells || is_rule(row))) break;
        if (!is_rule(row)) text.append(" ").append(row);
    }
    if (std::string found = goal_in(text, options); !found.empty()) goal = std::move(found);
}

std::string goal_in(std::string_view line, const ReadOptions& options) {
    if (!mentions_goal(line)) return "";
    const Spelling& spelling = options.spelling;
    const auto is_board = [&](std::string_view text) {
        return is_nearly_board(text, spelling) || fill_some_shape(read_board(text, spelling));
    };
    line = without_comment_marks(line);
    if (lowercase(line.substr(0, 4)) == "the ") line.remove_prefix(4);

    // All that follows a label of a word or two: `goal,first`, `**Goal state:** 0 1 2 3 4 5 6 7 8.`
    std::string_view value;
    std::string_view rest = trim(line, " *");
    for (int words = 0; words < 2; ++words) {
        rest.remove_prefix(std::min(rest.find_first_of(" \t,;:=", 1), rest.size()));
        const std::string_view label = trim({line.data(), rest.data()}, "*");
        const Name said(label);
        const bool names_goal = said.is_role && said.role == Role::Goal && is_letter(label.back());
        if (names_goal) value = {rest.data(), text_end(line)};
    }
    value = trim(value.substr(value.starts_with(" is ") ? 3 : 0), " \t\"'`,;:=");
    const std::string_view plain = trim(value, " *.`");  // Those may be blanks, too.
    if (legal_board(read_board(plain, spelling), spelling) || parse_goal_name(plain)) value = plain;
    const auto has = [&](std::string_view word) { return contains(lowercase(value), word); };
    const bool names_layout =
        std::ranges::any_of(std::array{"first", "last", "snail", "spiral", "default"}, has);
    const bool describes_layout =
        (names_layout && count_words(value) <= 2) || same_word(value.substr(0, 5), "blank");
    if (describes_layout || shape_of(read_board(value, spelling), spelling)) return std::string(value);

    Record record;
    split_labelled(line, options, record);
    std::string_view goal = is_board(value) ? value : "";
    Texts boards;
    for (std::size_t i = 0; const std::string_view name : split_names(record.names())) {
        const std::string_view text = trim(record.texts()[i++], " \t\"',;");
        if (Name(name).heading() == Role::Goal && (is_board(text) || parse_goal_name(text))) goal = text;
        if (is_board(text)) boards.push_back(text);
    }
    // With another board, the line is a record.
    return std::string(std::ranges::count(boards, goal) == std::ssize(boards) ? goal : "");
}

bool is_title(std::string_view line, const ReadOptions& options) {
    if (!is_prose(line) || is_lost(line) || has_lost_value(line)) return false;
    Record record;
    split_labelled(line, options, record);
    if (!record.fields().has_names() && starts_with_row_number(record.texts())) return false;
    if (has_legal_board(record, options.spelling)) return false;
    for (std::size_t i = 0; const std::string_view name : split_names(record.names())) {
        const std::string_view text = record.texts()[i++];
        const Name said(name);
        const bool for_board = trim(name).empty() || said.is_board || said.role != Role::None;
        const bool missing =
            trim(text).size() > 1 && is_lost(text) && (name != " " || starts_with_error(text));
        const bool mostly_digits = count_digits(text) >= 6 + 2 * count_letters(text) && name != " ";
        const bool gives_reason = is_lost(name) && count_words(text) > 1;  // `Error: no memory`
        if (for_board ? missing || mostly_digits : gives_reason) return false;
    }
    return true;
}

}  // namespace tilebase::detail
