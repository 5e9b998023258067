#include "core/console/interface.hpp"

#include <CLI/CLI.hpp>

#include <numeric>
#include <utility>

#include "core/console/program.hpp"
#include "core/os/file.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

bool has_word(std::string_view words, std::string_view word) {
    return contains(formatted(" {} ", words), formatted(" {} ", word));
}

/// The arguments, the last first, as CLI11 takes them. It would give `--goal=` the next word as its value.
std::vector<std::string> words_of(const std::vector<Option>& options, int argc, char* const* argv) {
    std::vector<std::string> words;
    for (const std::string_view word : std::span(argv + 1, argc - 1)) {
        const auto is_left_empty = [&](const Option& option) {
            return word.ends_with('=') && !option.value.empty() && word == formatted("--{}=", option.name);
        };
        const bool splits =
            std::ranges::any_of(options, is_left_empty) && std::ranges::count(words, "--") == 0;
        words.emplace_back(word.substr(0, word.size() - (splits ? 1 : 0)));
        if (splits) words.emplace_back();
    }
    std::ranges::reverse(words);
    return words;
}

/// One App has the options of all commands. With subcommands, a file named `check` would be a second command.
void declare(CLI::App& app, const std::vector<Option>& options, const std::vector<std::string>& words) {
    app.set_help_flag();
    app.allow_extras();
    app.option_defaults()->take_all();
    for (const Option& option : options) {
        std::string names = formatted("--{}", option.name);
        // Declaring them all would take longer than a query.
        const auto mentions = [&](const std::string& word) { return word.starts_with(names); };
        if (option.letter == 0 && std::ranges::none_of(words, mentions)) continue;
        if (app.get_option_no_throw(names) != nullptr) continue;
        if (option.letter != 0) names += formatted(",-{}", option.letter);
        option.value.empty() ? app.add_flag(names)->take_last() : app.add_option(names);
    }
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

/// The command of this name, or 0. Throws if it is no file, and nearly a command.
std::size_t command_named(const Interface& interface, const std::string& name) {
    const auto distance = [&](const Usage& command) { return edit_distance(lowercase(name), command.name); };
    const auto nearest =
        std::ranges::min_element(interface.commands.begin() + 1, interface.commands.end(), {}, distance);
    if (nearest == interface.commands.end()) return 0;
    if (name == nearest->name) return nearest - interface.commands.begin();
    if (name.size() > 2 && distance(*nearest) <= 2 && is_absent(name)) {
        throw UsageError(formatted("{}: no such file or command; did you mean `{} {}`?", name,
                                   interface.program, nearest->name));
    }
    return 0;
}

/// Returns what is wrong with the way that it is given, if anything is.
std::string_view store(const Option& option, const CLI::Option& given) {
    if (const auto* flag = std::get_if<bool*>(&option.target)) {
        try {
            given.results(**flag);
        } catch (const CLI::ConversionError&) {
            return "it takes no value but true or false";
        }
    } else if (const auto* list = std::get_if<std::vector<std::string>*>(&option.target)) {
        **list = given.results();
    } else if (given.count() > 1) {
        return "it is given twice";
    } else if (const auto* take = std::get_if<Take>(&option.target)) {
        (*take)(given.results()[0]);
    } else {
        *std::get<std::optional<std::string>*>(option.target) = given.results()[0];
    }
    return "";
}

}  // namespace

std::vector<Option> Interface::options_of(const Usage& command) const {
    std::vector<Option> own = options;
    std::erase_if(own, [&](const Option& option) {
        return !option.commands.empty() &&
               !has_word(option.commands, command.name.empty() ? "-" : command.name);
    });
    return own;
}

std::optional<Invocation> parse_command_line(Interface interface, int argc, char* const* argv) {
    bool help = false;
    bool version = false;
    std::optional<std::string> form;
    interface.options.push_back({"help", &help, "", "Print the options and an example", {}, {}, 'h'});
    interface.options.push_back({"version", &version, "", "Print the version"});
    interface.options.push_back({"describe", &form, "FORM",
                                 "Print the man page, or the completion for a shell: man, bash, zsh or fish",
                                 "-", "man bash zsh fish"});

    std::vector<std::string> words = words_of(interface.options, argc, argv);
    CLI::App app;
    declare(app, interface.options, words);
    std::string fault;  // The first, which a request for help overrides.
    const auto note = [&](std::string_view word, std::string_view cause) {
        if (fault.empty() && !cause.empty()) fault = formatted("{}: {}", word, cause);
    };
    try {
        app.parse(words);
    } catch (const CLI::ArgumentMismatch&) {
        note(argv[argc - 1], "it needs a value");
    }
    Invocation invocation;
    for (bool only_files = false; const std::string& word : app.remaining()) {
        if (only_files || word.size() < 2 || word[0] != '-' || is_digit(word[1])) {
            invocation.files.push_back(word);
        } else if (word != "--") {
            note(word.substr(0, word.find('=')), "there is no such option");
        }
        only_files = only_files || word == "--";
    }
    if (!invocation.files.empty() && std::string_view(argv[1]) != "--") {
        invocation.command = command_named(interface, invocation.files[0]);
    }
    if (invocation.command != 0) invocation.files.erase(invocation.files.begin());
    const Usage& command = interface.commands[invocation.command];
    const std::string called(trim(formatted("{} {}", interface.program, command.name)));

    const std::vector<Option> own = interface.options_of(command);
    for (const CLI::Option* given : app.get_options()) {
        const std::string& name = given->get_lnames().front();
        const auto option = std::ranges::find(own, name, &Option::name);
        if (given->empty() || (app.count("--help") > 0 && name != "help")) continue;
        note("--" + name, option == own.end() ? "this command has no such option" : store(*option, *given));
    }
    if (version || help || form) {
        File::standard_output().write(version ? formatted("{} {}\n", interface.program, TILEBASE_VERSION)
                                      : help  ? help_text(interface, command)
                                              : describe(interface, *form));
        return std::nullopt;
    }
    if (!command.takes_files && !invocation.files.empty())
        note(invocation.files[0], "it reads no puzzles, and takes only options");
    if (!fault.empty()) throw UsageError(formatted("{}; see `{} --help`", fault, called));
    return invocation;
}

}  // namespace tilebase::detail
