#include "query/grade/mentions.hpp"

#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

struct Token {
    [[nodiscard]] bool is(unsigned wanted) const { return (meaning & wanted) != 0; }
    [[nodiscard]] bool is_number() const { return number >= 0 && moves == 0; }
    [[nodiscard]] bool is_way() const { return moves == 1 && !starts_clause; }

    std::string_view text;
    unsigned meaning = 0;
    int number = -1;  ///< Also the tile of `5L`.
    std::int64_t moves = 0;
    int way = Slide::any_way;
    bool starts_clause = true;  ///< So does the end of the line.
    bool after_colon = false;
};

/// Reads a line through a window of words, in which colons and arrows only part the clauses.
class MentionReader {
public:
    MentionReader(std::string_view line, std::vector<Mention>& found)
        : line_(line),
          words_(line, true),
          found_(found),
          first_(found.size()),
          clause_(first_),
          label_(line.data()) {}

    void read() {
        next_ = take(line_.data());
        then_ = take(text_end(next_.text));
        while (!next_.text.empty()) {
            last_ = std::exchange(word_, next_);
            next_ = std::exchange(then_, take(text_end(then_.text)));
            hear_label();
            hear_doubt();
            hear_clause();
            if (word_.is_number() && !is_denied_) hear_count();
            if (is_denied_ || is_menu_) continue;
            if (word_.is_number()) hear_tile();
            if (word_.moves > 0) hear_way();
        }
    }

private:
    Token take(const char* from) {
        Token token{.starts_clause = from == line_.data()};
        for (; !(token.text = words_.take()).empty(); token.starts_clause = true) {
            const bool is_colon = token.text == ":" || token.text == "=";
            const bool is_value = words_.arrow && token.after_colon && Lexer(words_).take().empty();
            if (!is_colon && (!words_.arrow || is_value)) break;
            token.after_colon = token.after_colon || is_colon;
        }
        if (token.text.empty()) return {.text = line_.substr(line_.size()), .after_colon = token.after_colon};
        const std::string_view word = token.text;
        token.starts_clause = token.starts_clause || std::any_of(from, token.text.data(), [](char c) {
                                  return contains(",;.!|()[]>", c);
                              });
        token.meaning = meaning_of(word);
        token.number = whole_number(word.substr(word[0] == '#' ? 1 : 0)).value_or(-1);
        if (token.is(~unsigned{Meaning::Wrapping}) || is_digit(word.back())) return token;
        if (const Answer said = read_moves(word, {}); said.has_moves()) {
            const Slide step = said.steps[0];
            token.moves = said.length;
            token.way = step.tile() > 0 ? 3 - step.way() : step.way();
            token.number = step.tile() > 0 ? step.tile() : -1;
        }
        return token;
    }

    /// A label starts with its clause or after a number, and is short, which keeps the time linear.
    void hear_label() {
        const bool is_new = !word_.after_colon && (word_.starts_clause || last_.is_number());
        if (is_new || word_.text.data() - label_ > 100) label_ = word_.text.data();
        if (is_new && word_.starts_clause) clause_ = found_.size();
    }

    /// A negation, a condition or a choice takes back the moves of its clause, and `or` those of the line.
    void hear_doubt() {
        const bool denies =
            word_.is(Meaning::Condition) || is_negation(last_.text, word_.text, word_.meaning, next_.text);
        const bool is_or = word_.text == "or";
        const bool offers = is_or || word_.is(Meaning::Choice) || (word_.text == "from" && next_.after_colon);
        is_denied_ = is_denied_ || denies;
        is_menu_ = offers || (is_menu_ && !word_.is(Meaning::Route));
        if (!denies && !offers) return;
        const auto first = found_.begin() + static_cast<std::ptrdiff_t>(is_or ? first_ : clause_);
        const auto is_moves = [](const Mention& mention) { return mention.kind != Mention::Kind::Count; };
        found_.erase(std::remove_if(first, found_.end(), is_moves), found_.end());
        first_ = clause_ = found_.size();
        subject_ = -1;
    }

    /// Follows what the clause moves, and whether all its words so far go with a move.
    void hear_clause() {
        if (word_.starts_clause) {
            has_verb_ = has_verb_ && word_.after_colon;
            is_led_ = true;
            subject_ = -1;
        }
        const bool is_unit = follows("1") && word_.text == "move" && !word_.after_colon;  // `1 move left`
        const bool is_verb = word_.is(Meaning::Plural) ? subject_ >= 0 : word_.is(Meaning::Verb) && !is_unit;
        const bool is_link = word_.text == "with" || (word_.text == "is" && last_.is(Meaning::Unit));
        const bool is_of_move =
            word_.is(Meaning::AroundMoves | Meaning::Blank) || word_.number >= 0 || word_.moves > 0;
        is_led_ = is_verb || (is_led_ && !is_unit && (is_link || is_of_move));
        has_verb_ = is_verb || (is_led_ && has_verb_);
        if (!is_led_) subject_ = -1;
        if (word_.is(Meaning::Blank) && subject_ < 0) subject_ = 0;
        if (word_.is(Meaning::Route | Meaning::Moves | Meaning::Unit)) {
            is_of_path_ = !is_verb && word_.is(Meaning::Route | Meaning::Moves);
        }
    }

    /// Is the next word its unit? Not in `tile 5 moves`, `2 moves left` or `Nodes: 9 Moves: 3`.
    [[nodiscard]] bool has_unit() const {
        if (next_.starts_clause || !next_.is(Meaning::Unit)) return false;
        const bool is_name =
            !word_.starts_clause && (last_.is(Meaning::Unit | Meaning::Position) || follows("tile"));
        const bool is_label = then_.after_colon && (word_.after_colon || !then_.text.empty());
        const bool is_qualified = !then_.starts_clause && (then_.moves > 0 || then_.is(Meaning::Search));
        const bool is_noun = next_.is(Meaning::Plural) || then_.starts_clause || then_.is(Meaning::Route);
        return is_noun && !is_name && !is_label && !is_qualified;
    }

    /// `Solved in 3 moves`, `Fewest moves = 3`, `at depth 3`; or the list in `Tiles moved: 2 5 6`.
    void hear_count() {
        const bool unit = has_unit();
        const bool is_heading = next_.after_colon && last_.text.data() == label_;  // `Depth 2:`
        const bool is_named = last_.is(Meaning::Count) || (last_.is(Meaning::Plural) && next_.text.empty());
        const bool is_value =
            word_.after_colon || follows("is") || follows("was") || (is_named && !is_heading);
        if (!unit && (!is_value || last_.moves > 0)) return;

        const Label label({label_, word_.text.data()});
        const bool is_of_search = label.has(Meaning::Search) && !(unit && label.has(Meaning::Route));
        if (is_of_search || label.is_figure || label.has(Meaning::Bound)) return;
        if (!unit && next_.is_number() && label.has(Meaning::Moves) && !is_menu_) {
            found_.push_back({Mention::Kind::List, {word_.text.data(), text_end(line_)}});
            is_denied_ = true;  // The rest of the line is that list.
        }
        const bool starts_list = next_.number >= 0 || next_.moves > 0 || next_.is(Meaning::Verb);
        if (starts_list && !unit) return;
        const bool names_count =
            label.has(Meaning::Count | Meaning::Plural) || (label.is_count && label.has(Meaning::Unit));
        const std::string_view text(label_, text_end(unit ? next_.text : word_.text));
        const bool is_loose = !contains(lowercase(unit ? next_.text : text), "move");
        const bool is_of_step =
            is_loose && found_.size() > first_ && found_.back().kind == Mention::Kind::Move;
        if (is_of_step || !(unit || names_count)) return;
        found_.push_back({Mention::Kind::Count, text, word_.number, Slide::any_way, is_loose});
    }

    /// `Move tile 5`, `Slide 5`, `5 left` or `Step 2: 5`; but not the cells of `Move 4 to 5`.
    void hear_tile() {
        const bool moves_next = next_.is_way() || next_.is(Meaning::Verb | Meaning::Plural);
        const bool is_named = follows("tile") && (has_verb_ || next_.starts_clause || moves_next);
        const bool follows_verb = last_.is(Meaning::Verb) && is_attached();
        const bool is_object = has_verb_ && (follows_verb || follows("the") || follows("with"));
        const bool is_all_of_step =
            word_.after_colon && last_.is_number() && next_.text.empty() &&
            (meaning_of(Lexer(std::string_view(label_, word_.text.data())).take()) & Meaning::Unit) != 0;
        const bool is_alone = is_all_of_step || (word_.starts_clause && next_.is_way());
        const bool leads_on = then_.is_number() && (next_.is(Meaning::AroundMoves) || next_.text == "with");
        const bool is_other_number = leads_on || next_.is_number() || next_.is(Meaning::Moves) || is_of_path_;
        const bool may_be_tile = (is_object || is_alone) && !is_other_number;
        if (!is_led_ || !(is_named || may_be_tile)) return;
        if (subject_ < 0) subject_ = word_.number;
        found_.push_back({Mention::Kind::Move, said(), word_.number, Slide::any_way, !is_named});
    }

    /// Directions in a row are a list. One is a move after a verb or what moves, or if it is all its clause.
    void hear_way() {
        const auto goes_on = [](const Token& one, const Token& next) {
            const bool are_alike = (one.text.size() == 1) == (next.text.size() == 1);
            return one.moves > 0 && next.moves > 0 && are_alike && !next.after_colon;
        };
        if (!goes_on(last_, word_) || list_ == nullptr) list_ = word_.text.data();
        if (goes_on(word_, next_)) return;
        const bool ends_clause = next_.starts_clause || next_.text.size() == 1 ||
                                 next_.is(Meaning::Count | Meaning::Figure | Meaning::Bound);
        const bool is_label = next_.after_colon && next_.is_number() && !has_verb_;
        const bool is_capital = word_.text.size() > 1 && word_.text[0] != to_lower(word_.text[0]);
        const bool stands_out =
            is_capital && next_.starts_clause && !last_.is(Meaning::Unit);  // `Applying LEFT`
        const bool is_placed = stands_out || (is_led_ && (has_verb_ || ends_clause));
        const bool is_said = is_placed && !is_label && next_.text != "tile";
        const std::string_view list(list_, text_end(word_.text));
        if (list.size() > word_.text.size() || word_.moves > 1) {
            const bool may_be_a_word =
                list.size() == word_.text.size() && list.back() == to_lower(list.back());
            if (may_be_a_word && !is_said) return;
            found_.push_back({Mention::Kind::List, list, -1, Slide::any_way, true});
        } else if (is_said && subject_ > 0 && word_.number < 0) {
            found_.back() = {Mention::Kind::Move, said(), std::exchange(subject_, -1), word_.way,
                             found_.back().is_loose};
        } else if (is_said && !is_of_path_) {
            found_.push_back({Mention::Kind::Move, said(), std::max(word_.number, subject_), word_.way});
        }
    }

    [[nodiscard]] bool is_attached() const { return !word_.starts_clause || word_.after_colon; }
    [[nodiscard]] bool follows(std::string_view word) const {
        return is_attached() && same_word(last_.text, word);
    }
    [[nodiscard]] std::string_view said() const { return {line_.data(), text_end(word_.text)}; }

    std::string_view line_;
    Lexer words_;
    std::vector<Mention>& found_;
    std::size_t first_;                // The first mention of this line,
    std::size_t clause_;               // and of this clause.
    Token last_, word_, next_, then_;  // The window.
    const char* label_;                // Where the words start that may be a number's label.
    const char* list_ = nullptr;
    int subject_ = -1;    // What the clause moves.
    bool is_led_ = true;  // Since the clause's start or its verb, there are only words that go with moves.
    bool has_verb_ = false;
    bool is_of_path_ = false;  // One move under `Path so far:` is no step's.
    bool is_menu_ = false;
    bool is_denied_ = false;
};

}  // namespace

std::vector<Mention> mentions_in(std::string_view text) {
    std::vector<Mention> found;
    while (!text.empty()) {
        const std::string_view line = take_line_of(text);
        if (std::ranges::any_of(line, is_letter)) MentionReader(line, found).read();
    }
    return found;
}

}  // namespace tilebase::detail
