#include "query/solve/grade/claims.hpp"

#include "query/solve/grade/boards.hpp"
#include "query/solve/grade/moves.hpp"
#include "query/solve/grade/words.hpp"
#include "query/solve/grade/wrappings.hpp"

namespace tilebase::detail {
namespace {

using Kind = Answer::Kind;
using Standing = Claim::Standing;
using Visit = std::function<bool(Claim&)>;

/// Of wrappings in wrappings. It bounds the time.
constexpr int deepest_wrapping = 3;

std::string_view stripped(std::string_view text) { return trim(text, " \t\r\n"); }

std::string_view from_to(std::string_view first, std::string_view last) {
    return {first.data(), last.data() + last.size()};
}

std::string_view take_last_line(std::string_view& text) {
    std::size_t start = text.size();
    while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r') --start;
    const std::string_view line = text.substr(start);
    text = text.substr(0, start);
    text.remove_suffix(text.ends_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

/// It is empty, or a rule.
bool is_spacer(std::string_view line) {
    return std::ranges::all_of(line, [](char c) { return contains(" \t-=*_~`+|#", c); });
}

std::optional<std::int64_t> count_in(std::string_view text) {
    const Answer answer = read_unlabelled(text, {});
    return answer.is_count() ? std::optional(answer.length) : std::nullopt;
}

/// Reads lines from the last to the first, since what matters most stands last.
class LineScanner {
public:
    LineScanner(std::string_view text, bool is_last, Notation notation, Among among, const Visit& visit)
        : text_(text), is_last_(is_last), notation_(notation), among_(among), visit_(visit) {}

    bool scan() {
        bool parted = false;
        for (std::string_view rest = text_; !rest.empty();) {
            const std::string_view line = take_last_line(rest);
            if (is_spacer(line)) {
                parted = true;
                continue;
            }
            const Answer answer = read_unlabelled(line, notation_);
            if (!is_bare(line, answer)) {
                if (scan_labels(line) || end_run()) return true;
                continue;
            }
            // A list that has not reached its first number goes on above an empty line.
            const bool alone = answer.says_unsolvable();
            if (((parted && run_from_ <= 1) || alone || run_is_alone_) && end_run()) return true;
            run_ = run_.empty() ? line : from_to(line, run_);
            run_from_ = answer.numbered_from;
            run_is_alone_ = alone;
            parted = false;
        }
        return end_run();
    }

    /// Moves outrank counts that stand before or after them, if one of those is their length.
    [[nodiscard]] Claim settled(Standing standing, std::string_view whole, std::string_view text) const {
        text = stripped(text);
        std::string_view moves = text;
        std::vector<std::int64_t> counts;
        const auto peel = [&](const auto& take) {
            for (std::string_view rest = moves; !rest.empty(); moves = rest = stripped(rest)) {
                const auto count = count_in(take(rest));
                if (!count) break;
                counts.push_back(*count);
            }
        };
        peel(take_line_of);
        peel(take_last_line);
        if (const std::size_t open = moves.rfind('('); open != npos && open > 0) {  // `DRD (3 moves)`
            const Answer aside = read_unlabelled(moves.substr(open), {MoveStyle::Number});
            if (aside.is_count()) counts.push_back(aside.length);
            if (aside.is_count()) moves = stripped(moves.substr(0, open));
        }
        Answer answer = counts.empty() ? Answer{} : read_unlabelled(moves, notation_);
        if (answer.has_moves() &&
            (among_ == Among::Boards || std::ranges::count(counts, answer.length) != 0)) {
            return {standing, whole, moves, std::move(answer)};
        }
        return {standing, whole, text, answer.has_moves() ? Answer{} : read_unlabelled(text, notation_)};
    }

private:
    /// A number of eight digits is a board.
    static bool is_bare(std::string_view line, const Answer& answer) {
        const bool is_one_tile = answer.has_moves() && answer.length == 1 && answer.steps[0].tile() != 0;
        return (answer.has_moves() || answer.kind == Kind::Distance) &&
               !((answer.is_count() || is_one_tile) && count_in(line) >= 10'000'000);
    }

    bool end_run() {
        const std::string_view run = std::exchange(run_, {});
        const bool lacks_start = std::exchange(run_from_, 0) > 1;
        if (run.empty() || (notation_.style == MoveStyle::Number && holds_board(run, notation_.style)))
            return false;
        Claim claim = settled(Standing::Bare, run, run);
        if (lacks_start) claim.answer = {};
        return visit_(claim);
    }

    /// The lines under this one, up to an empty line or a label.
    [[nodiscard]] std::string_view lines_under(std::string_view line) const {
        std::string_view rest = text_.substr(line.data() + line.size() - text_.data());
        std::string_view lines;
        for (bool parted = false; !rest.empty();) {
            const std::string_view next = take_line_of(rest);
            if (is_spacer(next)) {
                parted = !lines.empty();
                continue;
            }
            const Answer moves = read_moves(next, notation_);
            if (parted ? moves.numbered_from <= 1 : !moves.has_moves() && label_end(next) != npos) break;
            lines = lines.empty() ? next : from_to(lines, next);
            parted = false;
        }
        return lines;
    }

    /// What `value` claims under `name`. `is_open` says that it may go on below.
    std::optional<Claim> claim_under(std::string_view name, const Label& label, std::string_view value,
                                     bool is_open) {
        const bool below = is_open && is_spacer(value);
        if (below && (label.is_menu || (label.is_figure && count_in(run_)))) run_ = {};
        if (label.is_menu || (label.is_figure && starts_with_number(value))) return std::nullopt;

        const bool marks = label.marks && (!label.ends_in_is || label.says_answer);
        const std::string_view text = !below ? value : marks ? lines_under(value) : run_;
        const Standing standing = label.marks || label.says_answer ? Standing::Marked : Standing::Labelled;
        Claim claim = settled(standing, from_to(name, text.empty() ? value : text), text);
        if (const auto count = label.is_count ? count_in(claim.text) : std::nullopt)
            claim.answer = {Kind::Distance, *count};
        if (!agrees_with_label(name, claim.answer) || (below && text.empty() && !is_last_)) claim.answer = {};

        const Answer& answer = claim.answer;
        const bool is_named = answer.says_unsolvable() || (answer.has_moves() && label.says_moves) ||
                              (answer.is_count() && (label.is_count || standing == Standing::Marked));
        if (!marks && (!is_named || (below && standing != Standing::Marked))) return std::nullopt;
        if (below && !run_.empty() && run_.data() < claim.whole.data() + claim.whole.size()) run_ = {};
        return claim;
    }

    /// The end of the label after this one. A number before a colon may be that of a move.
    static std::size_t next_label_end(std::string_view line, std::size_t at) {
        for (std::size_t size = 0; (size = label_end(line.substr(at + 1))) != npos;) {
            at += 1 + size;
            if (!is_digit(line[at - 1])) return at;
        }
        return npos;
    }

    bool scan_labels(std::string_view line) {
        std::vector<Claim> claims;
        std::size_t start = 0;
        for (std::size_t end = label_end(line), next = 0; end != npos; end = next) {
            next = next_label_end(line, end);
            const std::string_view name = line.substr(start, end - start);
            const Label label(name);
            start = end + 1;
            if (next != npos && !label.says_moves && !label.is_count) continue;
            std::string_view value = line.substr(start, next == npos ? npos : next + 1 - start);
            if (next != npos) value = before_next_label(value);
            if (value.data() + value.size() <= line.data() + std::min(next, line.size()))
                start += value.size();
            if (auto claim = claim_under(name, label, value, next == npos))
                claims.push_back(std::move(*claim));
        }
        if (auto claim = start == 0 ? heading(line) : std::nullopt) claims.push_back(std::move(*claim));
        if (auto claim = claims.empty() ? sentence(line) : std::nullopt) claims.push_back(std::move(*claim));
        return !claims.empty() &&
               (end_run() || std::any_of(claims.rbegin(), claims.rend(), std::cref(visit_)));
    }

    /// `text` ends with that label. One that the grader does not know, such as `or maybe:`, spoils the
    /// answer.
    static std::string_view before_next_label(std::string_view text) {
        const std::size_t size = answer_size(text.substr(0, text.size() - 1));
        if (size == npos) return text;
        const Label next(text.substr(size));
        const bool is_known =
            next.says_moves || next.is_count || next.is_figure || next.says_board || text.ends_with("\":");
        return is_known ? text.substr(0, size) : text;
    }

    /// `### Final answer`, above lines that hold one.
    std::optional<Claim> heading(std::string_view line) {
        if (run_.empty() || line.size() > 40 || run_from_ > 1) return std::nullopt;
        const Label label(line);
        if (!label.marks && !label.is_menu) return std::nullopt;
        const std::string_view run = std::exchange(run_, {});
        if (label.is_menu) return std::nullopt;
        Claim claim = settled(Standing::Marked, from_to(line, run), run);
        if (claim.answer.is_count() && !label.says_answer) claim.standing = Standing::Bare;
        return claim;
    }

    /// `The answer is 3`, or `the path is DRD`; but not `the path is right`.
    [[nodiscard]] std::optional<Claim> sentence(std::string_view line) const {
        for (std::size_t at = line.size(); at-- > 8;) {
            const std::size_t size = line[at] != ' '                    ? 0
                                     : line.substr(at - 3, 3) == " is"  ? 3
                                     : line.substr(at - 4, 4) == " are" ? 4
                                                                        : 0;
            const std::size_t start = size == 0 ? 0 : line.rfind(' ', at - size - 1) + 1;
            if (size == 0 || (meaning_of(line.substr(start, at - size - start)) & Meaning::Mark) == 0)
                continue;
            const Label label(line.substr(0, at));
            const std::string_view rest = line.substr(at);
            Claim claim = settled(Standing::Marked, line, rest);
            if (claim.answer.kind == Kind::Unreadable)
                claim = settled(Standing::Marked, line, rest.substr(0, rest.find(". ")));
            const bool is_verdict = claim.answer.length == 1 && same_word(Lexer(rest).take(), "right");
            const bool is_answer = label.says_answer
                                       ? claim.answer.has_moves() || claim.answer.kind == Kind::Distance
                                       : claim.answer.has_moves(2);
            return label.marks && is_answer && !is_verdict ? std::optional(std::move(claim)) : std::nullopt;
        }
        return std::nullopt;
    }

    std::string_view text_;
    bool is_last_;  // No wrapping follows it.
    Notation notation_;
    Among among_;
    const Visit& visit_;
    std::string_view run_;  // The bare lines below the present one, which a label may yet take.
    int run_from_ = 0;
    bool run_is_alone_ = false;
};

bool scan_wrapped(std::string_view text, int depth, Notation notation, Among among, const Visit& visit) {
    const auto found =
        depth < deepest_wrapping ? wrappings_in(text, among == Among::Prose) : std::vector<Wrapping>();
    const char* end = text.data() + text.size();
    for (auto wrapping = found.rbegin();; ++wrapping) {
        const char* begin =
            wrapping == found.rend() ? text.data() : wrapping->whole.data() + wrapping->whole.size();
        LineScanner lines({begin, end}, wrapping == found.rbegin(), notation, among, visit);
        if (lines.scan()) return true;
        if (wrapping == found.rend()) return false;
        end = wrapping->whole.data();

        const auto scan_inside = [&](const Visit& each) {
            return scan_wrapped(wrapping->inside, depth + 1, notation, among, each);
        };
        if ((wrapping->is_code && holds_board(wrapping->inside, notation.style)) ||
            scan_inside([](const Claim& inner) { return inner.standing == Standing::Marked; })) {
            if (scan_inside(visit)) return true;
            continue;
        }
        Claim claim = lines.settled(Standing::Marked, wrapping->whole, wrapping->inside);
        if (claim.answer.kind == Kind::Unreadable && label_end(claim.text) != npos)
            claim.answer = read_answer(claim.text, notation);
        if (!wrapping->closed) claim.answer = {};
        if (visit(claim)) return true;
    }
}

}  // namespace

bool visit_claims(std::string_view text, Notation notation, Among among, const Visit& visit) {
    std::string_view above = stripped(text);
    const std::string_view last = trim(take_last_line(above));
    if (!last.starts_with("####") || is_spacer(last)) return scan_wrapped(text, 0, notation, among, visit);

    const std::string_view inside = last.substr(last.find_first_not_of('#'));
    bool done = false;
    const bool has_own_mark = scan_wrapped(inside, 0, notation, among, [&](Claim& claim) {
        done = claim.standing == Standing::Marked && visit(claim);
        return claim.standing == Standing::Marked;
    });
    if (!has_own_mark) {
        Claim claim =
            LineScanner(inside, true, notation, among, visit).settled(Standing::Marked, last, inside);
        done = visit(claim);
    }
    return done || scan_wrapped(above, 0, notation, among, visit);
}

}  // namespace tilebase::detail
