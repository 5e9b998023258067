// Advice that works: a flag is suggested only after it has been tried on the record, and gave a legal board.

#include "query/read/plan.hpp"

namespace tilebase::detail {
namespace {

/// Advice is sought in no more bytes and fields, so that a bad record costs little.
constexpr std::size_t longest_advised = 4096;
constexpr std::size_t most_fields = 64;

using Flags = std::vector<std::string>;

std::string either(const Flags& flags) { return flags.size() == 1 ? flags[0] : flags[0] + " or " + flags[1]; }

bool is_legal_as(std::string_view text, const Spelling& spelling) {
    return legal_board(read_cells(text, spelling), spelling).has_value();
}

/// What the user would have to call the blank: -1, the highest number, or the first word or sign that is no
/// cell.
std::string missing_blank(std::string_view text, const Cells& cells, Spelling spelling) {
    if (cells.stray.empty()) {
        spelling.blank = contains(text, "-1") ? "-1" : std::to_string(cells.count);
        const bool works =
            text.empty() ? legal_board(cells, spelling).has_value() : is_legal_as(text, spelling);
        return works ? spelling.blank : "";
    }
    std::string_view rest = cells.stray;
    const std::string_view word = take_word(rest);
    const std::string_view sign = word.substr(std::min(word.find_first_not_of("0123456789"), word.size()), 1);
    const std::string_view last_letter = word.substr(std::ranges::max_element(word) - word.begin(), 1);
    for (const std::string_view blank : {word, last_letter, sign}) {
        spelling.blank = blank;
        const bool allowed =
            !blank.empty() && blank.size() < 9 && blank.find_first_of(":=\\\0", 0, 4) == npos;
        // A missing value is more likely lost than the blank, but where a data frame has made the blank one.
        const bool is_error = starts_with_error(blank) || (blank.size() > 1 && blank[0] == '-');
        if (allowed && !is_error && is_legal_as(text, spelling)) return spelling.blank;
    }
    return "";
}

struct Run {
    Board board;
    std::size_t first;  // Its columns, from 1.
    std::size_t last;
};

/// Do the fields around a board of `cells` cells go on with the tiles of a larger one?
bool is_part_of_a_board(const Texts& texts, int cells) {
    unsigned next_tiles = 0;
    for (const std::string_view text : std::span(texts).first(std::min(texts.size(), most_fields))) {
        const int past = parse_decimal<int>(bare(text)).value_or(0) - cells;
        if (past >= 0 && past < 3) next_tiles |= 1U << past;
    }
    return std::popcount(next_tiles) >= 2;
}

/// Each `count` fields in a row that make a legal board.
void add_runs(const Texts& texts, std::size_t count, const Spelling& spelling, std::vector<Run>& runs) {
    for (std::size_t first = 0; first + count <= std::min(texts.size(), most_fields); ++first) {
        const Cells cells = cells_at(column_range(first, count), texts, spelling);
        const auto board = legal_board(cells, spelling);
        if (board && (count < 4 || !is_part_of_a_board(texts, cells.count))) {
            runs.push_back({*board, first + 1, first + count});
        }
    }
}

/// Those of the most fields: a cell each, or else a row each.
std::vector<Run> widest_runs(const Texts& texts, const Spelling& spelling) {
    std::vector<Run> runs;
    const Shape shape = spelling.expected();
    for (const int count : {49, 36, 25, 16, shape.cells(), shape.rows}) {
        const bool is_allowed = !spelling.shape || count == shape.cells() || count == shape.rows;
        if (runs.empty() && is_allowed) add_runs(texts, count, spelling, runs);
    }
    return runs;
}

/// Each `--column` that gives a legal board, if `splits_so` says that the fields would be these.
template <class Test>
Flags working_columns(const Texts& texts, const Spelling& spelling, const Test& splits_so) {
    std::vector<Run> runs = widest_runs(texts, spelling);
    // Where one board follows another, the runs between them straddle the two.
    for (const Run& second : std::vector(runs.rbegin(), runs.rend())) {
        const auto first = std::ranges::find(runs, second.first - 1, &Run::last);
        if (first != runs.end()) runs = {*first, second};
    }
    add_runs(texts, 1, spelling, runs);
    Flags flags;
    for (const auto& [board, first, last] : runs) {
        if (!splits_so(ColumnSpec{"", first, last})) continue;
        flags.push_back(formatted("--column {}", first) + (first == last ? "" : formatted("-{}", last)));
    }
    return flags;
}

/// With --column, a line of free text is split as a table's row is.
Flags column_flags(const Record& record, const Spelling& spelling) {
    const std::string_view line = record.source;
    if (line.empty() && record.has_fields()) {
        return working_columns(record.texts(), spelling, [](const ColumnSpec&) { return true; });
    }
    Flags flags;
    Texts texts;
    // Spaces come last, unless brackets or quotes hold each board together.
    std::string delimiters(table_delimiters);
    delimiters.insert(delimiters.size() - (marks_in(line).has(Marks::Group) ? 0 : 1), 1, any_separator);
    for (const char delimiter : delimiters) {
        if (!flags.empty() || line.size() > longest_advised) break;
        split_row(line, delimiter, 0, texts);
        if (texts.size() < 2) continue;
        flags = working_columns(texts, spelling, [&](const ColumnSpec& columns) {
            return delimiter_of(line, {.spelling = spelling, .column = columns}) == delimiter;
        });
    }
    return flags;
}

/// `.a.b`, with quotes around each name that jq would take apart. `json` shows which dots are in a name.
std::string jq_path(std::string_view names, std::string_view json) {
    const auto plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    std::string path;
    for (std::size_t at = 0, end = 0; at < names.size(); at = end + 1) {
        end = std::min(names.find('.', at), names.size());
        while (end < names.size() && contains(json, formatted("\"{}.", names.substr(at, end - at)))) {
            end = std::min(names.find('.', end + 1), names.size());
        }
        std::string name;
        for (const char c : names.substr(at, end - at)) name.append(contains("\"\\", c) ? "\\" : "") += c;
        const bool is_plain = !name.empty() && std::ranges::all_of(name, plain) && !is_digit(name[0]);
        path += is_plain ? "." + name : ".\"" + name + '"';
    }
    return path.empty() ? "." : path;
}

}  // namespace

std::string spelling_advice(std::string_view text, const Cells& cells, const Spelling& spelling) {
    if (text.size() > longest_advised) return "";
    const bool may_be_short = cells.stray.empty() && !shape_of(cells, spelling);
    if (may_be_short && is_legal_as(text, {spelling.shape, spelling.blank, true})) {
        return "; if a leading 0 was lost, pass --pad-zero";
    }
    if (const std::string blank = missing_blank(text, cells, spelling); !blank.empty()) {
        return formatted("; if {} is the blank, pass --blank {}", in_quotes(blank), shell_word(blank));
    }
    Flags sizes;
    for (int rows = 2; rows <= max_side && cells.flat() && !spelling.shape; ++rows) {
        const Spelling sized{Shape{rows, cells.count / rows}, spelling.blank};
        if (cells.count % rows == 0 && legal_board(cells, sized)) {
            sizes.push_back("--size " + to_string(*sized.shape));
        }
    }
    if (sizes.size() > 4) sizes = {sizes[sizes.size() / 2 - 1], sizes[sizes.size() / 2]};  // The squarest.
    if (!sizes.empty()) return "; for another shape, pass " + either(sizes);
    Cells with_blank = cells;
    with_blank.push_symbol();
    return !cells.packed && legal_small_board(with_blank, spelling) ? formatted("; {}", no_gap_shows) : "";
}

std::string column_advice(const Record& record, const Spelling& spelling) {
    const Flags flags = column_flags(record, spelling);
    if (flags.empty()) return "";
    return "; to say where the board is, pass " + either(flags) +
           (flags.size() == 2 ? "; if the other is its goal, give that to --goal-column" : "");
}

std::string flag_for(std::string_view flag, const Schema& schema, const Place& place, bool in_table) {
    const std::string& name = place.name;
    const bool unique =
        schema.places.size() <= most_fields && std::ranges::count(schema.places, name, &Place::name) == 1;
    const bool reads_as_name =
        name.find_first_not_of("0123456789-") != npos && name[0] != '-' && name != "none";
    if (unique && reads_as_name) return formatted("{} {}", flag, shell_word(name));
    return in_table && !place.is_run() ? formatted("{} {}", flag, place.columns[0] + 1) : "";
}

std::vector<Board> runs_in(const Record& record, const Spelling& spelling) {
    Texts words = record.texts();
    if (!record.source.empty()) split_row(record.source.substr(0, longest_advised), any_separator, 0, words);
    std::vector<Board> boards;
    if (std::ssize(words) <= spelling.expected().cells()) return boards;
    for (const Run& run : widest_runs(words, spelling)) boards.push_back(run.board);
    return boards;
}

bool lists_boards(std::string_view text, const Spelling& spelling) {
    Texts words;
    split_row(text.substr(0, longest_advised), any_separator, 0, words);
    const auto packed =
        std::ranges::count_if(words, [&](auto word) { return is_nearly_board(word, spelling); });
    return packed + std::ssize(widest_runs(words, spelling)) >= (contains(text, '[') ? 1 : 2);
}

std::string doubt_advice(const Schema& schema, const Plan& plan, const Record& record,
                         const ReadOptions& options) {
    Flags flags;
    std::vector<Shape> shapes;
    for (const std::size_t rival : std::span(plan.rivals).first(2)) {
        const Place& place = schema.places[rival];
        const Cells cells = cells_at(place, record.texts(), options.spelling);
        if (!legal_board(cells, options.spelling)) continue;
        shapes.push_back(*shape_of(cells, options.spelling));
        flags.push_back(flag_for("--column", schema, place, false));
    }
    if (std::ranges::count(flags, "") != 0) flags = column_flags(record, options.spelling);
    const bool same_shape = shapes.size() == 2 && shapes[0] == shapes[1];
    const bool lacks_goal = !plan.goal && !options.no_goal_column && !options.pairs;
    const bool pair = same_shape && plan.rivals.size() == 2 && lacks_goal;
    return (flags.empty() ? "" : "; choose one with " + either(flags)) +
           (pair ? "; for a start and its goal, pass --pairs" : "");
}

bool holds_many(std::string_view text, const Spelling& spelling) {
    Record unused;
    if (!text.starts_with('[')) return false;
    return contains(text, '{') || read_json_value(text, 0, {spelling}, unused).kind == JsonValue::Kind::List;
}

std::string nesting_advice(const Schema& schema, const Record& record, const Spelling& spelling) {
    std::optional<std::string_view> path;
    std::string_view first;  // The name of the first board that is in an inner object.
    bool has_goal = false;
    for (std::size_t i = 0; i < std::min(record.texts().size(), most_fields); ++i) {
        const Place& place = schema.places[schema.runs + i];
        const std::string_view name = place.name;
        const std::string_view text = record.texts()[i];
        has_goal = has_goal || (place.said.role == Role::Goal && !contains(name, '.'));
        if (path || name.empty() || place.said.role == Role::Goal) continue;
        if (holds_many(text, spelling)) {
            path = name;
        } else if ((contains(name, '.') || count_letters(name) == 0) && is_legal_as(text, spelling)) {
            const std::size_t same = std::ranges::mismatch(first, name).in1 - first.begin();
            const std::size_t dot = first.substr(0, same).rfind('.');
            if (!first.empty()) path = first.substr(0, dot == npos ? 0 : dot);
            first = name;
        }
    }
    if (!path) return "";
    const std::string list = jq_path(*path, record.json) + "[]";
    return formatted("; if it holds many puzzles, unwrap them with `jq -c {}`{}",
                     shell_word(record.in_list ? ".. | objects | " + list + "?" : list),
                     has_goal ? ", and give their goal too" : "");
}

}  // namespace tilebase::detail
