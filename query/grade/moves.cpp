#include "query/grade/moves.hpp"

#include "query/grade/play.hpp"
#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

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
            const bool is_root =
                !any_word && (word == "None" || word == "null");  // The move that led to the start.
            if (!is_root && !add_word(word)) return {};
            if (tile_ < 0 && !numbered_) read_to = word.data() + word.size();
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
        return !rest.empty() && (meaning_of(word.substr(0, 4)) & Meaning::AroundMoves) != 0 &&
               (is_digit(rest[0]) || way_named(rest) >= 0) && add_word(word.substr(0, 4)) && add_word(rest);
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
        if ((numbered_ && tile_ < 0) || (words.after() != '.' && words.after() != ')')) return false;
        if (notation_.style != MoveStyle::Number) return true;
        const bool in_turn =
            next_number_ < 0 ? number <= 1 && answer_.length == 0 && tile_ < 0 : number == next_number_;
        return in_turn && !Lexer(words).take().empty();
    }

    /// A short cut for `DRD`. False, with nothing done, for any other word.
    bool add_plain_letters(std::string_view word) {
        const auto is_way = [](char c) { return (c & ~31) == '@' && ways_by_letter[c & 31] != 0; };
        if (tile_ >= 0 || arrows_ || notation_.style == MoveStyle::Number ||
            !std::ranges::all_of(word, is_way)) {
            return false;
        }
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

}  // namespace tilebase::detail
