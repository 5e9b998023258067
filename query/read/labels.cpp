// A line of free text is cut at its labels, then at the separators of columns, then at spaces.
//
//     Board: 1 0 3 4 2 5 7 8 6 Cost: 3        Board = 1 0 3 4 2 5 7 8 6, Cost = 3
//     17,867254301,hard                       three fields without names
//     Start 283104765 Goal 123804765          Start = 283104765, Goal = 123804765
#include <bit>
#include <span>
#include <utility>

#include "query/grade/answer.hpp"
#include "query/read/line.hpp"

namespace tilebase::detail {
namespace {

constexpr auto byte_marks = [] {
    std::array<std::uint8_t, 256> marks{};
    marks[':'] = marks['='] = Marks::Colon;
    marks['\t'] = Marks::Tab;
    marks['|'] = Marks::Bar;
    marks[';'] = Marks::Semicolon;
    marks[','] = Marks::Comma;
    marks[' '] = Marks::Space;
    marks['+'] = Marks::Plus;
    // The first bytes of wide spaces. Whether one is there is seen when the words are cut.
    marks[0xA0] = marks[0xC2] = marks[0xE2] = marks[0xE3] = marks[0xEF] = Marks::Space;
    marks['"'] = marks['\''] = marks['('] = marks['['] = marks['{'] = Marks::Group;
    return marks;
}();

unsigned mark_of(char c) { return byte_marks[static_cast<unsigned char>(c)]; }

/// Just past the quotes or brackets that open at `at`; a bracket that never closes runs to the end.
/// `at` itself if none open there.
std::size_t group_end(std::string_view text, std::size_t at) {
    if (bracket_step(text[at]) == 1) return std::min(bracket_end(text, at), text.size());
    const bool is_apostrophe = text[at] == '\'' && at > 0 && is_letter(text[at - 1]);
    if (mark_of(text[at]) != Marks::Group || is_apostrophe) return at;
    const std::size_t close = text.find(text[at], at + 1);
    return close == npos ? at : close + 1;
}

/// The first of these marks outside groups, or the size of `text`.
std::size_t find_mark(std::string_view text, unsigned marks) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const unsigned mark = mark_of(text[at]);
        if ((mark & marks) != 0) return at;
        if (mark == Marks::Group) at = std::max(at + 1, group_end(text, at)) - 1;
    }
    return text.size();
}

std::size_t space_size(std::string_view text) {
    return mark_of(text[0]) == Marks::Space ? separator_size(text) : 0;
}

/// Takes the next word or group off `text`, or one of `stops`. Empty at the end.
std::string_view take_token(std::string_view& text, unsigned stops) {
    while (!text.empty() && space_size(text) != 0) text.remove_prefix(space_size(text));
    std::size_t size = text.empty() ? 0 : (mark_of(text[0]) & stops) != 0 ? 1 : group_end(text, 0);
    if (size == 0) {
        const auto ends_word = [&] {
            return space_size(text.substr(size)) != 0 || (mark_of(text[size]) & stops) != 0 ||
                   group_end(text, size) != size;
        };
        while (size < text.size() && !ends_word()) ++size;
    }
    return std::exchange(text, text.substr(size)).substr(0, size);
}

std::string_view between(const char* begin, const char* end) { return trim({begin, end}); }

class Splitter {
public:
    Splitter(const ReadOptions& options, Record& record)
        : options_(options), spelling_(options.spelling), record_(record), fields_(record.fields()) {}

    /// `name` is for the first field. `depth` bounds the time that nested groups take.
    void split(std::string_view name, std::string_view text, int depth) {
        // Not tabs, which may stand beside an empty field.
        while (text.starts_with(' ')) text.remove_prefix(1);
        while (text.ends_with(' ')) text.remove_suffix(1);
        if (!name.empty()) text = trim(text);
        const Marks marks = marks_in(text);
        if (marks.found == 0 || depth++ > 12) return add(name, text);
        if (marks.has(Marks::Colon) && !text.starts_with("=\"")) return split_at_labels(name, text, depth);
        const bool only_commas = (marks.found & Marks::Columns) == Marks::Comma;
        const bool has_long_field =
            marks.has_long_field() && !(only_commas && has_board_with_commas(text, marks));
        if (has_long_field) return split_at_columns(name, text, marks, depth);

        const bool may_hold_board = marks.digits >= 3 || marks.has(Marks::Group) || has_lettered_board(text);
        const bool may_be_row = name.empty() && marks.has(Marks::Columns);
        if (!may_hold_board && !may_be_row) return add(name, text);
        if (text.starts_with("[] ")) return split_at_spaces(name, text, depth);  // A start that is lost.
        if (is_board(text) || (!name.empty() && is_board_of_some_shape(text))) return add(name, text);
        if (const std::size_t size = depth > 1 && !name.empty() ? leading_board_size(text) : 0) {
            add(name, text.substr(0, size));
            return split("", text.substr(size), depth);
        }
        const bool spaces_part = !marks.has(Marks::Columns) || has_board_with_commas(text, marks);
        if (spaces_part) return split_at_spaces(name, text, depth);
        // `1,0,?,4,2,5,7,8,6` is one spoiled value.
        const bool is_one_list = marks.longest_number < 3 && !marks.has(Marks::Group);
        if (is_one_list && is_nearly_board(text, spelling_)) return add(name, text);
        split_at_columns(name, text, marks, depth);
    }

private:
    void add(std::string_view name, std::string_view text) {
        if (name.empty() || name == unnamed) return fields_.add(name, text);
        name = bare(name);
        if (options_.wants(name) || count_digits(name) == 0) return fields_.add(name, text);
        std::string plain(name);
        std::erase_if(plain, is_digit);
        fields_.add(trim(plain, " #"), text);
    }

    [[nodiscard]] bool is_board(std::string_view text) const {
        const Cells cells = read_cells(text, spelling_);
        // `10/14` is more likely where two rows of a 4x4 meet.
        return cells.count == 4 ? legal_board(cells, spelling_).has_value()
                                : shape_of(cells, spelling_) && !(options_.pairs && may_be_two_boards(cells));
    }

    /// Another field, or the text above, may state which.
    [[nodiscard]] bool is_board_of_some_shape(std::string_view text) const {
        const Cells cells = read_spaced(text, spelling_);
        return cells.flat() && fill_some_shape(cells);
    }

    /// Is it a word that cannot be part of a label: a board, spoiled or not, or a missing value?
    [[nodiscard]] bool is_value(std::string_view word) const {
        if (word.size() > 1 && is_missing(word)) return true;
        if (word.size() < 4) return false;
        return is_board(word) || is_nearly_board(word, spelling_);
    }

    [[nodiscard]] bool has_lettered_board(std::string_view text) const {
        if (text.size() < 9) return false;
        for (std::string_view word; !(word = take_token(text, Marks::Columns)).empty();) {
            if (word.size() >= 9 && is_board(word)) return true;
        }
        return false;
    }

    /// After a label, a board needs nothing to close it: `Board: 1 0 3 4 2 5 7 8 6 (easy)`.
    [[nodiscard]] std::size_t leading_board_size(std::string_view text) const {
        std::string_view rest = read_spaced(text, spelling_).stray;
        const std::string_view cells = text.substr(0, text.size() - rest.size());
        const std::string_view lead = cells.substr(0, cells.find_first_of("([", 1));
        if (lead.size() < cells.size() && is_board(lead)) return lead.size();
        if (rest.empty() || !is_board(cells)) return 0;
        // If mostly cells follow, it is the start of a larger board that is spoiled.
        int balance = 0;
        for (std::string_view word; !(word = take_word(rest)).empty();) {
            balance += read_spaced(word, spelling_).count == 1 ? 1 : -1;
        }
        return balance > 0 ? 0 : cells.size();
    }

    /// `easy 1,0,3,4,2,5,7,8,6`, where spaces part the fields.
    [[nodiscard]] bool has_board_with_commas(std::string_view text, Marks marks) const {
        if (!marks.has(Marks::Space)) return false;
        for (std::string_view word; !(word = take_token(text, 0)).empty();) {
            if (find_mark(word, Marks::Columns) < word.size() && is_board(word)) return true;
        }
        return false;
    }

    /// Where the label starts that ends with `text`; its size if there is none. A label starts with a word,
    /// and has no value, column separator or two cells in a row in it.
    [[nodiscard]] std::size_t label_start(std::string_view text, bool starts_with_value) const {
        std::size_t start = text.size();
        bool after_cell = false;
        std::string_view rest = text;
        for (std::string_view token; !(token = take_token(rest, Marks::Columns)).empty();) {
            const bool last = trim(rest).empty();
            const bool word =
                count_letters(token) > 0 &&
                (token.size() > 1 || read_spaced(token, spelling_).count == 0 || (last && !is_board(text)));
            const bool cell = !word && token.size() <= 2;
            const bool value = std::exchange(starts_with_value, false) && !last;
            const bool holds_value = value || is_value(token) || (cell && after_cell);
            if (holds_value || (mark_of(token[0]) & Marks::Columns) != 0) {
                start = text.size();
            } else if (word && start == text.size()) {
                start = token.data() - text.data();
            }
            after_cell = cell;
        }
        return start;
    }

    /// An answer runs to the next label, unless a board stands before that.
    [[nodiscard]] bool is_whole_answer(std::string_view name, std::string_view text) const {
        if (name.empty() || !options_.is_answer(bare(name), fields_.texts.size())) return false;
        take_token(text, Marks::Columns);
        for (std::string_view token; !(token = take_token(text, Marks::Columns)).empty();) {
            if (token.size() >= 4 && is_value(token)) return false;
        }
        return true;
    }

    /// Where the label starts that ends with `text`: after all that can be read as an answer, or else at its
    /// last word.
    [[nodiscard]] static std::size_t label_after_answer(std::string_view text) {
        const std::size_t size = answer_size(text);
        const std::size_t last_word =
            text.substr(0, text.find_last_not_of(' ') + 1).find_last_of(" \t,;|") + 1;
        return size == npos ? last_word : text.find_first_not_of(" \t,;|", size);
    }

    void split_at_labels(std::string_view name, std::string_view text, int depth) {
        for (std::size_t colon = find_mark(text, Marks::Colon); colon < text.size();
             colon = find_mark(text, Marks::Colon)) {
            const bool answer = is_whole_answer(name, text.substr(0, colon));
            const std::size_t start = answer ? label_after_answer(text.substr(0, colon))
                                             : label_start(text.substr(0, colon), !name.empty());
            std::string_view value = trim(text.substr(0, start));
            if (!value.empty() && (mark_of(value.back()) & Marks::Columns) != 0) value.remove_suffix(1);
            const std::string_view label = text.substr(start, colon - start);
            text.remove_prefix(colon + 1);
            if (start == 0 && label.empty()) continue;  // The second sign of `:=` or `==`.
            if (answer) {
                add(name, value);
            } else if (!name.empty() || !value.empty()) {
                split(name, value, depth);
            }
            name = label.empty() ? unnamed : label;
            if (count_digits(label) >= 2) record_.stated.add_label(label);
        }
        is_whole_answer(name, text) ? add(name, trim(text)) : split(name, text, depth);
    }

    void split_at_columns(std::string_view name, std::string_view text, Marks marks, int depth) {
        const unsigned columns = marks.found & Marks::Columns;
        const unsigned loosest = columns & (0 - columns);
        for (;;) {
            const std::size_t end = find_mark(text, loosest);
            const std::string_view field = text.substr(0, end);
            marks.found == loosest ? add(name, field) : split(name, field, depth);
            name = "";
            if (end == text.size()) return;
            text.remove_prefix(end + 1);
        }
    }

    /// The packed rows at the start of `text`, if there are just as many as a board needs: `b13 425 786`.
    [[nodiscard]] std::string_view packed_rows(std::string_view& text) const {
        const Shape shape = spelling_.expected();
        const std::string_view all = text;
        int rows = 0;
        for (std::string_view rest = text, word; !(word = take_token(rest, 0)).empty(); text = rest, ++rows) {
            const bool is_packed_row = shape.columns > 2 && std::ssize(word) == shape.columns &&
                                       count_digits(word) >= shape.columns - 1;
            if (!is_packed_row) break;
        }
        return rows == shape.rows ? between(all.data(), text.data()) : std::string_view();
    }

    /// Values and groups are fields, and the words before one are its name.
    void split_at_spaces(std::string_view name, std::string_view text, int depth) {
        const char* words = text.data();
        bool after_start = false;
        for (std::string_view rest = text; !rest.empty();) {
            const std::string_view rows = packed_rows(rest);
            const std::string_view token = rows.empty() ? take_token(rest, 0) : rows;
            if (token.empty()) break;
            const bool group = group_end(token, 0) != 0 &&
                               (count_digits(token) >= 3 || has_lettered_board(token.substr(1)) ||
                                find_mark(token.substr(1), Marks::Colon) < token.size() - 1);
            const bool is_lost_board = words == token.data() && token.size() > 1 && is_lost(token);
            if (rows.empty() && !group && !is_lost_board && !is_value(token)) continue;
            const std::string_view label = name_after(std::exchange(name, ""), between(words, token.data()));
            group ? split_group(label, token, depth) : add(label, token);
            after_start = label != unnamed && Name(label).role == Role::Start;
            words = text_end(token);
        }
        if (words == text.data()) return add(name, text);
        add_trailing_words(between(words, text_end(text)), after_start);
    }

    /// The name of a value that has `words` before it, and `name` before those.
    std::string_view name_after(std::string_view name, std::string_view words) {
        if (count_digits(words) >= 2) record_.stated.add_label(words);
        const bool letters = count_letters(words) > 0;
        if (!letters && count_digits(words) == 0) return name;
        const bool is_named = !name.empty() && name != unnamed;
        if (is_named || !letters || looks_like_puzzle(words)) {
            add(name, words);
            return {};
        }
        // Other words vary from line to line, as people's names do.
        const Name said(words);
        const bool means_something = said.role != Role::None || said.has_board_word || said.is_time;
        return means_something || options_.wants(words) ? words : unnamed;
    }

    void split_group(std::string_view name, std::string_view group, int depth) {
        const Cells cells = read_cells(group, spelling_);
        // `Path: [A, B, C]` is one value.
        const bool labelled_list = !name.empty() && name != unnamed && !options_.pairs &&
                                   group.find_first_of(":=") == npos &&
                                   count_digits(group) >= 2 * spelling_.expected().cells() - 2;
        if (labelled_list || grid_shape(cells, spelling_) || cells.large) return add(name, group);
        const bool closed =
            group.size() > 1 && (group.back() == group[0] || bracket_step(group.back()) == -1);
        const std::size_t fields = fields_.texts.size();
        const std::size_t names = fields_.names.size();
        split(name, group.substr(1, group.size() - (closed ? 2 : 1)), depth);
        // A group with no board and no label in it is one value, so a spoiled board stays one field.
        const auto has_board = [&](std::string_view text) { return is_board(text); };
        if (marks_in(group.substr(1)).has(Marks::Colon) ||
            std::ranges::any_of(std::span(fields_.texts).subspan(fields), has_board)) {
            return;
        }
        fields_.texts.resize(fields);
        fields_.names.resize(names);
        add(name, group);
    }

    void add_trailing_words(std::string_view words, bool after_start) {
        if (count_letters(words) + count_digits(words) == 0) return;
        std::string_view value = words;
        const std::string_view first = take_token(value, 0);
        const bool may_be_board = !value.empty() && (after_start || looks_like_puzzle(value));
        if (Name(first).is_role && may_be_board) return add(first, trim(value));
        // A name may follow its board, if it says no more: `123804765 (goal)`.
        if (const Name said(words); said.is_role && fields_.texts.size() == 1) record_.heading = said.role;
        add("", words);
    }

    /// The name of a field that is set off as labelled ones are, but by nothing that names it.
    static constexpr std::string_view unnamed = " ";

    const ReadOptions& options_;
    const Spelling& spelling_;
    Record& record_;
    Fields& fields_;
};

}  // namespace

Marks marks_in(std::string_view text) {
    Marks marks;
    int number = 0;
    for (const char c : text) {
        const int digit = is_digit(c) ? 1 : 0;
        marks.found |= mark_of(c);
        marks.digits += digit;
        number = (number + 1) * digit;
        marks.longest_number = std::max(marks.longest_number, number);
    }
    marks.exponent = marks.has(Marks::Plus) && contains(text, "e+0");
    if (!marks.has(Marks::Group)) return marks;
    marks.found = 0;
    for (std::size_t at = 0; at < text.size(); at = std::max(at + 1, group_end(text, at))) {
        marks.found |= mark_of(text[at]);
    }
    return marks;
}

void split_labelled(std::string_view line, const ReadOptions& options, Record& record) {
    record.source = line;
    if (contains(line, wide_comma)) line = record.spare = line;
    for (const auto& [wide, plain] : {std::pair("\uFF1A", ":  "), {"\uFF0C", ",  "}}) {
        for (std::size_t at = 0; (at = line.find(wide, at)) != npos;) record.spare.replace(at, 3, plain);
    }
    Splitter(options, record).split("", line, 0);
}

[[gnu::flatten]] bool split_plain_row(std::string_view line, Record& record) {
    if (line.size() < 10 || line.size() >= 64) return false;
    if (!is_digit(line[0]) && !is_letter(line[0])) return false;
    const std::uint64_t digits = bits_where(line, [](Sixteen b) { return b - '0' <= 9; });
    const std::uint64_t letters = bits_where(
        line, [](Sixteen b) { return ((b | 32) - 'a' < 26) | (b == '_') | (b == '.') | (b == '-'); });
    const std::uint64_t spaces = bits_where(line, [](Sixteen b) { return b == ' '; });
    const std::uint64_t cuts = ~(digits | letters | spaces) & ((std::uint64_t{1} << line.size()) - 1);
    if (cuts == 0) return false;
    const char separator = line[std::countr_zero(cuts)];
    const std::uint64_t pairs = digits & digits >> 1;
    if ((mark_of(separator) & Marks::Columns) == 0 || (pairs & pairs >> 2 & pairs >> 4) == 0) return false;
    for (std::uint64_t rest = cuts & (cuts - 1); rest != 0; rest &= rest - 1) {
        if (line[std::countr_zero(rest)] != separator) return false;
    }
    const std::uint64_t ends = cuts | std::uint64_t{1} << line.size();
    if ((spaces & (cuts << 1 | ends >> 1)) != 0) return false;
    // A field with spaces has too few digits for a board, and no word as long as one.
    for (std::uint64_t rest = spaces; rest != 0;) {
        const std::uint64_t space = rest & (0 - rest);
        const std::uint64_t after = ends & (0 - space);
        const std::uint64_t field =
            (after & (0 - after)) - std::max(std::uint64_t{1}, std::bit_floor(cuts & (space - 1)) << 1);
        const std::uint64_t words = field & ~spaces;
        const std::uint64_t fours = words & words >> 1 & words >> 2 & words >> 3;
        const std::uint64_t later_digits = digits & field & ((digits & field) - 1);
        if ((later_digits & (later_digits - 1)) != 0 || (fours & fours >> 4 & words >> 8) != 0) return false;
        rest &= ~field;
    }
    Fields& fields = record.fields();
    std::size_t start = 0;
    for (std::uint64_t rest = ends; rest != 0; rest &= rest - 1) {
        const std::size_t end = std::countr_zero(rest);
        fields.texts.emplace_back(line.data() + start, end - start);
        fields.names += '\0';
        start = end + 1;
    }
    record.source = line;
    return true;
}

}  // namespace tilebase::detail
