#include "query/cli/arguments.hpp"

#include <numeric>
#include <span>

#include "console/command_line.hpp"

namespace tilebase::detail {
namespace {

using A = Arguments;

struct Option {
    std::string_view group;  // The word in Command::options that brings it in; empty for every command.
    std::string_view names;
    std::string_view value_name;
    std::string_view help;
    A::Text A::*text = nullptr;
    bool A::*flag = nullptr;
    std::vector<std::string> A::*list = nullptr;
};

constexpr std::array options{
    Option{"FILE", "-p,--puzzle", "BOARD", "A puzzle in place of files; repeatable", nullptr, nullptr,
           &A::puzzles},
    Option{"", "--goal", "GOAL", "last (default), first, snail, or a board", &A::goal},
    Option{"", "--size", "RxC", "Every board's rows by columns, up to 16 cells", &A::size},
    Option{"", "--table", "FILE", "Use this table, with its shape and goal", &A::table},
    Option{"FILE", "--pairs", "", "Boards come in twos: a start, then its goal", nullptr, &A::pairs},
    Option{"FILE", "--column", "SPEC", "The board's place: a name, a number, or 2-10", &A::column},
    Option{"FILE", "--lines", "", "Each line is one record; none is skipped", nullptr, &A::lines},
    Option{"FILE", "--header", "", "The first line is a header", nullptr, &A::header},
    Option{"FILE", "--blank", "SYMBOL", "One more spelling of the blank, such as 9", &A::blank},
    Option{"FILE", "--pad-zero", "", "Restore a packed board's lost leading 0", nullptr, &A::pad_zero},
    Option{"--format", "--format", "FORMAT", "text (default), csv or jsonl", &A::format},
    Option{"FILE", "--no-filename", "", "No FILE: before answers from several files", nullptr,
           &A::no_filename},
    Option{"FILE", "--timeout", "SECONDS", "Give up on a puzzle after searching this long", &A::timeout},
    Option{"", "--threads", "N", "Default: the cores available", &A::threads},
    Option{"--answers", "--answers", "FILE", "One answer a line, in the puzzles' order; repeatable", nullptr,
           nullptr, &A::answers},
    Option{"--trace", "--trace", "", "Each file is one solution, printed board by board", nullptr, &A::trace},
    Option{"--require-moves", "--require-moves", "", "A bare distance, other than -1, does not count",
           nullptr, &A::require_moves},
    Option{"--answer-column", "--answer-column", "SPEC", "The answer's place in each record",
           &A::answer_column},
    Option{"--moves", "--moves", "STYLE",
           "blank: letters say where the blank goes (default)\ntile: where the tile goes\nnumber: the tiles "
           "to push",
           &A::moves},
    Option{"--count", "-n,--count", "N", "How many (default: 1)", &A::count},
    Option{"--all", "--all", "", "Every one that there is", nullptr, &A::all},
    Option{"--show", "--show", "", "Draw each step of an optimal solution", nullptr, &A::show},
    Option{"--depth", "--depth", "D|A-B", "Only puzzles at these distances", &A::depth},
    Option{"--unsolvable", "--unsolvable", "", "Only puzzles that cannot be solved", nullptr, &A::unsolvable},
    Option{"--seed", "--seed", "S", "The same seed gives the same puzzles", &A::seed},
};

bool takes(const Command& command, std::string_view group) {
    return group.empty() || contains(formatted(" {} ", command.options), formatted(" {} ", group));
}

bool takes_value(std::string_view argument) {
    return std::ranges::any_of(options, [&](const Option& option) {
        return option.flag == nullptr &&
               contains(formatted(",{},", option.names), formatted(",{},", argument));
    });
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            diagonal = std::exchange(
                row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)}));
        }
    }
    return row.back();
}

/// Takes out of `words` those that are no option or option's value. As a list of CLI11's, a file named
/// `[a,b]` would be split; with its subcommands, a file named `check` would be a second command.
std::vector<std::string> take_operands(std::vector<const char*>& words) {
    std::vector<std::string> operands;
    std::vector<const char*> rest{words[0]};
    for (auto word = words.begin() + 1; word != words.end(); ++word) {
        const std::string_view text = *word;
        if (text == "--") {
            operands.insert(operands.end(), word + 1, words.end());
            break;
        }
        if (text == "-" || !text.starts_with('-')) {
            operands.emplace_back(text);
            continue;
        }
        rest.push_back(*word);
        if (takes_value(text) && word + 1 != words.end()) rest.push_back(*++word);
    }
    words = rest;
    return operands;
}

/// The command of this name, or the default one. Throws if it is no file, and nearly a command.
const Command& command_named(const std::string& name) {
    const auto distance = [&](const Command& command) {
        return edit_distance(lowercase(name), command.name);
    };
    const Command& nearest = *std::ranges::min_element(std::span(commands).subspan(1), {}, distance);
    if (name == nearest.name) return nearest;
    if (name.size() > 2 && distance(nearest) <= 2 && is_absent(name)) {
        throw UsageError(
            formatted("{}: no such file or command; did you mean `tilebase {}`?", name, nearest.name));
    }
    return commands[0];
}

std::string footer(const Command& command) {
    std::string text;
    if (command.name.empty()) {
        text = "Commands, each with its own --help:\n";
        for (const Command& other : std::span(commands).subspan(1)) {
            text +=
                formatted("  {}{}{}\n", other.name, std::string(8 - other.name.size(), ' '), other.summary);
        }
        text += '\n';
    }
    return formatted("{}Example:\n  {}", text, command.example);
}

void add_option(CLI::App& app, const Option& option, Arguments& arguments) {
    const std::string names(option.names);
    const std::string help(option.help);
    if (option.flag != nullptr) {
        app.add_flag(names, arguments.*option.flag, help);
    } else if (option.text != nullptr) {
        add_text(app, names, std::string(option.value_name), arguments.*option.text, help);
    } else {
        // As a vector, CLI11 would split `[1,2,3]` and swallow a file that follows.
        const auto add = [&list = arguments.*option.list](const std::string& value) {
            list.push_back(value);
        };
        app.add_option_function<std::string>(names, add, help)
            ->type_name(std::string(option.value_name))
            ->trigger_on_parse();
    }
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
    Arguments arguments;
    if (argc <= 1) {
        return arguments;  // A judge's query, for which setting up CLI11 would be much of the work.
    }
    std::vector<const char*> words(argv, argv + argc);
    std::vector<std::string> operands = take_operands(words);
    const bool may_be_command = !operands.empty() && std::string_view(argv[1]) != "--";
    const Command& command = may_be_command ? command_named(operands[0]) : commands[0];
    if (!command.name.empty()) operands.erase(operands.begin());
    arguments.command = &command;

    CLI::App app(formatted("{}.", command.summary),
                 std::string(trim(formatted("tilebase {}", command.name))));
    app.footer([&command] { return footer(command); });
    if (takes(command, "FILE")) {
        app.add_option("FILE", arguments.files, "Puzzles; none, or -, is standard input")->type_name("");
    } else if (!operands.empty()) {
        throw UsageError(
            formatted("{}: {} reads no puzzles; to name a table, pass --table", operands[0], command.name));
    }
    for (const Option& option : options) {
        if (takes(command, option.group)) add_option(app, option, arguments);
    }
    if (!parse_command_line(app, static_cast<int>(words.size()), words.data())) return std::nullopt;
    arguments.files.insert(arguments.files.begin(), operands.begin(), operands.end());
    return arguments;
}

}  // namespace tilebase::detail
