// A program's command line, declared once.
// The parser, the help, the man page and the completions all read this.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace tilebase::detail {

/// Takes an option's value, and throws UsageError for one that is wrong.
using Take = std::function<void(const std::string&)>;

struct Option {
    std::string_view name;
    /// A flag, one value, the same to be checked later, or a value each time that it is given.
    std::variant<bool*, Take, std::optional<std::string>*, std::vector<std::string>*> target;
    std::string_view value;  ///< Its placeholder. FILE is completed as a path.
    std::string_view help;
    std::string_view commands = {};  ///< Those that take it, with `-` for the default one. Empty for all.
    std::string_view choices = {};   ///< Words to complete its value with.
    char letter = 0;
};

struct Usage {
    std::string_view name;  ///< The first has none, and is the default.
    std::string_view summary;
    bool takes_files = false;
    std::string_view example;
};

struct Interface {
    using Entries = std::vector<std::pair<std::string_view, std::string_view>>;

    std::string_view program;
    std::string_view description;
    std::vector<Usage> commands;
    std::vector<Option> options;
    Entries statuses;
    Entries environment;

    [[nodiscard]] std::vector<Option> options_of(const Usage& command) const;
};

inline constexpr std::string_view goal_choices = "last first snail";
inline constexpr std::string_view size_choices =
    "2x2 2x3 2x4 2x5 2x6 2x7 2x8 3x2 3x3 3x4 3x5 4x2 4x3 4x4 4x5 5x2 5x3 5x4 5x5 6x2 7x2 8x2";
inline constexpr std::string_view metric_choices = "single multi";
inline constexpr std::string_view metric_help =
    "single (the default), or multi, where a slide of several tiles in a line is one move, such as R2";
inline constexpr std::pair<std::string_view, std::string_view> tables_variable{
    "TILEBASE_TABLES",
    "The tables folder. Without it, that is $XDG_DATA_HOME/tilebase, or else ~/.local/share/tilebase."};

struct Invocation {
    std::size_t command = 0;
    std::vector<std::string> files;
};

/// Fills in the options' targets.
/// Nothing if it was asked for help or the like, which it has printed. Throws UsageError.
std::optional<Invocation> parse_command_line(Interface interface, int argc, char* const* argv);

std::string help_text(const Interface& interface, const Usage& command);

/// `man`, `bash`, `zsh` or `fish`. Throws UsageError for any other.
std::string describe(const Interface& interface, std::string_view form);

}  // namespace tilebase::detail
