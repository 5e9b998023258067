#include "core/console/interface.hpp"
#include "core/console/program.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

std::span<const Usage> named_commands(const Interface& interface) {
    return std::span(interface.commands).subspan(1);
}

std::string command_names(const Interface& interface) {
    std::string names;
    for (const Usage& command : named_commands(interface)) names += formatted(" {}", command.name);
    return names.erase(0, 1);
}

/// `-p, --puzzle BOARD`
std::string spelled(const Option& option) {
    return std::string(
        trim(formatted("{}--{} {}", option.letter != 0 ? formatted("-{}, ", option.letter) : "", option.name,
                       option.value)));
}

std::string synopsis(const Interface& interface, const Usage& command) {
    return formatted("{} {}{}[OPTION...]{}", interface.program, command.name, command.name.empty() ? "" : " ",
                     command.takes_files ? " [FILE...]" : "");
}

/// With `before` put before each of these characters.
std::string escaped(std::string_view text, std::string_view characters, std::string_view before = "\\") {
    std::string result;
    for (const char c : text) (result += contains(characters, c) ? before : "") += c;
    return result;
}

/// Two columns within 80.
std::string help_row(std::string_view name, std::size_t width, std::string_view text) {
    std::string rows;
    while (!text.empty()) {
        const std::size_t size = 2 + width + text.size() <= 80 ? text.size() : text.rfind(' ', 78 - width);
        rows += formatted("  {:{}}{}\n", rows.empty() ? name : "", width, text.substr(0, size));
        text = trim(text.substr(size));
    }
    return rows;
}

std::string man_page(const Interface& interface) {
    const auto line = [](std::string_view text) { return formatted("\\&{}\n", escaped(text, "-")); };
    const auto entry = [&](std::string_view name, std::string_view text) {
        return formatted(".TP\n\\fB{}\\fR\n{}", escaped(name, "-"), line(text));
    };
    std::string page = formatted(
        ".TH {0} 1 \"\" \"Tilebase {1}\"\n.SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n.nf\n",
        escaped(interface.program, "-"), TILEBASE_VERSION, escaped(interface.commands[0].summary, "-"));
    for (const Usage& command : interface.commands) page += line(synopsis(interface, command));
    page += ".fi\n.SH DESCRIPTION\n" + line(interface.description);
    for (const Usage& command : named_commands(interface)) page += entry(command.name, command.summary);

    page += ".SH OPTIONS\n";
    for (const Option& option : interface.options) {
        std::string scope;
        for (const Usage& command : interface.commands) {
            if (option.commands.empty() || interface.commands.size() == 1 ||
                std::ranges::count(interface.options_of(command), option.help, &Option::help) == 0) {
                continue;
            }
            scope += formatted("{}{}", scope.empty() ? " For " : ", ",
                               command.name.empty() ? interface.program : command.name);
        }
        page += entry(spelled(option), formatted("{}.{}{}", option.help, scope, scope.empty() ? "" : "."));
    }
    page += ".SH EXIT STATUS\n";
    for (const auto& [status, meaning] : interface.statuses) page += entry(status, meaning);
    page += ".SH ENVIRONMENT\n";
    for (const auto& [name, meaning] : interface.environment) page += entry(name, meaning);
    page += ".SH EXAMPLES\n.nf\n";
    for (const Usage& command : interface.commands) page += line(command.example);
    return page + ".fi\n.SH SEE ALSO\nThe manual in share/doc/tilebase.\n";
}

std::string bash_completion(const Interface& interface) {
    std::string values;
    for (const Option& option : interface.options) {
        if (option.value.empty()) continue;
        values += formatted("    --{}{}) words='{}' ;;\n", option.name,
                            option.letter != 0 ? formatted(" | -{}", option.letter) : "", option.choices);
    }
    std::string options;
    for (const Usage& command : interface.commands) {
        options += formatted("        {}:-*) words='", command.name);
        for (const Option& option : interface.options_of(command)) {
            options +=
                formatted("{} --{}", option.letter != 0 ? formatted(" -{}", option.letter) : "", option.name);
        }
        options += "' ;;\n";
    }
    return formatted(R"(# shellcheck shell=bash
# Where it offers nothing, bash completes file names.
_{0}() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before words='' command='' commands='{1}' files=()
    for before in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        [[ " $commands " != *" $before "* ]] || command=${{command:-$before}}
    done
    # Bash cuts --goal=s into three words, and --goal= into two.
    before=${{COMP_WORDS[COMP_CWORD - 1]}}
    if [[ $word = = ]]; then
        word=''
    elif [[ $before = = ]]; then
        before=${{COMP_WORDS[COMP_CWORD - 2]}}
    fi
    case $before in
{2}    *)
        case $command:$word in
{3}        :*)
            compopt -o filenames 2>/dev/null
            words=$commands files=(-f)
            ;;
        esac
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen "${{files[@]}}" -W "$words" -- "$word")
}}
complete -o default -F _{0} {0}
)",
                     interface.program, command_names(interface), values, options);
}

std::string zsh_completion(const Interface& interface) {
    std::string script = formatted(
        "#compdef {}\n\nlocal -a names=({}) typed=(${{words[2,CURRENT-1]}})\ntyped=(${{typed:*names}})\ncase "
        "$typed[1] in\n",
        interface.program, command_names(interface));
    for (const Usage& command : interface.commands) {
        script += formatted("  '{}') _arguments", command.name);
        for (const Option& option : interface.options_of(command)) {
            const bool repeats = std::holds_alternative<std::vector<std::string>*>(option.target);
            const std::string action = option.value == "FILE"   ? "_files"
                                       : option.choices.empty() ? " "
                                                                : formatted("({})", option.choices);
            const std::string rest =
                formatted("[{}]{}", escaped(option.help, "[]"),
                          option.value.empty() ? "" : formatted(":{}:{}", option.value, action));
            const auto add = [&](const std::string& name) {
                script += " \\\n    " + shell_word(formatted("{}{}{}", repeats ? "*" : "", name, rest));
            };
            add(formatted("--{}{}", option.name, option.value.empty() ? "" : "="));
            if (option.letter != 0) add(formatted("-{}", option.letter));
        }
        const bool offers_commands = command.name.empty() && interface.commands.size() > 1;
        if (offers_commands) {
            script += R"( "1: : _alternative 'commands:command:($names)' 'files:file:_files'")";
        }
        script += command.takes_files ? " '*:file:_files' ;;\n" : " '*: :' ;;\n";
    }
    return script + "esac\n";
}

std::string fish_completion(const Interface& interface) {
    const std::string start = formatted("complete -c {}", interface.program);
    const std::string no_command =
        interface.commands.size() == 1
            ? ""
            : formatted(" -n 'not __fish_seen_subcommand_from {}'", command_names(interface));
    std::string script;
    for (const Usage& command : interface.commands) {
        const std::string when =
            start + (command.name.empty() ? no_command
                                          : formatted(" -n '__fish_seen_subcommand_from {}'", command.name));
        if (!command.name.empty()) {
            script +=
                formatted("{}{} -a {} -d {}\n", start, no_command, command.name, shell_word(command.summary));
        }
        if (!command.takes_files) script += when + " -f\n";
        for (const Option& option : interface.options_of(command)) {
            script += formatted("{} -l {} -d {}", when, option.name, shell_word(option.help));
            if (option.letter != 0) script += formatted(" -s {}", option.letter);
            if (!option.value.empty()) {
                script += option.value == "FILE" ? " -rF" : formatted(" -xa '{}'", option.choices);
            }
            script += '\n';
        }
    }
    return script;
}

}  // namespace

std::string help_text(const Interface& interface, const Usage& command) {
    std::string text = formatted("{}.\nUsage: {}\n", command.summary, synopsis(interface, command));
    if (command.takes_files) text += "With no FILE, or with -, it reads standard input.\n";
    text += "\nOptions:\n";
    for (const Option& option : interface.options_of(command)) {
        text += help_row(spelled(option), 22, option.help);
    }
    if (command.name.empty() && interface.commands.size() > 1) {
        text += "\nCommands, each with its own --help:\n";
        for (const Usage& other : named_commands(interface)) text += help_row(other.name, 10, other.summary);
    }
    return formatted("{}\nExample:\n  {}\n", text, command.example);
}

std::string describe(const Interface& interface, std::string_view form) {
    if (form == "man") return man_page(interface);
    if (form == "bash") return bash_completion(interface);
    if (form == "zsh") return zsh_completion(interface);
    if (form == "fish") return fish_completion(interface);
    throw UsageError("--describe takes man, bash, zsh or fish");
}

}  // namespace tilebase::detail
