// Advice that works: a flag is suggested only after it has been tried on the record, and gave a legal board.
#pragma once

#include <vector>

#include "core/gaps.hpp"

namespace tilebase::detail {

/// Advice is sought in no longer a text, so that a bad record costs little.
inline constexpr std::size_t longest_advised = 4096;

using Flags = std::vector<std::string>;

inline std::string either(const Flags& flags) {
    return flags.size() == 1 ? flags[0] : flags[0] + " or " + flags[1];
}

inline bool is_legal_as(std::string_view text, const Spelling& spelling) {
    return is_legal_board(read_cells(text, spelling), spelling);
}

/// --pad-zero, --blank or --size, for a text whose cells are no legal board: a clause that starts with `; `,
/// or nothing.
std::string spelling_advice(std::string_view text, const Cells& cells, const Spelling& spelling);

}  // namespace tilebase::detail
