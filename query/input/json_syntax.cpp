#include "query/input/json_syntax.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

using Json = nlohmann::json;

/// The library insists on UTF-8, and takes a NUL for the end.
std::string as_ascii(std::string_view text) {
    std::string ascii(text);
    std::ranges::replace_if(
        ascii, [](char c) { return !is_ascii(c) || c == '\0'; }, '?');
    return ascii;
}

/// Builds nothing, and notes where the first error is.
struct ErrorFinder final : nlohmann::json_sax<Json> {
    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool start_object(std::size_t) override { return true; }
    bool key(string_t&) override { return true; }
    bool end_object() override { return true; }
    bool start_array(std::size_t) override { return true; }
    bool end_array() override { return true; }
    bool parse_error(std::size_t bytes_read, const std::string&, const Json::exception&) override {
        position = bytes_read;
        return false;
    }

    std::size_t position = 0;
};

}  // namespace

bool is_json(std::string_view text) {
    ErrorFinder finder;
    return Json::sax_parse(as_ascii(text), &finder);
}

bool is_json_so_far(std::string_view text) {
    ErrorFinder finder;
    return Json::sax_parse(as_ascii(text), &finder) || finder.position > text.size();
}

std::optional<std::string> without_escapes(std::string_view value) {
    if (value[0] != '"' || !contains(value, '\\')) return std::nullopt;
    Json string = Json::parse(value, nullptr, false);
    if (!string.is_string()) string = Json::parse(as_ascii(value), nullptr, false);
    return string.is_string() ? std::optional(concat('"', string.get<std::string>(), '"')) : std::nullopt;
}

}  // namespace tilebase::detail
