// Finding boards in a line that holds other text too.
#pragma once

#include <vector>

#include "query/input/reader.hpp"

namespace tilebase::detail {

struct Labelled {
    Cells cells;
    Role role;
    std::string_view text;
};

/// Packed rows of two, such as `10/23`, are a date among other text, unless a shape was asked for.
inline bool may_be_date(const Cells& cells, const Spelling& spelling) {
    return cells.packed && cells.count == 2 * cells.rows && !spelling.shape;
}

/// The boards that are set off in a line: packed, quoted, bracketed, a field of their own, or after a colon.
/// Bare numbers among others are never one. If any is legal, the look-alikes are left out.
std::vector<Labelled> boards_in(std::string_view line, const Spelling& spelling);

/// Makes a record of a line that holds these boards: one, or with --pairs a start and its goal.
void read_labelled(std::string_view line, const std::vector<Labelled>& boards, const ReadOptions& options,
                   Record& record);

}  // namespace tilebase::detail
