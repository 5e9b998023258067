#include "query/cli/arguments.hpp"

namespace tilebase::detail {
namespace {

std::vector<Option> options_into(Arguments& a) {
    constexpr std::string_view readers = "- solve check";
    return {
        {"puzzle", &a.puzzles, "BOARD", "A puzzle in place of files; repeatable", readers, {}, 'p'},
        {"goal", &a.goal, "GOAL", "last (the default), first, snail, or a board", {}, goal_choices},
        {"size", &a.size, "RxC", "Every board's rows by columns, up to 100x100", {}, size_choices},
        {"metric", &a.metric, "METRIC", metric_help, {}, metric_choices},
        {"table", &a.table, "FILE", "Use this table alone, with its shape, goal and metric"},
        {"pairs", &a.pairs, "", "Boards come in twos: a start, then its goal", readers},
        {"column", &a.column, "SPEC",
         "The board's place in each record: a name, a number from 1, or a range such as 2-10", readers},
        {"goal-column", &a.goal_column, "SPEC",
         "The goal's place in each record, or none if no field is the goal", readers, "none"},
        {"lines", &a.lines, "",
         "Each line is one record; none is skipped, and each is answered before the next is read", readers},
        {"header", &a.header, "", "The first line is a header, whatever it holds", readers},
        {"blank", &a.blank, "SYMBOL", "One more spelling of the blank, such as 9", readers},
        {"pad-zero", &a.pad_zero, "", "Restore a packed board's lost leading 0", readers},
        {"format", &a.format, "FORMAT", "text (the default), csv or jsonl", "- solve check sample info",
         "text csv jsonl"},
        {"no-filename", &a.no_filename, "", "No FILE: before the answers from several files", readers},
        {"timeout", &a.timeout, "SECONDS",
         "Give up on a puzzle after searching this long; above 16 cells, by default 5", readers},
        {"threads", &a.threads, "N", "By default, the cores available; the output does not depend on it"},

        {"moves", &a.moves, "STYLE",
         "blank: letters say where the blank goes (the default); tile: where the tile goes; number: the "
         "tiles to push",
         "solve check", "blank tile number"},
        {"quick", &a.quick, "", "A short solution for a board of any size, which need not be the shortest",
         "solve"},
        {"effort", &a.effort, "N", "The same, from 1 to 4, each about ten times the work; by default, 2",
         "solve", "1 2 3 4"},
        {"reverse", &a.reverse, "", "The moves from the goal to the board: a scramble", "solve"},
        {"all", &a.all, "", "Every optimal solution", "solve"},
        {"show", &a.show, "", "Draw each step", "solve"},

        {"answers", &a.answers, "FILE",
         "One answer a line, in the puzzles' order; repeatable, or a folder of such files", "check"},
        {"answer-column", &a.answer_column, "SPEC", "The answer's place in each record", "check"},
        {"extract", &a.extract, "", "Find each answer in a longer text, such as a model's reply", "check"},
        {"trace", &a.trace, "",
         "Solutions are printed board by board: in the files, or else where the answers are", "check"},
        {"review", &a.review, "", "Give the distance after every move", "check"},
        {"any", &a.any, "", "Any moves that reach the goal are right; nothing is searched for", "check"},
        {"max-moves", &a.max_moves, "N", "The same, for at most this many moves", "check"},
        {"require-moves", &a.require_moves, "", "A bare distance, other than -1, does not count", "check"},
        {"show", &a.show, "", "Draw each first mistake, and an optimal way on", "check"},

        {"count", &a.count, "N", "How many; by default, 1", "sample", {}, 'n'},
        {"all", &a.all, "", "Every puzzle of that kind, for up to 12 cells", "sample"},
        {"depth", &a.depth, "D|A-B",
         "Only puzzles at these distances; above 12 cells, by random walks, which are not "
         "uniform, up to 60, or above 16 cells 50, or under --metric multi 38",
         "sample"},
        {"per-depth", &a.per_depth, "", "Draw that many at each of those distances, or all that there are",
         "sample"},
        {"unsolvable", &a.unsolvable, "", "Only puzzles that cannot be solved", "sample"},
        {"seed", &a.seed, "S", "The same seed gives the same puzzles everywhere", "sample"},
    };
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, char* const* argv) {
    Arguments arguments;
    if (argc <= 1) return arguments;  // A judge's query.
    Interface interface {
        .program = "tilebase",
        .description =
            "It reads free text, CSV and other tables, JSON and JSON Lines; with no FILE, or with -, from "
            "standard input. A record that is no grid is invalid. Boards of up to 9 cells are looked up in "
            "a table, and one is built in. Larger ones, of up to 16, are searched for, with no set-up; a "
            "table from "
            "tilebase-gen(1) makes that faster, and changes no answer. Above 16 cells a distance is exact or "
            "unknown, and solve --quick always finds a short solution.",
        .options = options_into(arguments),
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
    if (!invocation) return std::nullopt;
    arguments.command = &commands[invocation->command];
    arguments.files = std::move(invocation->files);
    return arguments;
}

}  // namespace tilebase::detail
