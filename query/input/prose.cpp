#include "query/input/prose.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

constexpr std::array board_words{"puzzle", "board", "state", "grid", "tiles", "config", "position", "start"};
constexpr std::array measures{"depth", "dist", "len", "time", "cost", "move", "step"};

bool starts_with_any(std::string_view word, std::span<const char* const> stems) {
    return std::ranges::any_of(stems, [&](const char* stem) { return word.starts_with(stem); });
}

/// The runs of letters, in lower case. A capital starts a new one, as in `movesToGoal`.
std::vector<std::string> words_in(std::string_view label) {
    std::vector<std::string> words;
    char previous = ' ';
    for (const char c : label) {
        if (is_letter(c)) {
            if (!is_letter(previous) || (c != to_lower(c) && previous == to_lower(previous))) {
                words.emplace_back();
            }
            words.back() += to_lower(c);
        }
        previous = c;
    }
    return words;
}

}  // namespace

std::size_t bracket_end(std::string_view text, std::size_t at) {
    for (int depth = 0; at < text.size(); ++at) {
        depth += bracket_step(text[at]);
        if (depth == 0) return at + 1;
    }
    return std::string_view::npos;
}

int count_digits(std::string_view text) { return static_cast<int>(std::ranges::count_if(text, is_digit)); }

int count_letters(std::string_view text) {
    int count = 0;
    for (std::string_view word; !(word = take_word(text)).empty();) {
        const auto wide_bytes = std::ssize(word) - std::ranges::count_if(word, is_ascii);
        count += static_cast<int>(std::ranges::count_if(word, is_letter) + (wide_bytes + 2) / 3);
    }
    return count;
}

bool is_missing(std::string_view field) {
    constexpr std::array marks{"", "-", "?", "n/a", "na", "nan", "none", "null"};
    const std::string_view text = trim(field, " \t\"'");
    return text.size() <= 4 && std::ranges::count(marks, lowercase(text)) != 0;
}

bool is_empty_row(std::string_view text) { return take_word(text).empty(); }

bool is_rule(std::string_view text) {
    int strokes = 0;
    while (!text.empty()) {
        const bool box = text.size() >= 3 && (text.starts_with("\xE2\x94") || text.starts_with("\xE2\x95"));
        const bool stroke = box || contains("-=_*/\\+|~.#:^<>`", text[0]);
        const std::size_t size = box ? 3 : stroke ? 1 : separator_size(text);
        if (size == 0) return false;
        if (stroke) ++strokes;
        text.remove_prefix(size);
    }
    return strokes >= 2;  // A lone `-` or `.` more likely stands for a missing puzzle.
}

bool resembles_board(std::string_view text, Shape shape) {
    const int digits = std::min(shape.cells(), 10);
    unsigned run = 0;         // The set of digits in this run,
    unsigned run_before = 0;  // and in the one that ended a single character earlier.
    for (std::string_view word; !(word = take_word(text)).empty();) {
        for (const char c : word) {
            if (!is_digit(c)) run_before = std::exchange(run, 0);
            if (is_digit(c) && c - '0' < digits) run |= 1U << (c - '0');
            if (std::popcount(run | run_before) >= std::max(digits - 2, 3)) return true;
        }
    }
    return false;
}

bool looks_like_puzzle(std::string_view text) {
    int run = 0;
    for (std::string_view rest = text, word; !(word = take_word(rest)).empty();) {
        for (const char c : word) {
            run = is_digit(c) ? run + 1 : 0;
            if (run == 6) return true;
        }
    }
    return resembles_board(text, Shape{});
}

bool is_prose(std::string_view text) {
    return !looks_like_puzzle(text) && count_letters(text) >= count_digits(text);
}

Role role_named(std::string_view label) {
    const std::vector<std::string> words = words_in(label);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        if (word.starts_with("start") || word.starts_with("init")) return Role::Start;
        if (!contains(word, "goal") && !contains(word, "target")) continue;
        const std::size_t before = i > 1 && words[i - 1] == "the" ? i - 2 : i - 1;
        if (i > 0 && words[before] == "to") continue;
        if (i + 1 < words.size() && starts_with_any(words[i + 1], measures)) continue;
        return Role::Goal;
    }
    return Role::None;
}

bool names_board(std::string_view label) {
    const std::vector<std::string> words = words_in(label);
    return !words.empty() && starts_with_any(words.back(), board_words);
}

bool names_only_a_role(std::string_view label) {
    return role_named(label) != Role::None && words_in(label).size() <= (names_board(label) ? 2 : 1);
}

}  // namespace tilebase::detail
