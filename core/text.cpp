#define FMT_HEADER_ONLY
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tilebase::detail {

std::string lowercase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), to_lower);
    return lower;
}

std::string_view trim(std::string_view text, std::string_view margin) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(margin)));
    return text.substr(0, text.find_last_not_of(margin) + 1);
}

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
    return fmt::vformat(pattern, arguments);
}

std::string with_commas(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::optional<int> whole_number(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);
    if (text.empty() || !is_digit(text[0])) return std::nullopt;
    if (const auto plain = parse_decimal<int>(text)) return negative ? -*plain : *plain;
    const std::size_t e = std::min(text.find("e+"), text.find("E+"));
    const auto exponent = e == npos ? 0 : parse_decimal<std::uint8_t>(text.substr(e + 2));
    text = text.substr(0, e);
    const std::size_t point = std::min(text.find('.'), text.size());
    const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
    if (!exponent || fraction.find_first_not_of('0', *exponent) != npos) return std::nullopt;

    std::string digits(text.substr(0, point));
    digits.append(fraction.substr(0, *exponent)).resize(point + *exponent, '0');
    const auto value = parse_decimal<int>(digits);
    return value && negative ? -*value : value;
}

std::string shell_word(std::string_view text) {
    const auto plain = [](char c) { return is_letter(c) || is_digit(c) || contains("-_./", c); };
    if (std::ranges::all_of(text, plain)) return std::string(text);
    std::string word;
    for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
    return formatted("'{}'", word);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 40;
    return formatted("'{}{}", text.substr(0, longest), text.size() > longest ? "...'" : "'");
}

std::string_view take_letters(std::string_view& text) {
    const auto is_capital = [&](std::size_t at) { return text[at] != to_lower(text[at]); };
    const auto goes_on = [&](std::size_t at) {
        return is_letter(text[at]) && (!is_capital(at) || is_capital(at - 1));
    };
    while (!text.empty() && !is_letter(text[0])) text.remove_prefix(1);
    std::size_t size = std::min<std::size_t>(1, text.size());
    while (size < text.size() && goes_on(size)) ++size;
    return std::exchange(text, text.substr(size)).substr(0, size);
}

}  // namespace tilebase::detail
