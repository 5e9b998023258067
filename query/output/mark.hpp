// What `check` makes of one answer, as the fields of a row.
#pragma once

#include "query/output/report.hpp"

namespace tilebase::detail {

inline constexpr std::array<std::string_view, 5> mark_keys{"answers", "verdict", "length", "first_mistake",
                                                           "left"};

/// The numbers of a grade.
struct Mark {
    std::optional<std::int64_t> length;
    std::optional<std::int64_t> first_mistake;
    std::optional<std::int64_t> left;
};

/// Writes a row from `answers` on. That is a value of the format already.
void write_mark(Output& out, Format format, std::string_view answers, std::string_view verdict,
                const Mark& mark);

}  // namespace tilebase::detail
