// A record and its plan to a puzzle.
// A start or a goal that cannot be read is invalid: nothing takes its place.
#pragma once

#include "query/read/plan.hpp"
#include "query/read/puzzle.hpp"

namespace tilebase::detail {

/// For a record that is a fault, or a board with nothing beside it.
void read_plain(const Record& record, const Spelling& spelling, Puzzle& puzzle);

/// `in_table` says that the record may have more or fewer fields than its form.
void read_planned(const Record& record, const Form& form, const Plan& plan, bool in_table,
                  const ReadOptions& options, Puzzle& puzzle);

}  // namespace tilebase::detail
