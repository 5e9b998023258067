#include "query/grade/words.hpp"

#include "core/cells.hpp"

namespace tilebase::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<unsigned, std::string_view> vocabulary[]{
    {Meaning::Unit, "move step"},
    {Meaning::Unit | Meaning::Moves | Meaning::Plural, "moves steps slides"},
    {Meaning::AroundMoves | Meaning::Verb, "move moved slide slid push shift go"},
    {Meaning::AroundMoves,
     "step tile the to then and finally direction dir action start initial root goal end"},
    {Meaning::Verb, "goes went moving sliding pushed shifted swap swapped"},
    {Meaning::Blank, "blank empty space gap hole"},
    {Meaning::AroundVerdict,
     "a the this that given it its s there is was has be can to for from of puzzle board state configuration "
     "problem input instance initial start goal target answer exists exist found possible available solve "
     "solves reach reaches sorry so thus hence therefore actually wait but however"},
    {Meaning::Route, "solution solutions path paths route routes"},
    {Meaning::Narrows,
     "shorter longer better faster cheaper other further more new second unique short simple easy quick "
     "direct obvious"},
    {Meaning::Mark | Meaning::Plain | Meaning::Wrapping, "answer solution moves path route plan"},
    {Meaning::Moves | Meaning::Plain, "steps actions directions sequence tiles"},
    {Meaning::Plain,
     "my our here s so thus hence therefore of to for this puzzle goal move blank final optimal shortest "
     "best fewest minimal full complete found"},
    {Meaning::Menu | Meaning::Choice,
     "possible legal illegal valid invalid available allowed candidate remaining other order options tried"},
    {Meaning::Choice, "choices neighbors neighbours successors operators previous can could would try"},
    {Meaning::Menu, "after"},
    {Meaning::Menu | Meaning::Bound,
     "max maximum limit bound threshold cutoff heuristic manhattan estimate estimated hamming misplaced "
     "queue h"},
    {Meaning::Search,
     "search searching searched trying iteration remaining average mean than least most within shuffle "
     "shuffled shuffling scramble scrambled scrambling random size side open closed considered evaluated "
     "examined tested stack tree"},
    {Meaning::Figure,
     "nodes numnodes cputime states expanded expansions explored generated frontier fringe iterations visit "
     "visits visited time timed runtime timeout elapsed duration clock seconds secs sec ms memory mem ram "
     "error errors exception exit exited code errno returncode"},
    {Meaning::Count, "length len depth cost distance"},
    {Meaning::Total | Meaning::Plain, "number num count total minimum min"},
    {Meaning::Total, "search running cpu peak"},
    {Meaning::Goal, "goal goalstate target destination desired final end solved"},
    {Meaning::Position, "state board puzzle grid configuration config position start initial step"},
    {Meaning::Journey, "reach reached reaching found achieved path solution to final end solved"},
    {Meaning::Denial, "no not isn cannot unsolvable insolvable impossible solvable"},
    {Meaning::Negation, "no not cannot never neither nor wrong incorrect"},
    {Meaning::Condition, "if unless otherwise"},
    {Meaning::Command, "output write print return respond reply"},
    {Meaning::Wrapping,
     "action result output b i u p em strong code pre span boxed fbox text textbf textit texttt mathrm "
     "mathbf mathsf mathtt underline"},
};

/// The first twelve letters in five bits each; 0 unless all are letters.
constexpr std::uint64_t key_of(std::string_view word) {
    std::uint64_t key = 0;
    for (const char c : word.substr(0, 12)) {
        if (!is_letter(c)) return 0;
        key = key << 5 | (c & 31);
    }
    return key;
}

/// A hash table, since every label of a long reply is looked up word by word.
struct Dictionary {
    std::array<std::uint64_t, 1024> keys{};
    std::array<std::uint32_t, 1024> meanings{};

    [[nodiscard]] constexpr std::size_t slot_of(std::uint64_t key) const {
        std::size_t slot = key * 0x9E3779B97F4A7C15 >> 54;
        while (keys[slot] != 0 && keys[slot] != key) slot = (slot + 1) % keys.size();
        return slot;
    }
};

constexpr Dictionary dictionary = [] {
    Dictionary all;
    for (const auto& [meaning, words] : vocabulary) {
        for (std::size_t at = 0, end = 0; at < words.size(); at = end + 1) {
            for (end = at; end < words.size() && words[end] != ' ';) ++end;
            const std::uint64_t key = key_of(words.substr(at, end - at));
            const std::size_t slot = all.slot_of(key);
            all.keys[slot] = key;
            all.meanings[slot] |= meaning;
        }
    }
    return all;
}();

constexpr std::pair<std::string_view, Move> arrows[]{
    {"\u2193", Move::Down},  {"\u2B07", Move::Down},  {"\\downarrow", Move::Down},
    {"\u2190", Move::Left},  {"\u2B05", Move::Left},  {"\\leftarrow", Move::Left},
    {"\u2192", Move::Right}, {"\u27A1", Move::Right}, {"\\rightarrow", Move::Right},
    {"\u2191", Move::Up},    {"\u2B06", Move::Up},    {"\\uparrow", Move::Up},
};

const std::pair<std::string_view, Move>* arrow_at(std::string_view text) {
    if (text[0] != '\xE2' && text[0] != '\\') return nullptr;
    for (const auto& arrow : arrows) {
        if (text.size() > 1 && text[1] == arrow.first[1] && text.starts_with(arrow.first)) return &arrow;
    }
    return nullptr;
}

/// The bytes of a LaTeX command that only sets a style or a space.
std::size_t style_size(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && is_letter(text[size])) ++size;
    if (size == 1) return text.size() > 1 && contains(",; {}[]()\\", text[1]) ? 2 : 0;
    static constexpr std::array styles{"text"sv,   "textbf"sv, "texttt"sv, "mathrm"sv, "mathbf"sv,
                                       "mathtt"sv, "quad"sv,   "left"sv,   "right"sv,  "to"sv};
    return std::ranges::count(styles, text.substr(1, size - 1)) != 0 ? size : 0;
}

/// The last clause, of no more than a few words.
std::string_view last_clause(std::string_view text) {
    text = trim(text);
    if (text.ends_with(')') && text.size() < 1000) text = text.substr(0, text.rfind('('));
    std::size_t start = text.size();
    for (int spaces = 0; start > 0 && text.size() - start < 100; --start) {
        if (text[start - 1] != ' ') continue;
        const bool ends_clause = start > 1 && contains(",.;!?", text[start - 2]);
        if (++spaces == 9 || ends_clause) break;
    }
    return text.substr(start);
}

}  // namespace

std::string_view take_line_of(std::string_view& text) {
    const std::string_view line = text.substr(0, find_line_end(text));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

unsigned meaning_of(std::string_view word) { return dictionary.meanings[dictionary.slot_of(key_of(word))]; }

std::size_t Lexer::gap() const {
    const char c = text_[at_];
    if (is_alphanumeric(c)) return 0;
    if (c == ' ') return 1;
    const std::string_view rest = text_.substr(at_);
    const bool digit_follows = rest.size() > 1 && is_digit(rest[1]);
    if (c == '-') return digit_follows && (at_ == 0 || !is_digit(text_[at_ - 1])) ? 0 : 1;
    if (c == '.') return digit_follows ? 0 : 1;
    if (c == '>' || c == '_' || c == '*' || c == '`' || c == '$' || c == '!') return 1;
    if (c == '=') return rest.starts_with("=>") ? 1 : 0;
    if (c == '\\') return style_size(rest);
    if (is_ascii(c)) return separator_size(rest);
    // A bullet, a dash, a double arrow, and what makes an arrow an emoji.
    for (const std::string_view sign : {"\u2022"sv, "\u2014"sv, "\u21D2"sv, "\uFE0F"sv}) {
        if (rest.starts_with(sign)) return sign.size();
    }
    return separator_size(rest);
}

std::string_view Lexer::take() {
    arrow.reset();
    while (at_ < text_.size() && !is_alphanumeric(text_[at_])) {
        const auto* found = arrow_at(text_.substr(at_));
        const std::size_t size = found != nullptr ? found->first.size() : gap();
        if (size == 0) break;
        at_ += size;
        if (found == nullptr) continue;
        passed_arrow = true;
        passed_turn = passed_turn || found->second != Move::Right;
        if (!with_arrows_) continue;
        arrow = found->second;
        return text_.substr(at_ - size, size);
    }
    const std::size_t start = at_;
    if (after() == ':' || after() == '=') return text_.substr(at_++, 1);
    if (const std::size_t size = after() == 'n' ? numpy_scalar_size(text_.substr(at_)) : 0) {
        at_ += size;
        return text_.substr(0, at_ - 1).substr(text_.find('(', start) + 1);
    }
    const auto in_word = [&] {
        return is_alphanumeric(text_[at_]) || (text_[at_] != ':' && text_[at_] != '=' && gap() == 0 &&
                                               arrow_at(text_.substr(at_)) == nullptr);
    };
    while (at_ < text_.size() && in_word()) ++at_;
    return text_.substr(start, at_ - start);
}

Label::Label(std::string_view text) {
    const std::string_view clause = last_clause(text);
    const std::string_view aside = trim({text_end(clause), text_end(text)});
    text = clause;
    unsigned last = 0;
    bool limited = false;  // A word such as `possible` stands before this one, and is about it.
    int words = 0;
    bool node = false;
    for (std::string_view word; !(word = take_letters(text)).empty();) {
        ends_in_is = same_word(word, "is") || same_word(word, "are");
        if (ends_in_is || same_word(word, "the")) continue;
        const unsigned meaning = meaning_of(word);
        const bool whole = (meaning & (Meaning::Route | Meaning::Total)) != 0 || same_word(word, "sequence");
        limited = (limited && !whole) || (meaning & Meaning::Menu) != 0;
        meanings |= last = meaning;
        is_plain = is_plain && (meaning & Meaning::Plain) != 0;
        says_answer = says_answer || same_word(word, "answer");
        node = node || same_word(word, "node");
        ++words;
    }
    says_moves = has(Meaning::Mark | Meaning::Moves);
    is_menu = limited && !says_answer && has(Meaning::Moves | Meaning::Count | Meaning::Unit);
    marks = (last & Meaning::Mark) != 0 && !is_menu;
    // A number tells one candidate from another, and so may an aside, unless it is a count.
    is_plain = is_plain && std::ranges::none_of(clause, [](char c) { return is_digit(c); }) &&
               (aside.empty() || starts_with_number(aside));
    const bool counts_nodes =
        node && !has(Meaning::Count | Meaning::Unit);  // The depth of a node is no figure.
    is_figure = !says_answer && (has(Meaning::Figure) || counts_nodes);
    is_bound = has(Meaning::Bound) && (last & Meaning::Route) == 0;
    const bool counts_moves = has(Meaning::Total | Meaning::Count) && has(Meaning::Unit | Meaning::Route);
    is_count = !is_menu && ((last & Meaning::Count) != 0 || counts_moves);
    says_goal = words <= 4 && has(Meaning::Goal);
    calls_goal = says_goal && !has(Meaning::Journey);
}

}  // namespace tilebase::detail
