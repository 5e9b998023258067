#include "query/solve/grade/answer.hpp"

#include "core/cells.hpp"
#include "core/missing.hpp"
#include "platform/text.hpp"

namespace tilebase::detail {
namespace {

using Kind = Answer::Kind;

/// As many as the longest line has letters. Counts could make far more of it.
constexpr std::size_t most_steps = std::size_t{64} << 20;

bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

bool same_word(std::string_view word, std::string_view lower) {
    return std::ranges::equal(word, lower, {}, to_lower);
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view lower) { return same_word(word, lower); });
}

/// An answer's words. Arrows and marks of emphasis part them too, but `-1` and `3.0` are one each.
class Words {
public:
    explicit Words(std::string_view text) : text_(text) {}

    /// Empty at the end.
    std::string_view take() {
        while (at_ < text_.size() && gap() != 0) at_ += gap();
        const std::size_t start = at_;
        while (at_ < text_.size() && gap() == 0) ++at_;
        return text_.substr(start, at_ - start);
    }

private:
    [[nodiscard]] std::size_t gap() const {
        const char c = text_[at_];
        if (is_alphanumeric(c)) return 0;
        const std::string_view rest = text_.substr(at_);
        const bool digit_follows = rest.size() > 1 && is_digit(rest[1]);
        if (c == '-') return digit_follows && (at_ == 0 || !is_digit(text_[at_ - 1])) ? 0 : 1;
        if (c == '.') return digit_follows ? 0 : 1;
        if (contains(">_*`$!", c) || rest.starts_with("=>")) return 1;
        return rest.starts_with("\u2192") ? 3 : separator_size(rest);
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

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

/// Where a label ends, or npos.
std::size_t label_end(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ':') return at;
        const bool compares = at > 0 && contains("<>!~", text[at - 1]);
        if (text[at] == '=' && !compares && !text.substr(at).starts_with("=>")) return at;
    }
    return npos;
}

/// Adds the moves of one word: letters or names of directions, each perhaps with a count.
bool add_moves(std::string_view word, MoveStyle style, int longest_side, Answer& answer) {
    constexpr std::array<std::string_view, 4> names{"down", "left", "right", "up"};
    // By a letter's last five bits: its place in `all_moves`, plus 1.
    // Branches on moves would be mispredicted.
    constexpr auto places = [] {
        std::array<std::uint8_t, 32> all{};
        for (std::uint8_t place = 0; const Move move : all_moves) all[static_cast<char>(move) & 31] = ++place;
        return all;
    }();
    for (std::size_t at = 0; at < word.size();) {
        const int place = is_letter(word[at]) ? places[word[at] & 31] - 1 : -1;
        if (place < 0) return false;
        const std::string_view name = names[place];
        const bool named = at + 1 < word.size() && to_lower(word[at + 1]) == name[1] &&
                           same_word(word.substr(at, name.size()), name);
        at += named ? name.size() : 1;
        const auto step = static_cast<char16_t>(all_moves[style == MoveStyle::OfTile ? 3 - place : place]);
        answer.steps += step;
        ++answer.length;
        if (at == word.size() || !is_digit(word[at])) continue;

        const std::size_t end = std::min(word.find_first_not_of("0123456789", at), word.size());
        const int count = parse_decimal<int>(word.substr(at, end - at)).value_or(0);
        if (count == 0 || answer.steps.size() > most_steps) return false;
        answer.steps.append(std::min(count, longest_side) - 1, step);
        answer.length += count - 1;
        at = end;
    }
    return true;
}

bool add_tile(std::string_view word, Answer& answer) {
    const auto tile = whole_number(word);
    if (!tile || *tile < 0) return false;
    answer.steps += *tile < max_large_side * max_large_side ? static_cast<char16_t>(*tile) : no_step;
    ++answer.length;
    return true;
}

bool is_unit(std::string_view word) { return is_one_of(word, {"moves", "move", "steps", "step"}); }

bool is_filler(std::string_view word) {
    return is_one_of(word, {"-1",       "a",       "the",      "this",          "that",    "given",
                            "it",       "its",     "s",        "there",         "is",      "was",
                            "has",      "be",      "to",       "for",           "from",    "of",
                            "puzzle",   "board",   "state",    "configuration", "problem", "input",
                            "instance", "initial", "start",    "goal",          "answer",  "exists",
                            "exist",    "found",   "possible", "available",     "solve",   "reach",
                            "sorry"});
}

/// What some prose, a label or a sentence, says of the answer.
struct Prose {
    explicit Prose(std::string_view text) {
        Words words(text);
        Answer run;
        for (std::string_view before, word; !(word = words.take()).empty(); before = word) {
            if (!add_moves(word, MoveStyle::OfBlank, 2, run)) run = {};
            has_moves = has_moves || run.steps.size() >= 2;
            if (const auto number = is_unit(word) ? whole_number(before) : std::nullopt) distance = number;
            const bool denial = (same_word(before, "no") && is_one_of(word, {"solution", "solutions"})) ||
                                (same_word(before, "not") && same_word(word, "solvable"));
            const bool verdict = denial || is_one_of(word, {"unsolvable", "insolvable", "impossible"});
            if (verdict) distance = unsolvable;
            others += denial ? -1 : verdict || is_filler(word) ? 0 : 1;
        }
    }

    std::optional<int> distance;  ///< A number of moves, or a phrase for -1.
    bool has_moves = false;       ///< Two in a row.
    int others = 0;  ///< Words that are neither that phrase nor filler. Any of them might take it back.
};

Answer read_unlabelled(std::string_view text, MoveStyle style, int longest_side) {
    Words words(text);
    std::string_view word = words.take();
    if (const auto number = whole_number(word); number && *number >= unsolvable) {
        Words after = words;
        const std::string_view unit = after.take();
        const bool is_tile = style == MoveStyle::Number && *number != unsolvable;
        if (unit.empty() ? !is_tile : is_unit(unit) && after.take().empty()) return {Kind::Distance, *number};
    }
    Answer answer{Kind::Moves};
    answer.steps.reserve(std::min<std::size_t>(text.size(), max_distance));
    while (!word.empty() && (style == MoveStyle::Number ? add_tile(word, answer)
                                                        : add_moves(word, style, longest_side, answer))) {
        word = words.take();
    }
    if (answer.length == 0 && !trim(text).empty() && is_missing(text)) return {Kind::Missing};
    if (word.empty()) return answer;

    const Prose sentence(text);
    return sentence.distance == unsolvable && sentence.others == 0 ? Answer{Kind::Distance, unsolvable}
                                                                   : Answer{};
}

}  // namespace

Answer read_answer(std::string_view text, MoveStyle style, int longest_side) {
    text = unwrapped(text);
    const std::size_t end = label_end(text);
    if (end == npos) return read_unlabelled(text, style, longest_side);

    const std::string_view rest = text.substr(end + 1);
    const Prose label(text.substr(0, end));
    if (label_end(rest) != npos || label.has_moves) return {};
    Answer answer = read_unlabelled(unwrapped(rest), style, longest_side);
    return !label.distance || label.distance == answer.length ? answer : Answer{};
}

}  // namespace tilebase::detail
