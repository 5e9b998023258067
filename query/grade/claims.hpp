// The places in a longer text that may hold its answer. Nothing here knows the puzzle.
#pragma once

#include <functional>

#include "query/grade/answer.hpp"

namespace tilebase::detail {

struct Claim {
    enum class Standing {
        Marked,      ///< By a tag, a box, a code block, `####` or a label. It need not be readable.
        Bare,        ///< Lines that hold nothing else.
        Labelled,    ///< Under a label that is no mark, but speaks of moves or of a length.
        Withdrawal,  ///< It announces a final answer that cannot be read, so none before it is one.
    };

    Standing standing;
    std::string_view whole;  ///< With its mark.
    std::string_view text;
    Answer answer;
    bool says_answer = false;  ///< It is given as the answer, and not as one figure of a report.
};

/// Between the boards of a trace, figures beside moves are ignored, and fences may belong to the boards.
enum class Among { Prose, Boards };

using VisitClaim = std::function<bool(Claim&)>;

/// Calls `visit` with each claim, from the last to the first, until it returns true. Returns whether it did.
bool visit_claims(std::string_view text, Notation notation, Among among, const VisitClaim& visit);

/// The text less a terminal's colours. It may point into `room`.
std::string_view without_colours(std::string_view text, std::string& room);

/// The text less what its author only thought. It may point into `room`.
std::string_view without_thinking(std::string_view text, std::string& room);

/// A quick test that most prose fails, and no answer does.
bool may_be_an_answer(std::string_view line, MoveStyle style);

}  // namespace tilebase::detail
