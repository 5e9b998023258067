#include "core/table_names.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/goal.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

std::optional<std::string> tables_folder() {
    if (const auto folder = environment("TILEBASE_TABLES"); !folder.empty()) return std::string(folder);
    if (const auto data = environment("XDG_DATA_HOME"); data.starts_with('/')) {
        return concat(data, "/tilebase");
    }
    if (const auto home = environment("HOME"); !home.empty()) return concat(home, "/.local/share/tilebase");
    return std::nullopt;
}

std::string table_name(const Board& goal) {
    const bool blank_last = goal.blank() == goal.shape.cells() - 1;
    return concat(to_string(goal.shape), blank_last ? "" : concat("-blank", goal.blank()), ".tb.zst");
}

std::string generator_command(const Board& goal) {
    std::string command = "tilebase-gen --size " + to_string(goal.shape);
    if (goal == goal_board(GoalName::Last, goal.shape)) return command;
    for (const std::string_view name : goal_names) {
        if (goal == goal_board(*parse_goal_name(name), goal.shape)) return concat(command, " --goal ", name);
    }
    return concat(command, " --goal ", shell_word(to_string(goal)));
}

std::string shell_word(std::string_view text) {
    const auto plain = [](char c) { return is_letter(c) || is_digit(c) || contains("-_./", c); };
    if (std::ranges::all_of(text, plain)) return std::string(text);
    std::string word;
    for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
    return concat("'", word, "'");
}

}  // namespace tilebase::detail
