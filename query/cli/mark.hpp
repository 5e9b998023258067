// What `check` makes of one answer, as the fields of a row.
#pragma once

#include "query/cli/report.hpp"
#include "tilebase/grade.hpp"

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

/// The keys that a rubric adds after the error, and their fields.
std::vector<std::string_view> last_mark_keys(const Rubric& rubric);
std::string last_mark_fields(Format format, const Rubric& rubric, std::span<const Distance> distances,
                             const std::optional<std::string>& answer);

/// `moves 2 and 5 led away`, from the distances of a review; or nothing.
std::string name_mistakes(std::span<const Distance> distances);

}  // namespace tilebase::detail
