#include "query/grade/claims.hpp"

#include "core/cells.hpp"
#include "query/grade/boards.hpp"
#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

using Standing = Claim::Standing;

/// A tag, a box or a code block.
struct Wrapping {
    std::string_view whole;
    std::string_view inside;
    bool closed;  ///< Otherwise it runs to the end.
    bool is_code;
};

struct Tag {
    std::size_t begin = npos;
    std::size_t end = npos;
    std::string_view name{};
    bool closes = false;
};

/// The first from `at` on that has one of these names, in any case.
Tag find_tag(std::string_view text, std::size_t at, std::initializer_list<std::string_view> names) {
    for (; (at = text.find('<', at)) != npos; ++at) {
        const bool closes = text.substr(at + 1).starts_with('/');
        const std::size_t first = at + (closes ? 2 : 1);
        for (const std::string_view name : names) {
            const std::size_t end = first + name.size();
            const bool fits = end < text.size() && text[end] == '>';
            if (fits && same_word(text.substr(first, name.size()), name)) return {at, end + 1, name, closes};
        }
    }
    return {};
}

Wrapping wrapping_of(std::string_view text, std::size_t begin, std::size_t first, std::size_t last,
                     std::size_t end) {
    return {text.substr(begin, end - begin), text.substr(first, last - first), last < text.size(), false};
}

/// A tag that opens again before it closes was only spoken of.
Wrapping tagged(std::string_view text, Tag open) {
    Tag next;
    while ((next = find_tag(text, open.end, {open.name})).begin != npos && !next.closes) open = next;
    return wrapping_of(text, open.begin, open.end, next.begin, next.end);
}

Wrapping boxed(std::string_view text, std::size_t begin) {
    const std::size_t first = text.find('{', begin) + 1;
    std::size_t last = first;
    for (int depth = 1; last < text.size(); ++last) {
        depth += text[last] == '{' ? 1 : text[last] == '}' ? -1 : 0;
        if (depth == 0) break;
    }
    return wrapping_of(text, begin, first, last, last + 1);
}

Wrapping fenced(std::string_view text, std::size_t begin) {
    const std::size_t first = std::min(text.find_first_not_of('`', begin), text.size());
    const std::size_t last = text.find("```", first);
    Wrapping block = wrapping_of(text, begin, first, last, text.find_first_not_of('`', last));
    block.is_code = true;
    // One word beside the fence names the language, if more follows.
    std::string_view rest = block.inside;
    const std::string_view language = trim(take_line_of(rest));
    if (!contains(language, ' ') && !stripped(rest).empty()) block.inside = rest;
    return block;
}

/// The outermost of those that mark an answer, in order.
std::vector<Wrapping> wrappings_in(std::string_view text, bool with_code) {
    const auto find_open = [&](std::size_t at) {
        Tag tag;
        while ((tag = find_tag(text, at, {"answer", "final_answer", "solution", "action"})).closes) {
            at = tag.end;
        }
        return tag;
    };
    const auto find_box = [&](std::size_t at) {
        while ((at = text.find("\\boxed", at)) != npos && !contains(text.substr(at + 6, 2), '{')) ++at;
        return at;
    };
    std::vector<Wrapping> found;
    Tag tag = find_open(0);
    std::size_t box = find_box(0);
    std::size_t fence = with_code ? text.find("```") : npos;
    for (std::size_t first = 0; (first = std::min({tag.begin, box, fence})) != npos;) {
        found.push_back(first == box     ? boxed(text, box)
                        : first == fence ? fenced(text, fence)
                                         : tagged(text, tag));
        const std::size_t end = text_end(found.back().whole) - text.data();
        if (tag.begin < end) tag = find_open(end);
        if (box < end) box = find_box(end);
        if (fence < end) fence = text.find("```", end);
    }
    return found;
}

std::optional<std::int64_t> count_in(std::string_view text) {
    if (!starts_with_number(text) && !contains(text, '\\')) return std::nullopt;
    const Answer answer = read_unlabelled(text, {});
    return answer.is_count() ? std::optional(answer.length) : std::nullopt;
}

/// It is empty, or a rule.
bool is_spacer(std::string_view line) {
    return std::ranges::all_of(line,
                               [](char c) { return !is_alphanumeric(c) && contains(" \t-=*_~`+|#", c); });
}

/// What `text` says as a whole. Moves outrank counts beside them, if one of those is their length.
Claim settled(Standing standing, std::string_view whole, std::string_view text, Notation notation,
              Among among) {
    text = stripped(text);
    if (text.empty()) text = whole.substr(whole.size());  // So that it still has a place.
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
    if (counts.empty()) return {standing, whole, text, read_unlabelled(text, notation)};
    Answer answer = read_unlabelled(moves, notation);
    const bool moves_outrank = among == Among::Boards || std::ranges::count(counts, answer.length) != 0;
    if (answer.has_moves() && moves_outrank) {
        return {standing, whole, moves, std::move(answer)};
    }
    return {standing, whole, text, answer.has_moves() ? Answer{} : read_unlabelled(text, notation)};
}

/// Finds the claims of lines that no tag, box or code block wraps. It reads from the last to the first, since
/// what matters most stands last.
class LineScanner {
public:
    /// The text `is_last` if no wrapping follows it.
    LineScanner(std::string_view text, bool is_last, Notation notation, Among among, const VisitClaim& visit)
        : text_(text),
          is_last_(is_last),
          notation_(notation),
          among_(among),
          visit_(visit),
          claimed_from_(text_end(text)) {}

    bool scan() {
        bool parted = false;
        std::string_view below;
        for (std::string_view rest = text_, line; !rest.empty(); below = line) {
            line = take_last_line(rest);
            if (is_spacer(line)) {
                parted = true;
                continue;
            }
            const Answer answer =
                may_be_an_answer(line, notation_.style) ? read_unlabelled(line, notation_) : Answer{};
            if (!is_bare(line, answer, below)) {
                if (scan_labels(line) || end_run()) return true;
                continue;
            }
            // A list that has not reached its first number goes on above an empty line.
            const bool is_cut_off = parted && run_from_ <= 1;
            const bool alone = answer.says_unsolvable();
            const bool starts_new_run = is_cut_off || alone || run_is_alone_;
            if (starts_new_run && end_run()) return true;
            run_ = run_.empty() ? line : from_to(line, run_);
            run_from_ = answer.numbered_from;
            run_is_alone_ = alone;
            parted = false;
        }
        return end_run();
    }

private:
    /// A number of eight digits is a board, and one above a row of so many cells is its size.
    static bool is_bare(std::string_view line, const Answer& answer, std::string_view below) {
        if (!answer.says_something()) return !answer.remark.empty();
        const auto count = answer.is_count() || answer.length == 1 ? count_in(line) : std::nullopt;
        if (!count || *count < 2) return true;
        const bool is_size = answer.is_count() && bare_row_width(below) == *count;
        return *count < 10'000'000 && !is_size;
    }

    [[nodiscard]] Claim claim_of(const Label& label, std::string_view whole, std::string_view text) const {
        const Standing mark = label.is_plain ? Standing::Strong : Standing::Weak;
        Claim claim = settled(label.marks || label.says_answer ? mark : Standing::Labelled, whole, text,
                              notation_, among_);
        claim.says_answer = label.says_answer;
        return claim;
    }

    bool end_run() {
        const std::string_view run = std::exchange(run_, {});
        const bool lacks_start = std::exchange(run_from_, 0) > 1;
        const bool is_board =
            notation_.style == MoveStyle::Number && find_board(run, notation_.style) != nullptr;
        if (run.empty() || is_board) return false;
        Claim claim = settled(Standing::Bare, run, run, notation_, among_);
        if (lacks_start) claim.answer = {};
        return visit_(claim);
    }

    /// The lines under this one, up to an empty line or a label.
    [[nodiscard]] std::string_view lines_under(std::string_view line) const {
        std::string_view lines;
        bool parted = false;
        for (std::string_view rest(text_end(line), claimed_from_); !rest.empty();) {
            const std::string_view next = take_line_of(rest);
            if (is_spacer(next)) {
                parted = !lines.empty();
                continue;
            }
            const Answer moves = read_moves(next, notation_);
            const bool ends_answer =
                parted ? moves.numbered_from <= 1 : !moves.has_moves() && label_end(next) != npos;
            if (ends_answer) break;
            lines = lines.empty() ? next : from_to(lines, next);
            parted = false;
        }
        return lines;
    }

    /// The rest of a line goes on below while a bracket is open, or after a comma if moves follow.
    [[nodiscard]] std::string_view continued(std::string_view value) const {
        std::string_view rest(text_end(value), claimed_from_);
        take_line_of(rest);
        std::int64_t open = open_brackets(value);
        const bool moves_follow = !run_.empty() && run_.data() == rest.data();
        const bool ends_in_comma = open <= 0 && trim(value).ends_with(',');
        if (ends_in_comma && moves_follow) return from_to(value, run_);
        while (open > 0 && !rest.empty()) {
            const std::string_view next = take_line_of(rest);
            open += open_brackets(next);
            value = from_to(value, open > 0 ? next : next.substr(0, next.rfind(']') + 1));
        }
        return value;
    }

    /// The lines under a menu are no answer. Nor is a number under a figure, or under any label that speaks
    /// of neither moves nor a length.
    [[nodiscard]] bool disowns_run(const Label& label) const {
        const bool disowns_numbers = label.is_figure || label.is_bound || !label.names_answer();
        return label.is_menu || (disowns_numbers && count_in(run_));
    }

    /// What `value` claims under `name`. It `ends_line` unless another label follows.
    std::optional<Claim> claim_under(std::string_view name, const Label& label, std::string_view value,
                                     bool ends_line) {
        const bool below = ends_line && is_spacer(value);
        if (below && disowns_run(label)) run_ = {};
        if (label.is_menu || label.takes_as_figure(value)) return std::nullopt;
        // Any other label has only the rest of its line.
        if (!label.names_answer() && (below || !may_be_an_answer(value, notation_.style))) {
            return std::nullopt;
        }

        const bool marks = label.marks && (!label.ends_in_is || label.says_answer);
        const std::string_view text = !below  ? (ends_line && label.names_answer() ? continued(value) : value)
                                      : marks ? lines_under(value)
                                              : run_;
        Claim claim = claim_of(label, from_to(name, text.empty() ? value : text), text);
        // `Final answer: the path is DRD`
        const bool may_speak =
            claim.answer.kind == Answer::Kind::Unreadable && ends_line && label.says_answer;
        if (auto spoken = may_speak ? sentence(value) : std::nullopt;
            spoken && spoken->answer.says_something()) {
            const bool is_all =
                std::string_view(value.data(), spoken->text.data()).find_first_of(",.;") == npos;
            if (is_all) {
                std::tie(claim.text, claim.answer) = std::pair(spoken->text, std::move(spoken->answer));
            }
        }
        if (const auto count = label.is_count ? count_in(claim.text) : std::nullopt) {
            claim.answer = {Answer::Kind::Distance, *count};
        }
        const bool leads_to_wrapping = below && text.empty() && !is_last_;
        const bool is_cut = open_brackets(text) > 0 || leads_to_wrapping;
        if (is_cut) claim.answer = {};
        if (claim.answer.kind != Answer::Kind::Unreadable) {
            const Prose said(name.substr(name.rfind("\",") + 1));  // In JSON, it follows another value.
            const bool is_denied = claim.is_marked() && label.has(Meaning::Negation) && said.negations > 0;
            claim.answer = is_denied ? Answer{} : held_to_label(said, std::move(claim.answer));
        }
        if (!marks && !counts_under(label, claim, below)) return std::nullopt;
        return claim;
    }

    /// Under a label that is no mark, only what it speaks of; and under any, a phrase for -1.
    static bool counts_under(const Label& label, const Claim& claim, bool below) {
        const Answer& answer = claim.answer;
        if (below && !claim.is_marked()) return false;
        if (answer.says_unsolvable()) {
            return label.names_answer() || std::ranges::any_of(claim.text, is_letter);
        }
        if (answer.is_count()) return label.is_count || claim.is_marked();
        const bool is_spoiled_list = claim.standing == Standing::Labelled && starts_like_moves(claim.text);
        return label.says_moves && (answer.has_moves() || is_spoiled_list);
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
        const auto add = [&](std::optional<Claim> claim) {
            if (claim) claims.push_back(std::move(*claim));
        };
        std::size_t start = 0;
        for (std::size_t end = label_end(line), next = 0; end != npos; end = next) {
            next = next_label_end(line, end);
            const std::string_view name = line.substr(start, end - start);
            const Label label(name);
            start = end + 1;
            if (next == npos) {
                add(claim_under(name, label, line.substr(start), true));
            } else if (label.names_answer()) {
                const std::string_view value = before_next_label(line.substr(start, next + 1 - start));
                if (start + value.size() <= next) start += value.size();
                add(claim_under(name, label, value, false));
            } else {
                while (start < next && !is_letter(line[start])) {
                    ++start;  // Its value is no part of the next label.
                }
            }
        }
        if (start == 0) add(heading(line));
        if (claims.empty()) add(sentence(line));
        if (claims.empty()) return false;
        claimed_from_ = line.data();
        if (!run_.empty() && run_.data() < text_end(claims.back().whole)) run_ = {};
        return end_run() || std::any_of(claims.rbegin(), claims.rend(), std::cref(visit_));
    }

    /// `text` ends with that label. One that the grader does not know, such as `or maybe:`, spoils the
    /// answer.
    static std::string_view before_next_label(std::string_view text) {
        const std::size_t size = answer_size(text.substr(0, text.size() - 1));
        if (size == npos) return text;
        const Label next(text.substr(size));
        const bool is_known =
            next.names_answer() || next.is_figure || next.has(Meaning::Position) || text.ends_with("\":");
        return is_known ? text.substr(0, size) : text;
    }

    /// A label without its colon, above lines that hold an answer: `### Solution`.
    std::optional<Claim> heading(std::string_view line) {
        const bool is_above_start = !run_.empty() && run_from_ <= 1;
        if (!is_above_start || line.size() > 40) return std::nullopt;
        const Label label(line);
        const bool names_a_figure = label.is_figure && std::ranges::none_of(line, is_digit) && count_in(run_);
        if (label.is_menu || names_a_figure) run_ = {};
        if (run_.empty() || !label.marks) return std::nullopt;
        Claim claim = claim_of(label, from_to(line, run_), run_);
        if (claim.answer.is_count() && !label.says_answer) claim.standing = Standing::Bare;
        return claim;
    }

    /// Where a label ends that has `is` or `are` for its colon, or that starts the line as `Final answer`; or
    /// npos.
    static std::size_t spoken_label_end(std::string_view line) {
        std::size_t end = npos;
        for (const std::string_view verb : {" is ", " are "}) {
            for (std::size_t at = 1; (at = line.find(verb.substr(2), at + 1)) != npos;) {
                if (line.substr(at - 2, 2) != verb.substr(0, 2)) continue;
                const std::string_view before = trim(line.substr(0, at - 2));
                const bool marks = (meaning_of(before.substr(before.rfind(' ') + 1)) & Meaning::Mark) != 0;
                if (marks && (end == npos || at > end)) end = at + verb.size() - 3;
            }
        }
        if (end != npos) return end;
        const std::size_t start = std::min(line.find_first_not_of(" #*_"), line.size());
        return same_word(line.substr(start, 12), "final answer") ? start + 12 : npos;
    }

    /// `The answer is 3`, or `the path is DRD`; but not `the path is right`.
    [[nodiscard]] std::optional<Claim> sentence(std::string_view line) const {
        const std::size_t end = spoken_label_end(line);
        if (end == npos) return std::nullopt;
        const Label label(line.substr(0, end));
        const std::string_view rest = line.substr(end);
        Claim claim = claim_of(label, line, rest);
        if (claim.answer.kind == Answer::Kind::Unreadable) {
            claim = claim_of(label, line, rest.substr(0, rest.find(". ")));
        }
        const Answer& answer = claim.answer;
        const bool means_correct = !answer.has_moves(2) && same_word(Lexer(rest).take(), "right");
        if (!label.marks || means_correct) return std::nullopt;
        const bool is_given_as_answer = label.says_answer && answer.says_something();
        if (answer.has_moves(2) || is_given_as_answer) return claim;
        if (answer.is_count() && label.is_count) return Claim{Standing::Labelled, line, claim.text, answer};
        const bool withdraws =
            label.says_answer && (!label.ends_in_is || starts_like_moves(rest) || starts_with_number(rest));
        return withdraws ? std::optional(Claim{Standing::Withdrawal, line, stripped(line), {}})
                         : std::nullopt;
    }

    std::string_view text_;
    bool is_last_;
    Notation notation_;
    Among among_;
    const VisitClaim& visit_;
    const char* claimed_from_;  // No label looks past a later one, which keeps the time linear.
    std::string_view run_;      // The bare lines below the present one, which a label may yet take.
    int run_from_ = 0;
    bool run_is_alone_ = false;
};

/// Of wrappings in wrappings. It bounds the time.
constexpr int deepest_wrapping = 3;

struct WrappingScanner {
    [[nodiscard]] bool scan(std::string_view text, int depth, const VisitClaim& visit) const {
        const auto found =
            depth < deepest_wrapping ? wrappings_in(text, among == Among::Prose) : std::vector<Wrapping>();
        const char* end = text_end(text);
        for (auto wrapping = found.rbegin(); wrapping != found.rend(); ++wrapping) {
            const std::string_view after(text_end(wrapping->whole), end);
            if (LineScanner(after, wrapping == found.rbegin(), notation, among, visit).scan() ||
                scan(*wrapping, depth, visit)) {
                return true;
            }
            end = wrapping->whole.data();
        }
        return LineScanner({text.data(), end}, found.empty(), notation, among, visit).scan();
    }

    /// It is one claim, unless it holds marks of its own, or is a code block that holds a board.
    [[nodiscard]] bool scan(const Wrapping& wrapping, int depth, const VisitClaim& visit) const {
        bool has_own = wrapping.is_code && find_board(wrapping.inside, notation.style) != nullptr;
        std::vector<Claim> held;  // Until that is known.
        const bool is_done = scan(wrapping.inside, depth + 1, [&](Claim& inner) {
            has_own = has_own || inner.is_marked();
            held.push_back(std::move(inner));
            if (!has_own) return false;
            const bool is_enough = std::ranges::any_of(held, std::cref(visit));
            held.clear();
            return is_enough;
        });
        if (has_own) return is_done;
        Claim claim = settled(Standing::Strong, wrapping.whole, wrapping.inside, notation, among);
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

std::string_view take_last_line(std::string_view& text) {
    std::size_t start = text.size();
    while (start >= 16 && line_ends_in({text.data() + start - 16, 16}) == 0) start -= 16;
    while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r') --start;
    const std::string_view line = text.substr(start);
    text = text.substr(0, start);
    text.remove_suffix(text.ends_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

std::array<std::string_view, 2> around(const Claim& claim, std::string_view text, std::string_view signs) {
    constexpr std::ptrdiff_t reach = 400;
    const auto ends_at = [&](const char* at) {
        if (*at == '\n' || *at == '\r') return at < claim.whole.data() || at >= text_end(claim.whole);
        const std::string_view rest = std::string_view(at, text_end(text)).substr(0, 5);
        const bool ends_json_value = rest.starts_with("\", \"") || rest.starts_with("\",\"");
        return ends_json_value || (contains(signs, *at) && !rest.substr(1).starts_with(" or "));
    };
    const char* first = claim.text.data();
    const char* last = text_end(claim.text);
    for (int depth = 0; first > text.data() && claim.text.data() - first < reach; --first) {
        if (ends_at(first - 1) && (depth == 0 || first[-1] != ',')) break;
        depth = first[-1] == '}' ? depth + 1 : first[-1] == '{' ? std::max(depth - 1, 0) : depth;
    }
    while (last < text_end(text) && last - text_end(claim.text) < reach && !ends_at(last)) ++last;
    return {{{first, claim.text.data()}, {text_end(claim.text), last}}};
}

bool is_supposed(const Claim& claim, std::string_view text) {
    auto [before, after] = around(claim, text, ".!?");
    if (std::string_view(text_end(after), text_end(text)).starts_with('?')) return true;
    // A prompt may put its -1 under the line that asks for it.
    std::string_view above(text.data(), before.data());
    above = above.substr(0, above.find_last_not_of(" \t\r\n") + 1);
    if (claim.answer.says_unsolvable() && above.ends_with(':')) {
        const std::string_view colon = above.substr(above.size() - 1);
        before = from_to(around({claim.standing, colon, colon, {}}, text, ".!?")[0], before);
    }
    return Prose(before).only_supposes(claim.answer) || Prose(after).only_supposes(claim.answer);
}

std::string_view without_colours(std::string_view text, std::string& room) {
    if (!contains(text, '\x1B')) return text;
    for (std::size_t at = 0; (at = text.find("\x1B[")) != npos;) {
        room += text.substr(0, at);
        text.remove_prefix(std::min(text.find_first_not_of("0123456789;", at + 2), text.size() - 1) + 1);
    }
    return room += text;
}

std::string_view without_thinking(std::string_view text, std::string& room) {
    const auto find_think = [&](std::size_t at) { return find_tag(text, at, {"think", "thinking"}); };
    room.clear();
    std::size_t at = 0;
    for (Tag tag; (tag = find_think(at)).begin != npos; at = tag.end) {
        if (tag.closes) room.clear();
        if (!tag.closes && tag.begin > at) room.append(text.substr(at, tag.begin - at)) += '\n';
        while (!tag.closes && tag.begin != npos) tag = find_think(tag.end);
    }
    const std::string_view rest = text.substr(std::min(at, text.size()));
    return room.empty() ? rest : std::string_view(room.append(rest));
}

bool may_be_an_answer(std::string_view line, MoveStyle style) {
    constexpr unsigned own = Meaning::AroundMoves | Meaning::Blank | Meaning::AroundVerdict;
    Lexer words(line);
    bool after_tile = false;
    for (int count = 0; count < 8; ++count) {
        const std::string_view word = words.take();
        if (word.empty()) break;
        const bool is_tile =
            word.size() < 3 && is_digit(word[0]) && is_digit(word.back()) && words.after() == ' ';
        const bool is_row = std::exchange(after_tile, is_tile) && is_tile && !words.passed_arrow;
        if (is_row && style != MoveStyle::Number) return false;
        const unsigned meaning = meaning_of(word);
        if (is_digit(word[0]) || (meaning & own) != 0) continue;
        const bool is_known = (meaning & (Meaning::Denial | Meaning::Unit)) != 0 || is_empty_word(word);
        const bool is_prose = is_letter(word[0]) && !is_digit(word.back()) && !is_known;
        return !is_prose || read_moves(word, {}).has_moves();
    }
    return true;
}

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
