#include "core/console/interface.hpp"

#include <numeric>
#include <utility>

#include "core/console/cli11.hpp"
#include "core/console/describe.hpp"
#include "core/console/program.hpp"
#include "core/os/file.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

bool has_word(std::string_view words, std::string_view word) {
    return contains(formatted(" {} ", words), formatted(" {} ", word));
}

/// The command line, cut into options and operands.
struct Words {
    std::vector<std::pair<std::string, std::string>> options;  ///< By long name.
    std::vector<std::string> operands;
    std::string fault;  ///< The first, which a request for help overrides.
};

/// CLI11 would split `[a,b]`, and give `--goal=` the next argument. A NUL at the end prevents both.
std::string guarded(std::string word) {
    if (word.ends_with(']') || word.ends_with('=')) word += '\0';
    return word;
}

std::string unguarded(const std::string& word) { return word.substr(0, word.find('\0')); }

/// One App has the options of all commands. With subcommands, a file named `check` would be a second command.
void declare(CLI::App& app, const std::vector<Option>& options, const std::vector<std::string>& words) {
    app.set_help_flag();
    app.allow_extras();
    app.option_defaults()->take_all();
    app.add_option("operands")->expected(0, -1)->allow_extra_args();
    for (const Option& option : options) {
        std::string names = formatted("--{}", option.name);
        // Declaring them all would take longer than a query.
        const auto mentions = [&](const std::string& word) { return word.starts_with(names); };
        if (option.letter == 0 && std::ranges::none_of(words, mentions)) continue;
        if (app.get_option_no_throw(names) != nullptr) continue;
        if (option.letter != 0) names += formatted(",-{}", option.letter);
        option.value.empty() ? app.add_flag(names) : app.add_option(names);
    }
}

Words split_words(const std::vector<Option>& options, int argc, char* const* argv) {
    std::vector<std::string> last_first;
    for (int i = argc - 1; i > 0; --i) last_first.push_back(guarded(argv[i]));
    CLI::App app;
    declare(app, options, last_first);

    Words words;
    try {
        app.parse(last_first);
    } catch (const CLI::ArgumentMismatch&) {
        words.fault = formatted("{}: it needs a value", argv[argc - 1]);
    }
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& value : option->results()) {
            if (option->get_positional()) {
                words.operands.push_back(unguarded(value));
            } else if (option->get_expected_max() > 0 || &value == &option->results().back()) {
                // Of a flag's values, only the last counts.
                words.options.emplace_back(option->get_lnames().front(), unguarded(value));
            }
        }
    }
    std::vector<std::string> unknown = app.remaining();
    std::erase(unknown, "--");
    if (!unknown.empty()) {
        words.fault = formatted("{}: there is no such option", unknown[0].substr(0, unknown[0].find('=')));
    }
    // CLI11 reads no further than the unknown letter in `-xh`.
    const auto hides_help = [](const std::string& word) { return word[1] != '-' && contains(word, 'h'); };
    if (std::ranges::any_of(unknown, hides_help)) words.options.emplace_back("help", "");
    return words;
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

/// Returns what is wrong, if anything is.
std::string_view store(const Option& option, const std::string& value) {
    if (const auto* list = std::get_if<std::vector<std::string>*>(&option.target)) {
        (*list)->push_back(value);
    } else if (const auto* text = std::get_if<Typed*>(&option.target)) {
        if (std::exchange(**text, value)) return "it is given twice";
    } else if (!CLI::detail::lexical_cast(value.empty() ? "true" : value, *std::get<bool*>(option.target))) {
        return "it takes no value but true or false";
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
    Typed form;
    interface.options.push_back({"help", &help, "", "Print the options and an example", {}, {}, 'h'});
    interface.options.push_back({"version", &version, "", "Print the version"});
    interface.options.push_back({"describe", &form, "FORM",
                                 "Print the man page, or the completion for a shell: man, bash, zsh or fish",
                                 "-", "man bash zsh fish"});

    Words words = split_words(interface.options, argc, argv);
    Invocation invocation{.files = std::move(words.operands)};
    if (!invocation.files.empty() && std::string_view(argv[1]) != "--") {
        invocation.command = command_named(interface, invocation.files[0]);
    }
    if (invocation.command != 0) invocation.files.erase(invocation.files.begin());
    const Usage& command = interface.commands[invocation.command];
    const std::string called(trim(formatted("{} {}", interface.program, command.name)));

    const std::vector<Option> own = interface.options_of(command);
    for (const auto& [name, value] : words.options) {
        const auto option = std::ranges::find(own, name, &Option::name);
        const std::string_view fault =
            option == own.end() ? "this command has no such option" : store(*option, value);
        if (words.fault.empty() && !fault.empty()) words.fault = formatted("--{}: {}", name, fault);
    }
    if (version || help || form) {
        File::standard_output().write(version ? formatted("{} {}\n", interface.program, TILEBASE_VERSION)
                                      : help  ? help_text(interface, command)
                                              : describe(interface, *form));
        return std::nullopt;
    }
    if (words.fault.empty() && !command.takes_files && !invocation.files.empty()) {
        words.fault = formatted("{}: it reads no puzzles, and takes only options", invocation.files[0]);
    }
    if (!words.fault.empty()) throw UsageError(formatted("{}; see `{} --help`", words.fault, called));
    return invocation;
}

}  // namespace tilebase::detail
