#include "query/grade/answer.hpp"

#include "core/missing.hpp"
#include "query/grade/moves.hpp"
#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

using Kind = Answer::Kind;

/// Takes off the tags, angle brackets and LaTeX around the whole. Quotes and other brackets only part words.
std::string_view unwrapped(std::string_view text) {
    for (int depth = 0; depth < 8 && (contains(text, '<') || contains(text, '\\')); ++depth) {
        text = trim(text, " \t\r\n\"'*`$.");
        if (text.size() < 2) break;
        const std::size_t name_end = std::find_if_not(text.begin() + 1, text.end(),
                                                      [](char c) { return is_alphanumeric(c) || c == '_'; }) -
                                     text.begin();
        const std::string_view inside = text.substr(name_end);
        const std::string closing_tag = formatted("</{}>", text.substr(1, name_end - 1));
        if (text[0] == '<' && inside.starts_with('>') && inside.ends_with(closing_tag)) {
            text = inside.substr(0, inside.size() - closing_tag.size());
            text.remove_prefix(1);
        } else if (text[0] == '<' && text.ends_with('>')) {
            text = text.substr(1, text.size() - 2);
        } else if (text[0] == '\\' && inside.starts_with('{')) {
            text = inside.substr(1, inside.size() - (inside.ends_with('}') ? 2 : 1));
        } else if (text.size() >= 4 && text[0] == '\\' && contains("([", text[1]) &&
                   text[text.size() - 2] == '\\') {
            text = text.substr(2, text.size() - 4);
        } else {
            break;
        }
    }
    return text;
}

/// The words of a phrase for -1 that ends with the last of these, or 0.
int denial_size(const std::array<std::string_view, 5>& words) {
    const auto ends_with = [&](std::size_t back, std::string_view word) {
        return same_word(words[4 - back], word);
    };
    if (ends_with(0, "unsolvable") || ends_with(0, "insolvable") || ends_with(0, "impossible")) return 1;
    if (ends_with(0, "solvable") && ends_with(1, "not")) return 2;
    if (ends_with(0, "solvable") && ends_with(1, "t") && ends_with(2, "isn")) return 3;
    if (ends_with(0, "solved") && ends_with(1, "be") && ends_with(2, "cannot")) return 3;
    const bool sequence = ends_with(0, "moves") && ends_with(1, "of") && ends_with(2, "sequence");
    if (!sequence && (meaning_of(words[4]) & Meaning::Route) == 0) return 0;
    const int size = sequence ? 3 : 1;
    if (ends_with(size, "no")) return size + 1;
    const std::string_view between = words[4 - size];
    const bool narrows =
        (meaning_of(between) & Meaning::Narrows) != 0 || std::ranges::any_of(between, is_digit);
    return ends_with(size + 1, "no") && !narrows ? size + 2 : 0;
}

/// What some prose, a label or a sentence, says of the answer.
struct Prose {
    /// It stops after more `others` than `patience`.
    explicit Prose(std::string_view text, int patience = std::numeric_limits<int>::max()) {
        Lexer words(text);
        std::array<std::string_view, 5> last{};
        unsigned were_others = 0;  // A bit for each of those.
        std::int64_t run = 0;
        for (std::string_view word; others <= patience && !(word = words.take()).empty();) {
            std::shift_left(last.begin(), last.end(), 1);
            last[4] = word;
            const std::int64_t moves = moves_in_word(word);
            run = moves == 0 ? 0 : run + moves;
            has_moves = has_moves || run >= 2;

            const unsigned meaning = meaning_of(word);
            if (const auto number = (meaning & Meaning::Unit) != 0 ? whole_number(last[3]) : std::nullopt) {
                distance = number;
            }
            const bool names_puzzle =
                is_digit(word[0]) && same_word(Lexer(words).take(), "puzzle");  // `8-puzzle`
            const bool other = (meaning & Meaning::AroundVerdict) == 0 && word != "-1" && !names_puzzle;
            others += other ? 1 : 0;
            were_others = were_others << 1 | (other ? 1 : 0);
            const bool may_deny =
                (meaning & (Meaning::Denial | Meaning::Route | Meaning::Unit | Meaning::Goal)) != 0;
            if (const int size = may_deny ? denial_size(last) : 0) {
                distance = unsolvable;
                others -= std::popcount(were_others & ((1U << size) - 1));
                were_others = 0;
            }
        }
    }

    std::optional<int> distance;  ///< A number of moves, or a phrase for -1.
    bool has_moves = false;       ///< Two in a row.
    int others = 0;  ///< Words that are neither that phrase nor filler. Any of them might take it back.
};

/// `> 3` is a bound. `-> 3` and `>>> 3` only point at it.
bool is_bound(std::string_view before) {
    before = trim(before, " \t*`$");
    return before.ends_with('>') && (before.size() == 1 || !contains("-=>", before[before.size() - 2]));
}

std::optional<Answer> read_distance(std::string_view text, MoveStyle style) {
    Lexer words(text);
    const std::string_view word = words.take();
    const auto number = whole_number(word);
    if (!number || *number < unsolvable) return std::nullopt;
    const std::string_view unit = words.take();
    const bool is_tile = style == MoveStyle::Number && *number != unsolvable;
    const bool is_distance =
        unit.empty() ? !is_tile : (meaning_of(unit) & Meaning::Unit) != 0 && words.take().empty();
    if (!is_distance || words.passed_turn) return std::nullopt;
    return is_bound(text.substr(0, word.data() - text.data())) ? Answer{} : Answer{Kind::Distance, *number};
}

Answer read_unwrapped(std::string_view text, Notation notation) {
    if (auto distance = read_distance(text, notation.style)) return std::move(*distance);
    Answer answer = read_moves(text, notation);
    if (answer.length == 0 && !trim(text).empty() && is_missing(text)) return {Kind::Missing};
    if (answer.kind == Kind::Moves || std::ranges::none_of(text, is_letter)) return answer;
    const Prose sentence(text, 4);
    return sentence.distance == unsolvable && sentence.others == 0 ? Answer{Kind::Distance, unsolvable}
                                                                   : Answer{};
}

}  // namespace

std::size_t label_end(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ':') return at;
        if (text[at] != '=') continue;
        const bool compares = at > 0 && contains("<>!~=", text[at - 1]);
        if (!compares && !text.substr(at).starts_with("=>")) return at;
    }
    return npos;
}

Answer read_unlabelled(std::string_view text, Notation notation) {
    return read_unwrapped(unwrapped(text), notation);
}

bool agrees_with_label(std::string_view label, const Answer& answer) {
    if (answer.kind == Kind::Unreadable) return true;
    const Prose said(label);
    return (!said.distance || said.distance == answer.length) && !(said.has_moves && answer.is_count());
}

Answer read_answer(std::string_view text, Notation notation) {
    text = unwrapped(text);
    Answer answer = read_unwrapped(text, notation);
    const std::size_t end = answer.kind == Kind::Unreadable ? label_end(text) : npos;
    if (end == npos) return answer;
    const std::string_view label = text.substr(0, end);
    const std::string_view rest = unwrapped(text.substr(end + 1));
    if (Prose(label).has_moves || (starts_with_number(rest) && Label(label).is_figure)) return {};
    answer = read_unwrapped(rest, notation);
    return agrees_with_label(label, answer) ? std::move(answer) : Answer{};
}

std::size_t answer_size(std::string_view text) {
    constexpr std::string_view between = " \t,;|(";
    std::size_t size = text.find_last_not_of(between);
    for (int words = 0; words < 4 && size != npos; ++words) {
        const std::size_t start = text.find_last_of(between, size);
        if (start == npos) break;
        // A word that is not read must not pass for part of the label, so only its last may be any.
        const std::string_view word = Lexer(text.substr(start, size + 1 - start)).take();
        constexpr unsigned of_labels = Meaning::Mark | Meaning::Figure | Meaning::Count | Meaning::Total |
                                       Meaning::Position | Meaning::Goal | Meaning::Unit | Meaning::Menu;
        if (words > 0 && (meaning_of(word) & of_labels) == 0 && !same_word(word, "of")) break;
        size = text.find_last_not_of(between, start);
        const std::string_view value = text.substr(0, size + 1);
        for (const MoveStyle style : {MoveStyle::OfBlank, MoveStyle::Number}) {
            if (read_unlabelled(value, {style}).kind != Kind::Unreadable) return value.size();
        }
    }
    return npos;
}

}  // namespace tilebase::detail
