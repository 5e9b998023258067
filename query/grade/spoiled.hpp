// Boards that cannot be read: what is left of a text, and nearly has the shape of a legal board beside it.
#pragma once

#include "query/grade/boards.hpp"
#include "query/grade/rows.hpp"

namespace tilebase::detail {

/// Among the lines that are not used, and beside the `legal` boards, which are in order. Where there are
/// none, boards have the shape `expected`.
std::vector<ShownBoard> spoiled_boards(std::span<const PlacedLine> lines, std::span<const ShownBoard> legal,
                                       Shape expected, const Spelling& spelling, MoveStyle style);

}  // namespace tilebase::detail
