#include "query/input/plan/advice.hpp"

#include "platform/text.hpp"
#include "query/input/syntax/json/json_value.hpp"
#include "query/input/syntax/table/table_syntax.hpp"

namespace tilebase::detail {
namespace {

/// Advice is sought among this many fields, and in no longer a text, so that a bad record costs little.
constexpr std::size_t most_fields = 64;
constexpr std::size_t longest_text = 4096;

using Flags = std::vector<std::string>;

std::string either(const Flags& flags) { return flags.size() == 1 ? flags[0] : flags[0] + " or " + flags[1]; }

bool is_legal_as(std::string_view text, const Spelling& spelling) {
    return legal_board(read_cells(text, spelling), spelling).has_value();
}

/// What the user would have to call the blank: the highest number, or the first word or sign that is no cell.
std::optional<std::string> missing_blank(std::string_view text, const Cells& cells, Spelling spelling) {
    if (cells.stray.empty()) {
        spelling.blank = std::to_string(cells.count);
        return legal_board(cells, spelling) ? std::optional(spelling.blank) : std::nullopt;
    }
    std::string_view rest = cells.stray;
    const std::string_view word = take_word(rest);
    const std::string_view sign = word.substr(std::min(word.find_first_not_of("0123456789"), word.size()), 1);
    for (const std::string_view blank : {word, sign}) {
        spelling.blank = blank;
        const bool allowed =
            !blank.empty() && blank.find_first_of(std::string_view(":=\\\0", 4)) == std::string_view::npos;
        // A missing value is more likely lost than the blank, but where a data frame has made the blank one.
        if (allowed && !starts_with_error(blank) && (blank[0] != '-' || blank.size() == 1) &&
            is_legal_as(text, spelling)) {
            return spelling.blank;
        }
    }
    return std::nullopt;
}

/// Each `--column` that gives a legal board, with its last column. The widest come first.
std::vector<std::pair<std::string, std::size_t>> working_columns(const Texts& texts,
                                                                 const Spelling& spelling) {
    std::vector<std::pair<std::string, std::size_t>> found;
    const Shape shape = spelling.expected();
    for (const std::size_t count : {spelling.shape ? shape.cells() : 16, shape.cells(), shape.rows, 1}) {
        for (std::size_t first = 0; first + count <= std::min(texts.size(), most_fields); ++first) {
            if (!legal_board(cells_at(column_range(first, count), texts, spelling), spelling)) continue;
            found.emplace_back(count == 1 ? formatted("--column {}", first + 1)
                                          : formatted("--column {}-{}", first + 1, first + count),
                               first + count);
        }
        if (!found.empty()) break;
    }
    return found;
}

/// With --column, a line of free text is split as a table's row is.
Flags column_flags(const Record& record, const Spelling& spelling) {
    Flags flags;
    if (record.source.empty()) {
        if (record.cells) return flags;
        for (const auto& [flag, last] : working_columns(record.texts, spelling)) flags.push_back(flag);
    }
    Texts texts;
    for (const char delimiter : record.source.size() <= longest_text ? table_delimiters : "") {
        if (!flags.empty() || !contains(record.source, delimiter)) continue;
        split_row(record.source, delimiter, 0, texts);
        for (const auto& [flag, last] : working_columns(texts, spelling)) {
            if (delimiter_of(record.source, last) == delimiter) flags.push_back(flag);
        }
    }
    return flags;
}

/// `.a.b`, or `.["a b"]` for a name that jq would take apart.
std::string jq_path(std::string_view name) {
    const auto plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '.'; };
    if (name.empty() || (std::ranges::all_of(name, plain) && !is_digit(name[0]))) {
        return formatted(".{}", name);
    }
    return name.find_first_of("\"\\") == std::string_view::npos ? formatted(".[\"{}\"]", name) : ".NAME";
}

}  // namespace

std::string spelling_advice(std::string_view text, const Cells& cells, const Spelling& spelling) {
    if (text.size() > longest_text) return "";
    if (is_legal_as(text, {spelling.shape, spelling.blank, true})) {
        return "; if a leading 0 was lost, pass --pad-zero";
    }
    if (const auto blank = missing_blank(text, cells, spelling)) {
        return formatted("; if {} is the blank, pass --blank {}", in_quotes(*blank), shell_word(*blank));
    }
    Flags sizes;
    for (int rows = 2; rows <= max_side && cells.flat() && !spelling.shape; ++rows) {
        const Spelling sized{Shape{rows, cells.count / rows}, spelling.blank};
        if (cells.count % rows == 0 && legal_board(cells, sized)) {
            sizes.push_back("--size " + to_string(*sized.shape));
        }
    }
    return sizes.empty() ? "" : "; for another shape, pass " + either(sizes);
}

std::string column_advice(const Record& record, const Spelling& spelling) {
    const Flags flags = column_flags(record, spelling);
    return flags.empty() ? "" : "; to say where the board is, pass " + either(flags);
}

std::string doubt_advice(const Form& form, const Plan& plan, const Record& record,
                         const ReadOptions& options) {
    Flags flags;
    std::vector<Shape> shapes;
    for (const std::size_t rival : std::span(plan.rivals).first(2)) {
        const Place& place = form.places[rival];
        const auto board = legal_board(cells_at(place, record.texts, options.spelling), options.spelling);
        if (!board) continue;
        shapes.push_back(board->shape());
        const bool unique = form.places.size() <= most_fields &&
                            std::ranges::count(form.places, place.name, &Place::name) == 1;
        const bool usable =
            place.name.find_first_not_of("0123456789-") != std::string::npos && place.name[0] != '-';
        if (unique && usable) flags.push_back("--column " + shell_word(place.name));
    }
    if (flags.size() < shapes.size()) flags = column_flags(record, options.spelling);
    const bool pair = plan.rivals.size() == 2 && shapes.size() == 2 && shapes[0] == shapes[1] &&
                      !options.pairs && !plan.goal;
    return (flags.empty() ? "" : "; choose one with " + either(flags)) +
           (pair ? "; for a start and its goal, pass --pairs" : "");
}

bool holds_many(std::string_view text, const Spelling& spelling) {
    Record unused;
    return text.starts_with('[') &&
           (contains(text, '{') ||
            read_json_value(text, 0, {spelling}, unused).kind == JsonValue::Kind::List);
}

std::string nesting_advice(const Form& form, const Record& record, const Spelling& spelling) {
    std::optional<std::string_view> path;
    std::string_view first;  // The name of the first board that is in an inner object.
    bool has_goal = false;
    for (std::size_t i = 0; i < std::min(record.texts.size(), most_fields); ++i) {
        const Place& place = form.places[form.runs + i];
        const std::string_view name = place.name;
        const std::string_view text = record.texts[i];
        has_goal = has_goal || (place.said.role == Role::Goal && !contains(name, '.'));
        if (path || name.empty() || place.said.role == Role::Goal) continue;
        if (holds_many(text, spelling)) {
            path = name;
        } else if ((contains(name, '.') || count_letters(name) == 0) && is_legal_as(text, spelling)) {
            const std::size_t same = std::ranges::mismatch(first, name).in1 - first.begin();
            const std::size_t dot = first.substr(0, same).rfind('.');
            if (!first.empty()) path = first.substr(0, dot == std::string_view::npos ? 0 : dot);
            first = name;
        }
    }
    if (!path) return "";
    return formatted("; if it holds many puzzles, unwrap them with `jq -c {}`{}",
                     shell_word(jq_path(*path) + "[]"), has_goal ? ", and give their goal too" : "");
}

}  // namespace tilebase::detail
