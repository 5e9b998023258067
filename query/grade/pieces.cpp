#include "query/grade/pieces.hpp"

#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

std::vector<Claim> said_in(std::string_view text, Notation notation) {
    std::vector<Claim> said;
    visit_claims(text, notation, Among::Boards, [&](Claim& claim) {
        const bool is_spoiled = claim.standing != Claim::Standing::Bare &&
                                claim.answer.kind == Answer::Kind::Unreadable && !claim.text.empty();
        if (claim.answer.has_moves() || claim.answer.says_unsolvable() || is_spoiled) {
            said.push_back(std::move(claim));
        }
        return false;
    });
    std::ranges::reverse(said);
    // Beside a list of tiles, a lone number is a figure.
    if (notation.style == MoveStyle::Number &&
        std::ranges::any_of(said, [](const Claim& claim) { return claim.answer.has_moves(2); })) {
        std::erase_if(
            said, [](const Claim& claim) { return claim.answer.has_moves() && !claim.answer.has_moves(2); });
    }
    return said;
}

}  // namespace

std::vector<Piece> pieces_of(std::string_view text, const Spelling& spelling, std::vector<Shape> shapes,
                             Notation notation) {
    std::vector<ShownBoard> boards = boards_in(text, spelling, std::move(shapes), notation.style);
    boards.push_back({text.substr(text.size())});
    std::vector<Piece> pieces;
    pieces.reserve(boards.size());
    const char* end = text.data();
    for (std::size_t i = 0; i < boards.size(); ++i) {
        ShownBoard& shown = boards[i];
        // A goal that stands beside a board is no step.
        const auto is_beside = [&](std::size_t other) {
            return other < boards.size() && boards[other].line == shown.line &&
                   !Label(boards[other].label).calls_goal;
        };
        if (shown.board && (is_beside(i - 1) || is_beside(i + 1)) && Label(shown.label).calls_goal) continue;
        const std::string_view before(end, shown.text.data());
        end = shown.text.data() + shown.text.size();
        pieces.push_back({std::move(shown), said_in(before, notation), before});
    }
    return pieces;
}

bool says_length(std::string_view text, int length) {
    Lexer words(text);
    for (std::string_view last, word; !(word = words.take()).empty(); last = word) {
        if ((meaning_of(word) & Meaning::Unit) != 0 && whole_number(last) == length) return true;
        // `Step 0` only numbers a board, unless there is a move to number.
        if (length > 0 && (meaning_of(last) & Meaning::Unit) != 0 && whole_number(word) == length) {
            return true;
        }
    }
    return visit_claims(text, {}, Among::Boards, [&](const Claim& claim) {
        const bool is_of_moves = claim.standing == Claim::Standing::Marked || Label(claim.whole).says_moves;
        return is_of_moves && !claim.text.empty() && claim.answer.length == length &&
               (claim.answer.is_count() || claim.answer.kind == Answer::Kind::Moves);
    });
}

}  // namespace tilebase::detail
