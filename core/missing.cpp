#include "core/missing.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace tilebase::detail {

std::string_view bare(std::string_view text) { return trim(text, " \t\"'"); }

bool starts_with_error(std::string_view text) {
    if (!text.starts_with('#')) return false;
    const std::string_view word = text.substr(0, text.find_first_of(" \t,;|\"'])}"));
    const bool capitals = std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
    // Every language's spreadsheets keep one of these forms.
    const bool form = word.ends_with('!') || word.ends_with('?') || word.starts_with("#N/") || word == "#NV";
    return capitals && form && word.size() > 2 && word.size() < 20;
}

bool is_empty_value(std::string_view text) {
    constexpr std::array marks{"", "-", "?", "n/a", "na", "<na>", "nan", "none", "null"};
    text = bare(text);
    return text.size() <= 4 && std::ranges::count(marks, lowercase(text)) != 0;
}

bool is_missing(std::string_view text) { return is_empty_value(text) || starts_with_error(bare(text)); }

bool is_scientific(std::string_view text) {
    if (text.size() < 5 || (text[1] != '.' && text[1] != ',' && is_digit(text[0]))) return false;
    text = bare(text);
    const std::size_t e = text.find_first_not_of("0123456789.,");
    if (e == npos || e < 3 || to_lower(text[e]) != 'e' || is_digit(text[1])) return false;
    return parse_decimal<int>(text.substr(e + (text.substr(e + 1).starts_with('+') ? 2 : 1))) >= 5;
}

}  // namespace tilebase::detail
