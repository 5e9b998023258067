// The claims of lines that no tag, box or code block wraps.
#pragma once

#include "core/text.hpp"
#include "query/grade/claims.hpp"

namespace tilebase::detail {

/// As `visit_claims`. The text `is_last` if no wrapping follows it.
bool visit_lines(std::string_view text, bool is_last, Notation notation, Among among,
                 const VisitClaim& visit);

/// What `text` says as a whole. Moves outrank counts beside them, if one of those is their length.
Claim settled(Claim::Standing standing, std::string_view whole, std::string_view text, Notation notation,
              Among among);

/// A quick test that most prose fails, and no answer does.
bool may_be_an_answer(std::string_view line, MoveStyle style);

/// It is empty, or a rule.
bool is_spacer(std::string_view line);

std::string_view take_last_line(std::string_view& text);

inline std::string_view stripped(std::string_view text) { return trim(text, " \t\r\n"); }

}  // namespace tilebase::detail
