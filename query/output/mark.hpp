// What `check` makes of one answer, as the fields of a row.
#pragma once

#include "query/output/report.hpp"
#include "tilebase/grade.hpp"

namespace tilebase::detail {

inline constexpr std::array<std::string_view, 5> mark_keys{"answers", "verdict", "length", "first_mistake",
                                                           "left"};

/// Writes a row from `answers` on. That is a value of the format already; `grade` gives only the numbers.
void write_mark(Output& out, Format format, std::string_view answers, std::string_view verdict,
                const Grade& grade);

}  // namespace tilebase::detail
