// What `check` makes of one answer, as a line of text or as the fields of a row.
#pragma once

#include "query/output/report.hpp"
#include "tilebase/grade.hpp"

namespace tilebase::detail {

inline constexpr std::array<std::string_view, 5> mark_keys{"answers", "verdict", "length", "first_mistake",
                                                           "left"};

/// Why an answer is not right, for a person.
std::string why_wrong(const Grade& grade, std::string_view answer, MoveStyle style);

/// Writes a row from `answers` on. That is a value of the format already; `grade` gives only the numbers.
void write_mark(Output& out, Format format, std::string_view answers, std::string_view verdict,
                const Grade& grade);

}  // namespace tilebase::detail
