// Tags, boxes and code blocks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilebase::detail {

struct Wrapping {
    std::string_view whole;
    std::string_view inside;
    bool closed;  ///< Otherwise it runs to the end.
    bool is_code;
};

/// The outermost of those that mark an answer, in order.
std::vector<Wrapping> wrappings_in(std::string_view text, bool with_code);

/// The text less a terminal's colours. It may point into `room`.
std::string_view without_colours(std::string_view text, std::string& room);

/// The text less what its author only thought. It may point into `room`.
std::string_view without_thinking(std::string_view text, std::string& room);

}  // namespace tilebase::detail
