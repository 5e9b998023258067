// Small string helpers. All are ASCII only, so that no locale changes an answer.
#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilebase::detail {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

constexpr bool contains(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }
constexpr bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text, std::string_view margin = " \t");

/// `181,440`
std::string with_commas(std::uint64_t number);

/// A user's text in quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view text);

/// The value of `text` if it is nothing but decimal digits, and fits.
template <std::integral Number>
std::optional<Number> parse_decimal(std::string_view text) {
    if (text.empty() || !is_digit(text.front())) return std::nullopt;
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

/// Joins strings and numbers.
template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    const auto append = [&text]<class Part>(const Part& part) {
        if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
            text += std::to_string(part);
        } else {
            text += part;
        }
    };
    (append(parts), ...);
    return text;
}

/// `1 move`, `2 moves`
inline std::string counted(std::uint64_t count, std::string_view noun) {
    return concat(with_commas(count), " ", noun, count == 1 ? "" : "s");
}

}  // namespace tilebase::detail
