// The answer in a longer text, chosen by where it stands. docs/grading.md has the rules.
#pragma once

#include "query/grade/answer.hpp"

namespace tilebase::detail {

struct Extracted {
    std::optional<std::string> text;  ///< Nothing if no place in the text holds an answer.
    Answer answer;
};

Extracted extract(std::string_view text, Notation notation);

}  // namespace tilebase::detail
