#include "query/input/prose.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/text.hpp"

namespace tilebase::detail {

int count_digits(std::string_view text) { return static_cast<int>(std::ranges::count_if(text, is_digit)); }

int count_letters(std::string_view text) {
    int count = 0;
    for (std::string_view word; !(word = take_word(text)).empty();) {
        count += static_cast<int>(
            std::ranges::count_if(word, [](char c) { return is_letter(c) || !is_ascii(c); }));
    }
    return count;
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

bool looks_like_puzzle(std::string_view text) {
    int run = 0;
    unsigned digits = 0;         // The set of digits in this run,
    unsigned digits_before = 0;  // and in the one that ended a single character earlier.
    for (std::string_view word; !(word = take_word(text)).empty();) {
        for (const char c : word) {
            if (!is_digit(c)) {
                digits_before = std::exchange(digits, 0);
                run = 0;
                continue;
            }
            digits |= 1U << (c - '0');
            if (++run >= 6 || std::popcount(digits | digits_before) >= 7) return true;
        }
    }
    return false;
}

bool is_prose(std::string_view text) {
    return !looks_like_puzzle(text) && count_letters(text) >= count_digits(text);
}

Role role_named(std::string_view label) {
    if (label.empty()) return Role::None;
    std::string words;
    for (const char c : label) words += is_letter(c) ? to_lower(c) : ' ';
    const auto calls = [&](const std::string& name) {  // "Moves to the goal" calls nothing a goal.
        return contains(words, name) && !contains(words, "to " + name) && !contains(words, "to the " + name);
    };
    const bool goal = calls("goal") || calls("target");
    const bool start = contains(words, "start") || contains(words, "init");
    return goal == start ? Role::None : goal ? Role::Goal : Role::Start;
}

}  // namespace tilebase::detail
