// Advice on fields. As with spellings, a flag has been tried on the record before it is suggested.
// Each function returns a clause that starts with `; `, or nothing.
#pragma once

#include "query/read/plan.hpp"
#include "query/read/spelling_advice.hpp"

namespace tilebase::detail {

/// --column, by number, for a record in which the plan finds no board.
std::string column_advice(const Record& record, const Spelling& spelling);

/// `--column NAME` or the like, by the place's name, else by its number if it is in a table; or nothing.
std::string flag_for(std::string_view flag, const Form& form, std::size_t place, bool in_table);

/// The legal boards that runs of cells in a line or an array make, whatever parts them.
std::vector<Board> runs_in(const Record& record, const Spelling& spelling);

/// --column or --pairs, for a record whose plan is a doubt.
std::string doubt_advice(const Form& form, const Plan& plan, const Record& record,
                         const ReadOptions& options);

/// Is a JSON field's text a list of records?
bool holds_many(std::string_view text, const Spelling& spelling);

/// A `jq` command, for a JSON record that holds many.
std::string nesting_advice(const Form& form, const Record& record, const Spelling& spelling);

}  // namespace tilebase::detail
