#include "console/interface.hpp"

#include <getopt.h>

#include <numeric>
#include <utility>

#include "console/describe.hpp"
#include "console/program.hpp"
#include "platform/file.hpp"
#include "platform/text.hpp"

namespace tilebase::detail {
namespace {

bool has_word(std::string_view words, std::string_view word) {
    return contains(formatted(" {} ", words), formatted(" {} ", word));
}

/// The command line, cut into options and operands.
struct Words {
    std::vector<std::pair<std::string, const char*>> options;  ///< By long name; a value may be null.
    std::vector<std::string> operands;
    std::string fault;  ///< The first, which a request for help overrides.
};

Words split_words(const std::vector<Option>& options, int argc, char* const* argv) {
    std::string letters = "-:";  // Operands come in their order, and getopt prints nothing.
    std::vector<option> names;
    for (const Option& each : options) {
        const bool flag = each.value.empty();
        if (each.letter != 0) (letters += each.letter) += flag ? "" : ":";
        names.push_back({each.name.data(), flag ? optional_argument : required_argument, nullptr, 0});
    }
    names.emplace_back();

    // A long name must be whole: a prefix could turn ambiguous in a later release.
    Words words;
    for (int at = optind, index = 0, found = 0;
         (found = ::getopt_long(argc, argv, letters.c_str(), names.data(), &index)) != -1; at = optind) {
        const std::string_view word = argv[at];
        const std::string_view typed = word.substr(0, word.find('='));
        if (found == 1) {
            words.operands.emplace_back(word);
        } else if (found == 0 && typed.substr(2) == options[index].name) {
            words.options.emplace_back(options[index].name, optarg);
        } else if (is_letter(static_cast<char>(found))) {
            const Option& given = *std::ranges::find(options, found, &Option::letter);
            words.options.emplace_back(given.name, given.value.empty() ? nullptr : optarg);
        } else if (words.fault.empty()) {
            words.fault =
                formatted("{}: {}", typed, found == ':' ? "it needs a value" : "there is no such option");
        }
    }
    words.operands.insert(words.operands.end(), argv + optind, argv + argc);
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
std::string_view store(const Option& option, const char* value) {
    if (const auto* list = std::get_if<std::vector<std::string>*>(&option.target)) {
        (*list)->emplace_back(value);
    } else if (const auto* text = std::get_if<Typed*>(&option.target)) {
        if (std::exchange(**text, value)) return "it is given twice";
    } else {
        const std::string word = value == nullptr || *value == 0 ? "1" : lowercase(value);
        const bool on = has_word("true t yes y on enable +", word) || parse_decimal<std::uint64_t>(word) > 0U;
        if (!on && !has_word("false f no n off disable - 0 -1", word)) {
            return "it takes no value but true or false";
        }
        *std::get<bool*>(option.target) = on;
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
