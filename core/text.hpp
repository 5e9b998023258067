// Small string helpers. All are ASCII only, so that no locale changes an answer.
#pragma once

// No locale, as fmt says that before version 11 and since: it would be much of a small program.
// NOLINTBEGIN(modernize-macro-to-enum)
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#define FMT_USE_LOCALE 0
// NOLINTEND(modernize-macro-to-enum)
// So this fmt needs a namespace of its own, or the linker would mix it with that of the user's program.
#define FMT_BEGIN_NAMESPACE \
    namespace fmt {         \
    inline namespace in_tilebase {
#define FMT_END_NAMESPACE \
    }                     \
    }
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace tilebase::detail {

inline constexpr std::size_t npos = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

constexpr bool contains(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }
/// The same for a few characters, which are compared without a call.
template <std::size_t Size>
constexpr bool contains(const char (&characters)[Size], char c) {
    return std::count(characters, characters + Size - 1, c) != 0;
}
constexpr bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string lowercase(std::string_view text);

inline bool same_word(std::string_view word, std::string_view lower) {
    return std::ranges::equal(word, lower, {}, to_lower);
}

inline const char* text_end(std::string_view text) { return text.data() + text.size(); }

/// Takes the next run of letters off `text`. A capital starts a new one, as in `movesToGoal`.
std::string_view take_letters(std::string_view& text);

/// The enumerator that has this name, in any case. The names are in the enumerators' order.
template <class Enum, std::size_t Size>
std::optional<Enum> named(std::string_view text, const std::array<std::string_view, Size>& names) {
    const auto name = std::ranges::find(names, lowercase(text));
    return name != names.end() ? std::optional(static_cast<Enum>(name - names.begin())) : std::nullopt;
}

/// Without the spaces and tabs around it.
constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) text.remove_prefix(1);
    while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
    return text;
}
std::string_view trim(std::string_view text, std::string_view margin);

/// `181,440`
std::string with_commas(std::uint64_t number);

/// A user's text in quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view text);

/// `text`, quoted if a shell would take it apart.
std::string shell_word(std::string_view text);

/// The value of `text` if it is nothing but decimal digits, and fits.
template <std::integral Number>
std::optional<Number> parse_decimal(std::string_view text) {
    if (text.empty() || !is_digit(text.front())) return std::nullopt;
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

/// The value of `3`, `-1`, `3.00` or `3.1e+01`, if it is whole and fits.
std::optional<int> whole_number(std::string_view text);

/// fmt::vformat. Only text.cpp compiles the whole of that library.
std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

template <class... Arguments>
std::string formatted(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
#if FMT_VERSION >= 100000
    return format_arguments(pattern.get(), fmt::make_format_args(arguments...));
#else
    return format_arguments(pattern, fmt::make_format_args(arguments...));
#endif
}

/// `1 move`, `2 moves`
inline std::string counted(std::uint64_t count, std::string_view noun) {
    return formatted("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

}  // namespace tilebase::detail
