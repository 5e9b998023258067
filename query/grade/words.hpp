// The words of an answer, and what they mean to the grader.
#pragma once

#include "core/text.hpp"
#include "tilebase/board.hpp"

namespace tilebase::detail {

/// How programs print an empty value.
inline bool is_empty_word(std::string_view word) { return word == "None" || word == "null"; }

inline std::string_view stripped(std::string_view text) { return trim(text, " \t\r\n"); }

/// Two parts of one text, and all between them.
inline std::string_view from_to(std::string_view first, std::string_view last) {
    return {first.data(), text_end(last)};
}

/// How many more brackets it opens than it closes.
inline std::int64_t open_brackets(std::string_view text) {
    return std::ranges::count(text, '[') - std::ranges::count(text, ']');
}

/// Takes a line off the text, with its LF, CRLF or CR.
std::string_view take_line_of(std::string_view& text);

/// What a word may mean; words.cpp lists them. One word may have several.
struct Meaning {
    enum : std::uint32_t {
        Unit = 1 << 0,           ///< `3 moves`
        AroundMoves = 1 << 1,    ///< `move the tile 5 to the left`
        Blank = 1 << 2,          ///< `move the blank left`
        AroundVerdict = 1 << 3,  ///< `sorry, this puzzle is unsolvable`
        Route = 1 << 4,          ///< `no path`
        Narrows = 1 << 5,        ///< `no shorter path`
        Mark = 1 << 6,           ///< `plan:`
        Moves = 1 << 7,          ///< `actions:`
        Menu = 1 << 8,           ///< `possible moves:`
        Figure = 1 << 9,         ///< `nodes:`
        Count = 1 << 10,         ///< `depth:`
        Total = 1 << 11,         ///< `number of moves:`
        Goal = 1 << 12,          ///< `target:`
        Position = 1 << 13,      ///< `target state:`
        Journey = 1 << 14,       ///< `goal reached:`
        Denial = 1 << 15,        ///< `not solvable`
        Plain = 1 << 16,         ///< `the optimal path:`
        Bound = 1 << 17,         ///< `lower bound:`
        Search = 1 << 18,        ///< `search cost:`
        Plural = 1 << 19,        ///< `moves used:`
        Verb = 1 << 20,          ///< `sliding tile 5`
        Choice = 1 << 21,        ///< `we could go up`
        Negation = 1 << 22,      ///< `it is never 3`
        Condition = 1 << 23,     ///< `if it is unsolvable`
        Command = 1 << 24,       ///< `print -1`
        Wrapping = 1 << 25,      ///< `<b>`, `\boxed{}`
    };
};

unsigned meaning_of(std::string_view word);

/// `not`, or the end of `isn't`; but not the first word of `No of moves`.
inline bool is_negation(std::string_view before, std::string_view word, unsigned meaning,
                        std::string_view next) {
    if ((meaning & Meaning::Negation) != 0) return !same_word(next, "of");
    return word.ends_with('t') && (word.size() == 1 ? before.ends_with('n') : word.ends_with("n\u2019t"));
}

/// Separators, marks of emphasis and LaTeX's styles part words, but `-1` and `3.0` are one each, and so is a
/// colon or a `=`.
class Lexer {
public:
    /// Arrows only part words, unless they are asked for.
    explicit Lexer(std::string_view text, bool with_arrows = false)
        : text_(text), with_arrows_(with_arrows) {}

    /// Empty at the end.
    std::string_view take();
    /// The byte after the last word, or 0.
    [[nodiscard]] char after() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    /// Where the last word points, if it is an arrow.
    std::optional<Move> arrow;
    bool passed_arrow = false;
    /// One that does not point right, and so does more than lead from one word to the next.
    bool passed_turn = false;

private:
    [[nodiscard]] std::size_t gap() const;

    std::string_view text_;
    std::size_t at_ = 0;
    bool with_arrows_;
};

inline bool starts_with_number(std::string_view text) {
    const std::string_view word = Lexer(text).take();
    return !word.empty() && (is_digit(word[0]) || word[0] == '-');
}

/// What the words before a colon say of what follows it. Only their last clause counts, less its asides.
struct Label {
    explicit Label(std::string_view text);

    [[nodiscard]] bool has(unsigned meaning) const { return (meanings & meaning) != 0; }
    [[nodiscard]] bool names_answer() const { return says_moves || is_count; }
    [[nodiscard]] bool takes_as_figure(std::string_view value) const {
        return (is_figure || is_bound) && starts_with_number(value);
    }

    unsigned meanings = 0;     ///< Of all its words.
    bool is_plain = true;      ///< All of them are known: `the final answer`, but not `failed path`.
    bool marks = false;        ///< It ends in a word such as `answer` or `path`.
    bool says_answer = false;  ///< That word is anywhere in it,
    bool says_moves = false;   ///< or one for moves.
    bool is_menu = false;      ///< They are the moves that could be made, or a limit on them.
    bool is_figure = false;    ///< Of nodes, visits, time, memory or an error.
    bool is_bound = false;     ///< A heuristic, or a limit.
    bool is_count = false;     ///< A length, a depth or a cost, or a number of moves.
    bool ends_in_is = false;   ///< `The moves are`, which `marks` looks past.
    bool says_goal = false;    ///< In a few words, such as `goal found` or `final state`.
    bool calls_goal = false;   ///< And not of getting there: `our goal`, or `target state`.
};

}  // namespace tilebase::detail
