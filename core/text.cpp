#include "core/text.hpp"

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

std::string with_commas(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 40;
    return concat("'", text.substr(0, longest), text.size() > longest ? "...'" : "'");
}

}  // namespace tilebase::detail
