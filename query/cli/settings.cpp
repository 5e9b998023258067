#include "query/cli/settings.hpp"

#include <algorithm>
#include <limits>

#include "core/console/program.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

constexpr auto any_number = std::numeric_limits<std::uint64_t>::max();

/// The enumerator whose name is `text`, or the first if there is no text.
template <class Enum>
Enum choice(std::string_view option, const Typed& text, const std::array<std::string_view, 3>& names) {
    const auto name = text ? std::ranges::find(names, lowercase(*text)) : names.begin();
    if (name != names.end()) return static_cast<Enum>(name - names.begin());
    throw UsageError(formatted("{} takes {}, {} or {}", option, names[0], names[1], names[2]));
}

/// `A-B`, or `A` alone.
std::pair<std::uint64_t, std::uint64_t> range(std::string_view option, std::string_view text,
                                              std::uint64_t least, std::uint64_t most) {
    const std::size_t dash = text.find('-', 1);
    const std::uint64_t first = number_option(option, text.substr(0, dash), least, most);
    return {first, dash == std::string_view::npos
                       ? first
                       : number_option(option, text.substr(dash + 1), first, most)};
}

std::optional<ColumnSpec> column_option(std::string_view option, const Typed& text) {
    if (!text) return std::nullopt;
    if (text->find_first_not_of("0123456789-") != std::string::npos) return ColumnSpec{*text};
    const auto [first, last] = range(option, *text, 1, 100000);
    return ColumnSpec{*text, first, last};
}

std::string blank_option(const Typed& text) {
    if (!text) return {};
    std::string_view rest = *text;
    if (text->empty() || take_word(rest) != *text || text->find_first_of(":=\\") != std::string::npos) {
        throw UsageError("--blank takes a number or a symbol that is no separator, such as 9 or ?");
    }
    return *text;
}

std::chrono::duration<double> timeout_option(const std::string& text) {
    char* end = nullptr;
    const double seconds = std::strtod(text.c_str(), &end);
    if (*end != 0 || !(seconds > 0 && seconds <= 1e9)) {
        throw UsageError(
            formatted("--timeout: {} is not a number of seconds above 0, such as 0.5", in_quotes(text)));
    }
    return std::chrono::duration<double>(seconds);
}

/// A folder stands for its files, but for hidden ones, in the order of their names.
std::vector<std::string> sheets_in(const std::vector<std::string>& paths) {
    std::vector<std::string> sheets;
    for (const std::string& path : paths) {
        const std::vector<std::string> files =
            path != "-" && is_folder(path) ? files_in(path) : std::vector{path};
        if (files.empty()) throw FileError(path, "this folder holds no answers");
        sheets.insert(sheets.end(), files.begin(), files.end());
    }
    return sheets;
}

void forbid(bool clash, const char* message) {
    if (clash) throw UsageError(message);
}

void forbid_clashes(const Arguments& a) {
    forbid(!a.puzzles.empty() && !a.files.empty(), "give puzzles with -p, or files, but not both");
    forbid(!a.puzzles.empty() && (a.column || a.answer_column || a.goal_column),
           "a puzzle given with -p has no columns");
    forbid(!a.puzzles.empty() && a.header, "puzzles given with -p have no header");
    forbid(a.all && (a.quick || a.effort),
           "--all lists optimal solutions, so it takes no --quick or --effort");
    forbid(a.all && a.count, "give -n or --all, but not both");
    forbid(a.unsolvable && a.depth, "an unsolvable puzzle has no depth; give --depth or --unsolvable");
    forbid(a.per_depth && !a.depth, "--per-depth needs --depth A-B");
    const bool only_traces = a.trace && a.answers.empty() && !a.answer_column;
    forbid(a.command->run == run_check && !only_traces && a.answers.empty() == !a.answer_column,
           "check needs either --answers FILE or --answer-column SPEC, or else --trace");
    forbid(a.trace && a.extract,
           "give --trace for solutions that are printed board by board, or --extract, but not both");
    forbid(
        only_traces && (!a.puzzles.empty() || a.pairs || a.column || a.goal_column || a.lines || a.header),
        "--trace finds the boards in files by itself, so it takes no -p, --pairs, --column, --goal-column, "
        "--lines or --header, unless the traces are given with --answers");
    forbid(std::ranges::count(a.answers, "-") > 1, "only one file of answers can be standard input");
}

}  // namespace

Settings::Settings(const Arguments& arguments, const Tablebase& tables)
    : files(arguments.files),
      puzzles(arguments.puzzles),
      reading{.spelling = {.blank = blank_option(arguments.blank), .pad_zero = arguments.pad_zero},
              .pairs = arguments.pairs,
              .lines = arguments.lines,
              .header = arguments.header,
              .graded = arguments.command->run == run_check,
              .extract = arguments.extract,
              .column = column_option("--column", arguments.column),
              .answer_column = column_option("--answer-column", arguments.answer_column)},
      format(choice<Format>("--format", arguments.format, {"text", "csv", "jsonl"})),
      name_files(files.size() > 1 && !arguments.no_filename),
      threads(threads_option(arguments.threads)),
      rubric{choice<MoveStyle>("--moves", arguments.moves, move_style_names),
             arguments.require_moves,
             arguments.any,
             {},
             arguments.extract,
             arguments.trace,
             reading.spelling.blank,
             arguments.review},
      reverse(arguments.reverse),
      all(arguments.all),
      show(arguments.show),
      answers(sheets_in(arguments.answers)),
      name_sheets(answers.size() > 1 || answers != arguments.answers),
      selection{.unsolvable = arguments.unsolvable, .per_depth = arguments.per_depth} {
    forbid_clashes(arguments);
    if (files.empty() && puzzles.empty()) files.emplace_back("-");
    forbid(show && format != Format::Text, "--show draws for a person, so it goes only with --format text");
    forbid(std::ranges::count(answers, "-") != 0 && std::ranges::count(files, "-") != 0,
           "the puzzles and the answers cannot both be standard input");
    forbid(reading.answer_column && reading.answer_column->first != reading.answer_column->last,
           "--answer-column takes one column, not a range");

    reading.no_goal_column = arguments.goal_column == "none";
    if (!reading.no_goal_column) reading.goal_column = column_option("--goal-column", arguments.goal_column);
    reading.answer_may_lack = format != Format::Text;
    reading.goal_given = arguments.goal.has_value();
    Spelling& spelling = reading.spelling;
    if (arguments.size) spelling.shape = size_option(*arguments.size);
    const std::optional<Board> table = tables.opened_goal();
    if (arguments.goal) {
        // A goal that states its shape comes before the table, but flat cells take the table's.
        if (!spelling.shape && table && read_cells(*arguments.goal, spelling).rows == 0) {
            spelling.shape = table->shape();
        }
        reading.goal = goal_option(*arguments.goal, spelling);
        if (const auto* board = std::get_if<Board>(&reading.goal)) spelling.shape = board->shape();
        if (const auto* board = std::get_if<LargeBoard>(&reading.goal)) spelling.shape = board->shape();
    }
    if (!spelling.shape && table) spelling.shape = table->shape();
    if (table) static_cast<void>(table_goal(reading.goal, spelling.expected()));
    if (!arguments.goal && table) reading.goal = tables.default_goal(spelling.expected());

    if (arguments.quick) quick_level = default_quick_level;
    if (arguments.effort) {
        quick_level = static_cast<int>(number_option("--effort", *arguments.effort, 1, max_quick_level));
    }
    if (arguments.max_moves) {
        rubric.max_moves = number_option("--max-moves", *arguments.max_moves, 0, any_number / 2);
    }
    forbid(tables.metric() == Metric::Multi && !spelling.expected().supported() && !quick_level &&
               !rubric.any && !rubric.max_moves,
           "above 16 cells, --metric multi goes only with `solve --quick` and `check --any`");
    if (arguments.timeout) timeout = timeout_option(*arguments.timeout);
    if (arguments.command->run == run_sample && arguments.all &&
        spelling.expected().cells() > max_table_cells) {
        throw UsageError(
            formatted("--all: there are too many {} boards; give -n", to_string(spelling.expected())));
    }
    if (arguments.count) selection.count = number_option("-n", *arguments.count, 0, any_number);
    if (arguments.all) selection.count.reset();
    if (arguments.seed) selection.seed = number_option("--seed", *arguments.seed, 0, any_number);
    if (arguments.depth) {
        const auto [least, most] = range("--depth", *arguments.depth, 0, 1000000);
        selection.least_depth = static_cast<int>(least);
        selection.most_depth = static_cast<int>(most);
    }
}

}  // namespace tilebase::detail
