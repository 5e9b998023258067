// The places in a longer text that may hold its answer. Nothing here knows the puzzle.
#pragma once

#include <functional>

#include "query/grade/answer.hpp"

namespace tilebase::detail {

struct Claim {
    enum class Standing {
        Strong,  ///< Marked by a tag, a box, a code block, `####` or a plain label. It need not be readable.
        Weak,    ///< Marked by a label that has other words too.
        Bare,    ///< Lines that hold nothing else.
        Labelled,    ///< Under a label that is no mark, but speaks of moves or of a length.
        Withdrawal,  ///< It announces a final answer that cannot be read, so none before it is one.
    };

    [[nodiscard]] bool is_marked() const { return standing <= Standing::Weak; }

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

/// Takes the last line off the text.
std::string_view take_last_line(std::string_view& text);

/// The text on each side of a claim's answer, up to one of these signs or the end of the line. It is cut
/// short, which keeps the time linear.
std::array<std::string_view, 2> around(const Claim& claim, std::string_view text, std::string_view signs);

/// Is the claim's sentence an instruction, a condition or a question?
bool is_supposed(const Claim& claim, std::string_view text);

/// A quick test that most prose fails, and no answer does.
bool may_be_an_answer(std::string_view line, MoveStyle style);

}  // namespace tilebase::detail
