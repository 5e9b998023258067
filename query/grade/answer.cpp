#include "query/grade/answer.hpp"

#include "core/cells.hpp"
#include "core/moves.hpp"
#include "query/grade/words.hpp"

namespace tilebase {
namespace detail {
namespace {

using Kind = Answer::Kind;

/// As many as the longest line has letters. Counts could make far more of it.
constexpr std::size_t most_steps = std::size_t{64} << 20;

// In the order of `all_moves`.
constexpr std::array<std::string_view, 4> way_names{"down", "left", "right", "up"};
constexpr std::array<std::string_view, 4> compass_names{"south", "west", "east", "north"};

/// By a letter's last five bits: its place in `all_moves`, plus 1. Branches on moves would be mispredicted.
constexpr auto ways_by_letter = [] {
    std::array<std::uint8_t, 32> all{};
    for (std::uint8_t place = 0; const Move move : all_moves) all[static_cast<char>(move) & 31] = ++place;
    return all;
}();

/// Takes a direction's letter or name off the word; -1 if it starts with neither.
int take_way(std::string_view& word) {
    const int way = !word.empty() && is_letter(word[0]) ? ways_by_letter[word[0] & 31] - 1 : -1;
    if (way < 0) return way;
    const std::string_view name = way_names[way];
    const bool named =
        word.size() > 1 && to_lower(word[1]) == name[1] && same_word(word.substr(0, name.size()), name);
    word.remove_prefix(named ? name.size() : 1);
    return way;
}

/// The direction that a whole word names, or -1.
int way_named(std::string_view word) {
    for (int way = 0; way < 4; ++way) {
        if (same_word(word, way_names[way]) || same_word(word, compass_names[way])) return way;
    }
    return -1;
}

/// Takes the digits off the word; -1 if there are none, or too many.
int take_number(std::string_view& word) {
    const auto size = std::ranges::find_if_not(word, is_digit) - word.begin();
    return parse_decimal<int>(std::exchange(word, word.substr(size)).substr(0, size)).value_or(-1);
}

class MoveReader {
public:
    MoveReader(std::string_view text, Notation notation, bool arrows)
        : words(text, arrows),
          notation_(notation),
          arrows_(arrows),
          room_(std::min<std::size_t>(text.size(), max_distance)) {}

    Answer read() {
        bool any_word = false;
        for (std::string_view word; !(word = words.take()).empty(); any_word = true) {
            const bool is_root = !any_word && is_empty_word(word);  // The move that led to the start.
            if (!is_root && !add_word(word)) return {};
            if (tile_ < 0 && !numbered_) read_to = text_end(word);
        }
        const bool ends_well = push_lone_tile() && !numbered_ && any_word == (answer_.length > 0);
        if (notation_.metric == Metric::Multi) answer_.length = count_pushes(answer_.steps);
        return ends_well ? std::move(answer_) : Answer{};
    }

    Lexer words;
    bool named_a_way = false;
    const char* read_to = nullptr;

private:
    bool add_word(std::string_view word) {
        if (words.arrow) return push(ways_by_letter[static_cast<char>(*words.arrow) & 31] - 1);
        const bool after_step = std::exchange(after_step_, false);
        if (word[0] == '#' && word.size() > 1) return add_number(word.substr(1), true);
        if (is_digit(word[0])) return add_number(word, after_step);
        if (word == ":") return std::exchange(may_have_colon_, false);
        may_have_colon_ = notation_.in_text && (same_word(word, "move") || same_word(word, "action"));
        if (add_plain_letters(word)) return !with_tiles_;
        if (moves_in_word(word) > 0) return add_letters(word);
        if (const int way = way_named(word); way >= 0) return push_named(way);

        const unsigned meaning = meaning_of(word);
        if ((meaning & Meaning::Blank) != 0) return set_tile(0);
        after_step_ = same_word(word, "step");
        if ((meaning & Meaning::AroundMoves) != 0) return true;
        // `moveDown`, `Step1`
        const std::string_view rest = word.substr(std::min<std::size_t>(4, word.size()));
        if (rest.empty()) return false;
        const bool is_compound = (meaning_of(word.substr(0, 4)) & Meaning::AroundMoves) != 0 &&
                                 (is_digit(rest[0]) || way_named(rest) >= 0);
        return is_compound && add_word(word.substr(0, 4)) && add_word(rest);
    }

    bool add_number(std::string_view word, bool is_called_numbering) {
        if (const auto number = whole_number(word)) {
            if (!is_called_numbering && !is_numbering(*number)) return set_tile(*number);
            if (next_number_ < 0) answer_.numbered_from = *number;
            next_number_ = std::int64_t{*number} + 1;
            const bool fits = push_lone_tile() && !numbered_;
            numbered_ = may_have_colon_ = true;
            return fits;
        }
        while (!word.empty()) {  // `2U5L`
            const int tile = take_number(word);
            if (tile < 0 || !set_tile(tile) || !push_named(take_way(word))) return false;
        }
        return true;
    }

    /// Among tiles, `(2, 5, 6)` and `2 5 6.` have none: there it must be the next in turn, and not the last
    /// word.
    [[nodiscard]] bool is_numbering(int number) const {
        if (words.after() == ':') return true;
        const bool awaits_move = numbered_ && tile_ < 0;
        if (awaits_move || !contains(".)", words.after())) return false;
        if (notation_.style != MoveStyle::Number) return true;
        const bool in_turn =
            next_number_ < 0 ? number <= 1 && answer_.length == 0 && tile_ < 0 : number == next_number_;
        return in_turn && !Lexer(words).take().empty();
    }

    /// A short cut for `DRD`. False, with nothing done, for any other word.
    bool add_plain_letters(std::string_view word) {
        const auto is_way = [](char c) { return (c & ~31) == '@' && ways_by_letter[c & 31] != 0; };
        const bool takes_letters = tile_ < 0 && !arrows_ && notation_.style != MoveStyle::Number;
        if (!takes_letters || !std::ranges::all_of(word, is_way)) return false;
        const int turn = notation_.style == MoveStyle::OfTile ? 3 : 0;
        const std::size_t first = answer_.steps.size();
        answer_.steps.resize(first + word.size());
        std::ranges::transform(word, &answer_.steps[first],
                               [&](char c) { return Slide(0, (ways_by_letter[c & 31] - 1) ^ turn); });
        answer_.length += std::ssize(word);
        named_a_way = true;
        numbered_ = false;
        return true;
    }

    /// Letters or names of directions, each perhaps with a count.
    bool add_letters(std::string_view word) {
        while (!word.empty()) {
            if (!push_named(take_way(word))) return false;
            if (word.empty() || !is_digit(word[0])) continue;
            const int count = take_number(word);
            if (answer_.steps.size() > most_steps) return false;
            const Slide step = answer_.steps.back();
            answer_.steps.insert(answer_.steps.end(), std::min(count, notation_.longest_side) - 1, step);
            answer_.length += count - 1;
        }
        return true;
    }

    bool set_tile(int tile) {
        if (tile == 0 && tile_ == 0) return true;  // `the empty space`
        const bool fits = push_lone_tile();
        tile_ = tile;
        return fits;
    }

    /// A tile that no direction has followed.
    bool push_lone_tile() {
        if (tile_ < 0) return true;
        const int tile = std::exchange(tile_, -1);
        return notation_.style == MoveStyle::Number &&
               push_step(tile == 0 ? Slide() : Slide(tile, Slide::any_way), true);
    }

    bool push_named(int way) {
        named_a_way = true;
        return way >= 0 && !arrows_ && push(way);
    }

    /// After a tile, a direction is that tile's own.
    bool push(int way) {
        const int tile = std::exchange(tile_, -1);
        if (tile < 0 && notation_.style == MoveStyle::Number) return false;
        const bool of_tile = tile > 0 || (tile < 0 && notation_.style == MoveStyle::OfTile);
        return push_step({std::max(tile, 0), of_tile ? 3 - way : way}, tile > 0);
    }

    /// All moves name their tiles, or none does: `3 DRD` is a count beside moves.
    bool push_step(Slide step, bool with_tile) {
        if (answer_.length++ == 0) {
            with_tiles_ = with_tile;
            answer_.steps.reserve(room_);
        }
        answer_.steps.push_back(step);
        numbered_ = may_have_colon_ = false;
        return with_tile == with_tiles_;
    }

    Notation notation_;
    bool arrows_;
    std::size_t room_;
    Answer answer_{Answer::Kind::Moves};
    int tile_ = -1;  // One that waits for its direction; 0 is the blank.
    bool with_tiles_ = false;
    bool after_step_ = false;
    bool numbered_ = false;  // A number waits for its move.
    bool may_have_colon_ = false;
    std::int64_t next_number_ = -1;
};

/// Takes off the known tags, angle brackets and LaTeX around the whole. Quotes and other brackets only part
/// words.
std::string_view unwrapped(std::string_view text) {
    for (int depth = 0; depth < 8 && (contains(text, '<') || contains(text, '\\')); ++depth) {
        text = trim(text, " \t\r\n\"'*`$.");
        if (text.size() < 2) break;
        const std::size_t name_end = std::find_if_not(text.begin() + 1, text.end(),
                                                      [](char c) { return is_alphanumeric(c) || c == '_'; }) -
                                     text.begin();
        const std::string_view inside = text.substr(name_end);
        const std::string_view name = text.substr(1, name_end - 1);
        const bool is_known = (meaning_of(name.substr(name.rfind('_') + 1)) & Meaning::Wrapping) != 0;
        const std::string closing_tag = formatted("</{}>", name);
        const bool is_tagged =
            is_known && text[0] == '<' && inside.starts_with('>') && inside.ends_with(closing_tag);
        const bool is_maths =
            text.size() >= 4 && text[0] == '\\' && contains("([", text[1]) && text[text.size() - 2] == '\\';
        if (is_tagged) {
            text = inside.substr(0, inside.size() - closing_tag.size());
            text.remove_prefix(1);
        } else if (text[0] == '<' && text.ends_with('>')) {
            text = text.substr(1, text.size() - 2);
        } else if (is_known && text[0] == '\\' && inside.starts_with('{')) {
            text = inside.substr(1, inside.size() - (inside.ends_with('}') ? 2 : 1));
        } else if (is_maths) {
            text = text.substr(2, text.size() - 4);
        } else {
            break;
        }
    }
    return text;
}

/// The words of a phrase for -1 that ends with the last of these, or 0.
int denial_size(const std::array<std::string_view, 5>& words) {
    const auto is_at = [&](std::size_t back, std::string_view word) {
        return same_word(words[4 - back], word);
    };
    const auto ends_with = [&](std::initializer_list<std::string_view> phrase) {
        return std::ranges::equal(std::span(words).last(phrase.size()), phrase, same_word);
    };
    for (const std::string_view word : {"unsolvable", "insolvable", "impossible"}) {
        if (is_at(0, word)) return 1;
    }
    if (ends_with({"not", "solvable"})) return 2;
    if (ends_with({"isn", "t", "solvable"}) || ends_with({"cannot", "be", "solved"})) return 3;
    const bool sequence = ends_with({"sequence", "of", "moves"});
    if (!sequence && (meaning_of(words[4]) & Meaning::Route) == 0) return 0;
    const int size = sequence ? 3 : 1;
    if (is_at(size, "no")) return size + 1;
    const std::string_view between = words[4 - size];
    const bool narrows =
        (meaning_of(between) & Meaning::Narrows) != 0 || std::ranges::any_of(between, is_digit);
    return is_at(size + 1, "no") && !narrows ? size + 2 : 0;
}

/// `Print -1` and `answer with -1` are, but `Output: 3` and `the output is 3` ask for nothing.
bool is_command(std::string_view before, std::string_view word, unsigned meaning, std::string_view next) {
    if (!same_word(word, "output")) {
        const bool is_phrase =
            word == "Use" || (next == "with" && same_word(word, "answer") && before != "the");
        const bool prescribes = same_word(before, "your") && (next == "should" || next == "must");
        const bool sets_format = same_word(word, "format") && same_word(next, "your");
        return is_phrase || prescribes || sets_format || (meaning & Meaning::Command) != 0;
    }
    const bool has_article = before.empty() || same_word(before, "the") || same_word(before, "final");
    const bool is_subject =
        next.empty() || next == ":" || next == "is" || (meaning_of(next) & Meaning::Mark) != 0;
    return !has_article || !is_subject;
}

/// What follows holds only sometimes: `if`, `when`, `in case`, `for example`.
bool is_condition(std::string_view before, std::string_view word, unsigned meaning) {
    const bool is_phrase = (same_word(before, "in") && word == "case") ||
                           (same_word(before, "for") && (word == "example" || word == "instance"));
    return is_phrase || same_word(word, "when") || (meaning & Meaning::Condition) != 0;
}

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

Answer held_to_count(Answer answer, std::int64_t count) {
    if (answer.length == count) return answer;
    return {.remark = formatted(
                "the text says {}, but its answer is {}",
                count == unsolvable ? "that there is no solution" : counted(count, "move"),
                answer.kind == Kind::Moves ? counted(answer.length, "move") : std::to_string(answer.length))};
}

/// `DRD (3 moves)`, `DRD, 3 moves` or `3 moves (DRD)`.
Answer read_counted_moves(std::string_view text, Notation notation) {
    const auto last_digit = std::find_if(text.rbegin(), text.rend(), is_digit);
    if (last_digit == text.rend() || last_digit == text.rbegin()) return {};  // No unit follows it.
    const std::size_t last_number = text.rend() - std::find_if_not(last_digit, text.rend(), is_digit);
    const std::size_t bracket = std::min(text.find('('), text.size());
    for (const auto& [moves, count] : {std::pair(text.substr(0, last_number), text.substr(last_number)),
                                       std::pair(text.substr(bracket), text.substr(0, bracket))}) {
        const auto said = read_distance(count, MoveStyle::Number);  // In that style it needs its unit.
        if (!said || !said->is_count()) continue;
        Answer answer = read_moves(moves, notation);
        if (answer.has_moves()) return held_to_count(std::move(answer), said->length);
    }
    return {};
}

Answer read_unwrapped(std::string_view text, Notation notation) {
    if (auto distance = read_distance(text, notation.style)) return std::move(*distance);
    Answer answer = read_moves(text, notation);
    const bool is_missing_value = answer.length == 0 && !trim(text).empty() && is_missing(text);
    if (is_missing_value) return {Kind::Missing};
    if (answer.kind == Kind::Moves || std::ranges::none_of(text, is_letter)) return answer;
    const Prose sentence(text, 4);
    return sentence.distance == unsolvable && sentence.others == 0 ? Answer{Kind::Distance, unsolvable}
                                                                   : read_counted_moves(text, notation);
}

template <class AnyTiles>
class Player {
public:
    Player(AnyTiles start, const Board& board, Metric metric)
        : tiles(std::move(start)),
          shape_(board.shape()),
          reach_(reach_of(metric)),
          blank_(board.blank()),
          row_(blank_ / shape_.columns),
          column_(blank_ % shape_.columns) {}

    /// Makes the step, and returns its way and how many tiles slid: none, if it is illegal.
    std::pair<int, int> make(Slide step) {
        int way = step.way();
        if (way == Slide::any_way) {
            for (way = 0; way < 3 && count_to(step.tile(), way) == 0;) ++way;
        }
        const int count = count_to(step.tile(), way);
        for (int slid = 0; slid < count; ++slid) {
            const int cell = blank_ + down[way] * shape_.columns + right[way];
            last_tile = tiles[std::exchange(blank_, cell)] = std::exchange(tiles[cell], 0);
        }
        row_ += count * down[way];
        column_ += count * right[way];
        return {way, count};
    }

    std::int64_t make_all(std::span<const Slide> steps) {
        return std::ranges::find_if(steps, [&](Slide step) { return make(step).second == 0; }) -
               steps.begin();
    }

    AnyTiles tiles;
    int last_tile = 0;

private:
    // In the order of `all_moves`. Branches on moves would be mispredicted.
    static constexpr std::array down{1, 0, 0, -1};
    static constexpr std::array right{0, -1, 1, 0};

    [[nodiscard]] int count_to(int tile, int way) const {
        for (int count = 1; count <= reach_; ++count) {
            const int row = row_ + count * down[way];
            const int column = column_ + count * right[way];
            if (static_cast<unsigned>(row) >= static_cast<unsigned>(shape_.rows) ||
                static_cast<unsigned>(column) >= static_cast<unsigned>(shape_.columns)) {
                break;
            }
            if (tile == 0 || tiles[row * shape_.columns + column] == tile) return count;
        }
        return 0;
    }

    Shape shape_;
    int reach_;
    int blank_;
    int row_;
    int column_;
};

}  // namespace

std::int64_t moves_in_word(std::string_view word) {
    std::int64_t moves = 0;
    while (!word.empty()) {
        if (take_way(word) < 0) return 0;
        const int count = !word.empty() && is_digit(word[0]) ? take_number(word) : 1;
        if (count <= 0) return 0;
        moves += count;
    }
    return moves;
}

std::string_view leading_moves(std::string_view text) {
    MoveReader reader(text, {}, false);
    reader.read();
    return reader.read_to == nullptr ? std::string_view() : std::string_view(text.data(), reader.read_to);
}

bool starts_like_moves(std::string_view text) {
    const std::string_view word = Lexer(text).take();
    const bool in_capitals = word.size() > 2 && contains("DLRU", word[0]) && contains("DLRU", word[1]);
    return in_capitals || read_moves(leading_moves(text), {}).has_moves();
}

Answer read_moves(std::string_view text, Notation notation) {
    MoveReader reader(text, notation, false);
    Answer answer = reader.read();
    const bool arrows_lead_on = (reader.named_a_way || answer.has_moves()) && !reader.words.passed_turn;
    if (!reader.words.passed_arrow || arrows_lead_on) return answer;
    return MoveReader(text, notation, true).read();
}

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

Prose::Prose(std::string_view text, int patience) {
    Lexer words(text);
    std::array<std::string_view, 5> last{};
    unsigned were_others = 0;  // A bit for each of those.
    std::int64_t run = 0;
    for (std::string_view next = words.take(); others <= patience && !next.empty();) {
        const std::string_view word = std::exchange(next, words.take());
        std::shift_left(last.begin(), last.end(), 1);
        last[4] = word;
        const std::int64_t moves = moves_in_word(word);
        run = moves == 0 ? 0 : run + moves;
        has_moves = has_moves || run >= 2;

        const unsigned meaning = meaning_of(word);
        const auto is = [&](unsigned wanted) { return (meaning & wanted) != 0; };
        if (const auto number = is(Meaning::Unit) ? whole_number(last[3]) : std::nullopt) distance = number;
        has_condition = has_condition || is_condition(last[3], word, meaning);
        has_or = has_or || same_word(word, "or");
        instructs = instructs || is_command(last[3], word, meaning, next);
        const bool strikes_out = word == "<del" || word.starts_with("~~");
        negations += static_cast<int>(is_negation(last[3], word, meaning, next) || strikes_out);

        const bool names_puzzle = is_digit(word[0]) && same_word(next, "puzzle");  // `8-puzzle`
        const int other = static_cast<int>(!is(Meaning::AroundVerdict) && word != "-1" && !names_puzzle);
        others += other;
        were_others = were_others << 1 | other;
        if (const int size = is(Meaning::Denial | Meaning::Route | Meaning::Unit | Meaning::Goal)
                                 ? denial_size(last)
                                 : 0) {
            distance = unsolvable;
            others -= std::popcount(std::exchange(were_others, 0) & ((1U << size) - 1));
            if (size > 1) --negations;
        }
    }
}

Answer held_to_label(const Prose& said, Answer answer) {
    if (answer.kind == Kind::Unreadable) return answer;
    const bool hides_moves = said.has_moves && answer.is_count();
    if (hides_moves || said.only_supposes(answer)) return {};
    return said.distance ? held_to_count(std::move(answer), *said.distance) : std::move(answer);
}

Answer read_answer(std::string_view text, Notation notation) {
    text = unwrapped(text);
    Answer answer = read_unwrapped(text, notation);
    const std::size_t end = answer.kind == Kind::Unreadable ? label_end(text) : npos;
    if (end == npos) return answer;
    const std::string_view label = text.substr(0, end);
    const std::string_view rest = unwrapped(text.substr(end + 1));
    if (Label(label).takes_as_figure(rest)) return {};
    const Prose said(label);
    return said.has_moves ? Answer{} : held_to_label(said, read_unwrapped(rest, notation));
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
        const bool is_of_label = (meaning_of(word) & of_labels) != 0 || same_word(word, "of");
        if (words > 0 && !is_of_label) break;
        size = text.find_last_not_of(between, start);
        const std::string_view value = text.substr(0, size + 1);
        for (const MoveStyle style : {MoveStyle::OfBlank, MoveStyle::Number}) {
            if (read_unlabelled(value, {style}).kind != Kind::Unreadable) return value.size();
        }
    }
    return npos;
}

std::int64_t play_steps(Board& board, std::span<const Slide> steps, Metric metric) {
    const auto play_on = [&](auto tiles) {
        Player player(std::move(tiles), board, metric);
        const std::int64_t played = player.make_all(steps);
        board = Board::unchecked(board.shape(), player.tiles);
        return played;
    };
    return board.is_compact() ? play_on(board.by_cell()) : play_on(wide_tiles(board));
}

std::optional<Path> path_of(const Board& board, std::span<const Slide> steps, Metric metric) {
    Player player(wide_tiles(board), board, metric);
    Path path;
    for (const Slide step : steps) {
        const auto [way, count] = player.make(step);
        if (count == 0) return std::nullopt;
        append(path, {all_moves[way], count});
    }
    return path;
}

std::int64_t count_pushes(std::span<const Slide> steps) {
    std::int64_t pushes = 0;
    for (int last = Slide::any_way; const Slide step : steps) {
        pushes += step.way() == Slide::any_way || step.way() != last ? 1 : 0;
        last = step.way();
    }
    return pushes;
}

Answer in_pushes(const Board& board, Answer answer) {
    if (answer.kind != Answer::Kind::Moves) return answer;
    Player player(wide_tiles(board), board, Metric::Multi);
    std::vector<Slide> pushes;
    std::span<const Slide> rest = answer.steps;
    for (; !rest.empty(); rest = rest.subspan(1)) {
        const auto [way, count] = player.make(rest[0]);
        if (!pushes.empty() && pushes.back().way() == (count == 0 ? rest[0].way() : way)) pushes.pop_back();
        if (count == 0) break;
        pushes.emplace_back(player.last_tile, way);
    }
    answer.length = std::ssize(pushes) + count_pushes(rest);
    answer.steps = std::move(pushes);
    return answer;
}

}  // namespace detail

std::vector<Move> read_moves(const Board& board, std::string_view moves, MoveStyle style, Metric metric) {
    using namespace detail;
    Answer answer = read_answer(moves, {style, std::max(board.rows(), board.columns()), metric});
    if (answer.kind != Answer::Kind::Moves) throw Error(in_quotes(moves) + " is no list of moves");
    if (metric == Metric::Multi) answer = in_pushes(board, std::move(answer));
    Board reached = board;
    const std::int64_t played = play_steps(reached, answer.steps, metric);
    if (played < answer.length) throw BoardError(formatted("move {} is illegal", played + 1));
    return *path_of(board, answer.steps, metric);
}

Board play(const Board& board, std::string_view moves, MoveStyle style, Metric metric) {
    return play(board, read_moves(board, moves, style, metric));
}

}  // namespace tilebase
