#include "query/cli/settings.hpp"

#include <limits>

#include "core/console/program.hpp"
#include "core/moves.hpp"
#include "core/rank.hpp"

namespace tilebase::detail {
namespace {

/// The first is the default.
constexpr std::array commands{
    Command{run_distance,
            {"", "Prints the fewest moves for each sliding puzzle, or -1", true,
             "echo '1 0 3 4 2 5 7 8 6' | tilebase"}},
    Command{run_solve,
            {"solve", "Prints optimal moves, as the directions in which the blank moves", true,
             "tilebase solve -p 103425786"}},
    Command{run_check,
            {"check", "Grades somebody's distances or moves, and finds the first mistake", true,
             "tilebase check --answers answers.txt puzzles.txt"}},
    Command{run_estimate,
            {"estimate", "Prints three heuristics: misplaced tiles, Manhattan distance and linear conflicts",
             true, "tilebase estimate -p 867254301"}},
    Command{run_sample,
            {"sample", "Prints distinct puzzles, uniformly at random", false,
             "tilebase sample -n 10 --depth 20-24 --seed 1"}},
    Command{run_info,
            {"info", "Describes a table: its shape, goal, size and histogram", false,
             "tilebase info --size 2x4"}},
    Command{run_verify,
            {"verify", "Proves every distance in a table", false, "tilebase verify --table 3x4.tb.zst"}},
};

constexpr auto any_number = std::numeric_limits<std::uint64_t>::max();

template <class Enum>
Enum choice(std::string_view option, std::string_view text, const std::array<std::string_view, 3>& names) {
    if (const auto chosen = named<Enum>(text, names)) return *chosen;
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

std::pair<int, int> depths_option(std::string_view text) { return range("--depth", text, 0, 1000000); }

ColumnSpec column_option(std::string_view option, const std::string& text) {
    if (text.find_first_not_of("0123456789-") != npos) return {text};
    const auto [first, last] = range(option, text, 1, 100000);
    return {text, first, last};
}

std::string blank_option(const std::string& text) {
    std::string_view rest = text;
    const bool is_one_word = !text.empty() && take_word(rest) == text;
    if (is_one_word && text.find_first_of(":=\\") == npos) return text;
    throw UsageError("--blank takes a number or a symbol that is no separator, such as 9 or ?");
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

/// The options whose meaning depends on others.
struct Later {
    std::optional<std::string> goal;
    std::optional<std::string> table;
    std::optional<Metric> metric;
    std::optional<std::uint64_t> count;
    bool quick = false;
};

std::vector<Option> options_into(Settings& s, Later& later) {
    ReadOptions& r = s.reading;
    constexpr std::string_view readers = "- solve check estimate";
    return {
        {"puzzle", &s.puzzles, "BOARD", "A puzzle in place of files; repeatable", readers, "", 'p'},
        {"goal", &later.goal, "GOAL", "last (the default), first, snail, or a board", "", goal_choices},
        {"size", [&](const auto& text) { r.spelling.shape = size_option(text); }, "RxC",
         "Every board's rows by columns, up to 100x100", "", size_choices},
        {"metric", [&](const auto& text) { later.metric = metric_option(text); }, "METRIC", metric_help, "",
         metric_choices},
        {"table", &later.table, "FILE", "Use this table alone, with its shape, goal and metric"},
        {"pairs", &r.pairs, "", "Boards come in twos: a start, then its goal", readers},
        {"column", [&](const auto& text) { r.column = column_option("--column", text); }, "SPEC",
         "The board's place in each record: a name, a number from 1, or a range such as 2-10", readers},
        {"goal-column",
         [&](const auto& text) {
             r.no_goal_column = text == "none";
             if (!r.no_goal_column) r.goal_column = column_option("--goal-column", text);
         },
         "SPEC", "The goal's place in each record, or none if no field is the goal", readers, "none"},
        {"lines", &r.lines, "",
         "Each line is one record; none is skipped, and each is answered before the next is read", readers},
        {"header", &r.header, "", "The first line is a header, whatever it holds", readers},
        {"blank", [&](const auto& text) { s.rubric.blank = r.spelling.blank = blank_option(text); }, "SYMBOL",
         "One more spelling of the blank, such as 9", readers},
        {"pad-zero", &r.spelling.pad_zero, "", "Restore a packed board's lost leading 0", readers},
        {"format",
         [&](const auto& text) {
             s.format = choice<Format>("--format", text, {"text", "csv", "jsonl"});
         },
         "FORMAT", "text (the default), csv or jsonl", "- solve check estimate sample info",
         "text csv jsonl"},
        {"no-filename", &s.no_filename, "", "No FILE: before the answers from several files", readers},
        {"timeout", [&](const auto& text) { s.effort.timeout = timeout_option(text); }, "SECONDS",
         "Give up on a puzzle after searching this long; above 16 cells, by default 5", "- solve check"},
        {"stats", &s.stats, "", "In csv or jsonl, the nodes and the seconds that each puzzle took",
         "- solve"},
        {"threads", [&](const auto& text) { s.effort.threads = threads_option(text); }, "N",
         "By default, the cores available; the output does not depend on it"},

        {"moves",
         [&](const auto& text) { s.rubric.moves = choice<MoveStyle>("--moves", text, move_style_names); },
         "STYLE",
         "blank: letters say where the blank goes (the default); tile: where the tile goes; number: the "
         "tiles to push",
         "solve check", "blank tile number"},
        {"quick", &later.quick, "",
         "A short solution for a board of any size, which need not be the shortest", "solve"},
        {"effort",
         [&](const auto& text) {
             s.quick_level = static_cast<int>(number_option("--effort", text, 1, max_quick_level));
         },
         "N", "The same, from 1 to 4, each about ten times the work; by default, 2", "solve", "1 2 3 4"},
        {"reverse", &s.reverse, "", "The moves from the goal to the board: a scramble", "solve"},
        {"all", &s.all, "", "Every optimal solution", "solve"},
        {"show", &s.show, "", "Draw each step", "solve"},

        {"answers", &s.answers, "FILE",
         "One answer a line, in the puzzles' order; repeatable, or a folder of such files", "check"},
        {"answer-column", [&](const auto& text) { r.answer_column = column_option("--answer-column", text); },
         "SPEC", "The answer's place in each record", "check"},
        {"extract", &s.rubric.extract, "", "Find each answer in a longer text, such as a model's reply",
         "check"},
        {"trace", &s.rubric.trace, "",
         "Solutions are printed board by board: in the files, or else where the answers are", "check"},
        {"review", &s.rubric.review, "", "Give the distance after every move", "check"},
        {"any", &s.rubric.any, "", "Any moves that reach the goal are right; nothing is searched for",
         "check"},
        {"max-moves",
         [&](const auto& text) {
             s.rubric.max_moves = number_option("--max-moves", text, 0, any_number / 2);
         },
         "N", "The same, for at most this many moves", "check"},
        {"require-moves", &s.rubric.require_moves, "", "A bare distance, other than -1, does not count",
         "check"},
        {"show", &s.show, "", "Draw each first mistake, and an optimal way on", "check"},

        {"count", [&](const auto& text) { later.count = number_option("-n", text, 0, any_number); }, "N",
         "How many; by default, 1", "sample", "", 'n'},
        {"all", &s.all, "", "Every puzzle of that kind, for up to 12 cells", "sample"},
        {"depth",
         [&](const auto& text) {
             std::tie(s.selection.least_depth, s.selection.most_depth) = depths_option(text);
         },
         "D|A-B",
         "Only puzzles at these distances; above 12 cells, by random walks, which are not "
         "uniform, up to 60, or above 16 cells 50, or under --metric multi 38",
         "sample"},
        {"per-depth", &s.selection.per_depth, "",
         "Draw that many at each of those distances, or all that there are", "sample"},
        {"unsolvable", &s.selection.unsolvable, "", "Only puzzles that cannot be solved", "sample"},
        {"seed", [&](const auto& text) { s.selection.seed = number_option("--seed", text, 0, any_number); },
         "S", "The same seed gives the same puzzles everywhere", "sample"},
    };
}

/// False if it asked for help or the like.
bool parse(int argc, char* const* argv, Settings& settings, Later& later) {
    Interface interface {
        .program = "tilebase",
        .description =
            "It reads free text, CSV and other tables, JSON and JSON Lines; with no FILE, or with -, from "
            "standard input. A record that is no grid is invalid. Boards of up to 9 cells are looked up in "
            "a table, and one is built in. Larger ones, of up to 16, are searched for, with no set-up; a "
            "table from tilebase-gen(1) makes that faster, and changes no answer. Above 16 cells a distance "
            "is exact or unknown, and solve --quick always finds a short solution.",
        .options = options_into(settings, later),
        .statuses = {{"0", "Every record was a legal board, and for check, every answer was right."},
                     {"1", "Some input was bad, some answer was wrong, or a search ran out of time."},
                     {"2",
                      "Wrong usage, an unreadable file, a missing or damaged table, or a failed write."}},
        .environment = {tables_variable,
                        {"XDG_DATA_DIRS",
                         "After that, tables are looked for in the tilebase folder of each of these; by "
                         "default, of /usr/local/share and /usr/share."},
                        {"TILEBASE_SIMD", "128 forces the narrow vectors, and off the plain code."},
                        {"NO_COLOR", "No colour in drawings."}},
    };
    for (const Command& command : commands) interface.commands.push_back(command.usage);
    auto invocation = parse_command_line(std::move(interface), argc, argv);
    if (!invocation) return false;
    settings.command = &commands[invocation->command];
    settings.files = std::move(invocation->files);
    return true;
}

void forbid(bool clash, const char* message) {
    if (clash) throw UsageError(message);
}

void forbid_clashes(const Settings& s, const Later& later) {
    const ReadOptions& r = s.reading;
    const bool has_puzzles = !s.puzzles.empty();
    const bool has_columns = r.asks_for_columns() || r.no_goal_column;
    forbid(has_puzzles && !s.files.empty(), "give puzzles with -p, or files, but not both");
    forbid(has_puzzles && has_columns, "a puzzle given with -p has no columns");
    forbid(has_puzzles && r.header, "puzzles given with -p have no header");
    forbid(s.all && s.quick_level, "--all lists optimal solutions, so it takes no --quick or --effort");
    forbid(s.all && later.count, "give -n or --all, but not both");
    const bool has_depth = s.selection.most_depth != Selection().most_depth;
    forbid(s.selection.unsolvable && has_depth,
           "an unsolvable puzzle has no depth; give --depth or --unsolvable");
    forbid(s.selection.per_depth && !has_depth, "--per-depth needs --depth A-B");
    const int places_of_answers = (s.answers.empty() ? 0 : 1) + (r.answer_column ? 1 : 0);
    const bool only_traces = s.rubric.trace && places_of_answers == 0;
    forbid(r.graded && !only_traces && places_of_answers != 1,
           "check needs either --answers FILE or --answer-column SPEC, or else --trace");
    forbid(s.rubric.trace && s.rubric.extract,
           "give --trace for solutions that are printed board by board, or --extract, but not both");
    const bool tells_where_boards_are = has_puzzles || r.pairs || has_columns || r.lines || r.header;
    forbid(
        only_traces && tells_where_boards_are,
        "--trace finds the boards in files by itself, so it takes no -p, --pairs, --column, --goal-column, "
        "--lines or --header, unless the traces are given with --answers");
    forbid(std::ranges::count(s.answers, "-") > 1, "only one file of answers can be standard input");
    forbid(s.stats && s.format == Format::Text,
           "--stats adds keys to the output, so it needs --format csv or jsonl");
    forbid(s.show && s.format != Format::Text,
           "--show draws for a person, so it goes only with --format text");
    forbid(std::ranges::count(s.answers, "-") != 0 && std::ranges::count(s.files, "-") != 0,
           "the puzzles and the answers cannot both be standard input");
    forbid(r.answer_column && r.answer_column->first != r.answer_column->last,
           "--answer-column takes one column, not a range");
}

/// A goal that states its shape comes before the table, but flat cells take the table's.
void settle_goal(ReadOptions& reading, const std::optional<std::string>& goal, const Tablebase& tables) {
    Spelling& spelling = reading.spelling;
    const std::optional<Board> table = tables.opened_goal();
    const bool is_flat = !goal || read_cells(*goal, spelling).rows == 0;
    if (table && is_flat) spelling.shape = spelling.shape.value_or(table->shape());
    reading.goal_given = goal.has_value();
    if (goal) reading.goal = goal_option(*goal, spelling);
    if (const auto* board = std::get_if<Board>(&reading.goal)) spelling.shape = board->shape();
    if (!table) return;
    require_table(spelling.expected(), tables.metric());
    if (!goal) reading.goal = tables.default_goal(spelling.expected());
}

}  // namespace

std::optional<Settings> read_settings(int argc, char* const* argv) {
    Settings s{commands.data()};
    Later later;
    // A judge's query has no arguments, and builds no parser.
    if (argc > 1 && !parse(argc, argv, s, later)) return std::nullopt;

    if (later.quick) s.quick_level = s.quick_level.value_or(default_quick_level);
    if (s.files.empty() && s.puzzles.empty()) s.files.emplace_back("-");
    s.reading.graded = s.command->run == run_check;
    s.reading.extract = s.rubric.extract;
    s.reading.answer_may_lack = s.format != Format::Text;
    forbid_clashes(s, later);
    const std::vector<std::string> given = std::exchange(s.answers, sheets_in(s.answers));
    s.name_sheets = s.answers.size() > 1 || s.answers != given;
    s.selection.count = s.all ? std::nullopt : std::optional(later.count.value_or(1));

    s.tables = !later.table   ? Tablebase(later.metric.value_or(Metric::Single))
               : later.metric ? Tablebase(*later.table, *later.metric)
                              : Tablebase(*later.table);
    settle_goal(s.reading, later.goal, *s.tables);
    const Shape shape = s.reading.spelling.expected();
    forbid(s.tables->metric() == Metric::Multi && s.command->run == run_estimate,
           "these heuristics are for the single-tile metric, and may exceed a multi-tile distance");
    const bool needs_distances = !s.quick_level && !s.rubric.any && !s.rubric.max_moves;
    forbid(s.tables->metric() == Metric::Multi && !shape.is_compact() && needs_distances,
           "above 16 cells, --metric multi goes only with `solve --quick` and `check --any`");
    if (s.command->run == run_sample && s.all && shape.cells() > max_table_cells) {
        throw UsageError(formatted("--all: there are too many {} boards; give -n", to_string(shape)));
    }
    // A table that cannot serve the goal is a fault of the command line, whatever the input holds.
    if (later.table && !s.reading.pairs) static_cast<void>(s.tables->method(s.goal()));
    return s;
}

}  // namespace tilebase::detail
