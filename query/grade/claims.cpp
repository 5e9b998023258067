#include "query/grade/claims.hpp"

#include "query/grade/boards.hpp"
#include "query/grade/line_claims.hpp"
#include "query/grade/wrappings.hpp"

namespace tilebase::detail {
namespace {

/// Of wrappings in wrappings. It bounds the time.
constexpr int deepest_wrapping = 3;

struct WrappingScanner {
    [[nodiscard]] bool scan(std::string_view text, int depth, const VisitClaim& visit) const {
        const auto found =
            depth < deepest_wrapping ? wrappings_in(text, among == Among::Prose) : std::vector<Wrapping>();
        const char* end = text.data() + text.size();
        for (auto wrapping = found.rbegin(); wrapping != found.rend(); ++wrapping) {
            const std::string_view after(wrapping->whole.data() + wrapping->whole.size(), end);
            if (visit_lines(after, wrapping == found.rbegin(), notation, among, visit) ||
                scan(*wrapping, depth, visit)) {
                return true;
            }
            end = wrapping->whole.data();
        }
        return visit_lines({text.data(), end}, found.empty(), notation, among, visit);
    }

    /// It is one claim, unless it holds marks of its own, or is a code block that holds a board.
    [[nodiscard]] bool scan(const Wrapping& wrapping, int depth, const VisitClaim& visit) const {
        const auto is_mark = [](const Claim& inner) { return inner.standing == Claim::Standing::Marked; };
        if ((wrapping.is_code && holds_board(wrapping.inside, notation.style)) ||
            scan(wrapping.inside, depth + 1, is_mark)) {
            return scan(wrapping.inside, depth + 1, visit);
        }
        Claim claim = settled(Claim::Standing::Marked, wrapping.whole, wrapping.inside, notation, among);
        claim.says_answer = true;
        if (claim.answer.kind == Answer::Kind::Unreadable && label_end(claim.text) != npos) {
            claim.answer = read_answer(claim.text, notation);
        }
        if (!wrapping.closed) claim.answer = {};
        return visit(claim);
    }

    Notation notation;
    Among among;
};

}  // namespace

bool visit_claims(std::string_view text, Notation notation, Among among, const VisitClaim& visit) {
    notation.in_text = true;
    const WrappingScanner scanner{notation, among};
    std::string_view above = stripped(text);
    const std::string_view last = trim(take_last_line(above));
    if (!last.starts_with("####") || is_spacer(last)) return scanner.scan(text, 0, visit);
    return scanner.scan({last, last.substr(last.find_first_not_of('#')), true, false}, 0, visit) ||
           scanner.scan(above, 0, visit);
}

}  // namespace tilebase::detail
