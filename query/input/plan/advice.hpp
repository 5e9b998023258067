// Advice that works: a flag is suggested only after it has been tried on the record, and gave a legal board.
// Each function returns a clause that starts with `; `, or nothing.
#pragma once

#include "query/input/plan/plan.hpp"

namespace tilebase::detail {

/// --pad-zero, --blank or --size, for a text whose cells are no legal board.
std::string spelling_advice(std::string_view text, const Cells& cells, const Spelling& spelling);

/// --column, by number, for a record in which the plan finds no board.
std::string column_advice(const Record& record, const Spelling& spelling);

/// --column or --pairs, for a record whose plan is a doubt.
std::string doubt_advice(const Form& form, const Plan& plan, const Record& record,
                         const ReadOptions& options);

/// Is a JSON field's text a list of records?
bool holds_many(std::string_view text, const Spelling& spelling);

/// A `jq` command, for a JSON record that holds many.
std::string nesting_advice(const Form& form, const Record& record, const Spelling& spelling);

}  // namespace tilebase::detail
