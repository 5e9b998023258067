// A whole output, cut into its boards and what it says between them.
#pragma once

#include "query/grade/boards.hpp"
#include "query/grade/claims.hpp"

namespace tilebase::detail {

struct Piece {
    ShownBoard shown;
    /// What is said since the last board: moves, "no solution", or a marked answer that cannot be read.
    std::vector<Claim> before;
    std::string_view text_before;

    [[nodiscard]] bool is_end() const { return shown.line == 0; }
};

/// The last of them has no board.
std::vector<Piece> pieces_of(std::string_view text, const Spelling& spelling, std::vector<Shape> shapes,
                             Notation notation);

/// Does the text say that it takes so many moves?
bool says_length(std::string_view text, int length);

}  // namespace tilebase::detail
