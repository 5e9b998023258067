#include "query/lib/grade.hpp"

#include <algorithm>

#include "core/cells.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// In lower case, without separators. `-` and `>` part words too, as in `up->left`, but `-1` keeps its sign.
std::vector<std::string> words_of(std::string_view answer) {
    std::string text = lowercase(answer);
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool sign = text[i] == '-' && is_digit(text[i + 1]) && (i == 0 || !is_digit(text[i - 1]));
        const bool point = text[i] == '.' && is_digit(text[i + 1]);
        if (contains("->_.", text[i]) && !sign && !point) text[i] = ' ';
    }
    std::vector<std::string> words;
    for (std::string_view rest = text, word; !(word = take_word(rest)).empty();) {
        if (word.ends_with(".0")) word.remove_suffix(2);
        words.emplace_back(word);
    }
    return words;
}

bool means_unsolvable(const std::vector<std::string>& words) {
    return words.size() == 1 && (words[0] == "-1" || words[0] == "unsolvable" || words[0] == "impossible");
}

/// Each step as a Move of the blank, or under MoveStyle::Number as a tile. Nothing if a word is neither.
std::optional<std::vector<int>> steps_in(const std::vector<std::string>& words, MoveStyle style) {
    constexpr std::array<std::string_view, 4> names{"down", "left", "right", "up"};
    std::vector<int> steps;
    for (std::string_view word : words) {
        if (style == MoveStyle::Number) {
            const auto tile = parse_decimal<int>(word);
            if (!tile) return std::nullopt;
            steps.push_back(*tile);
            continue;
        }
        while (!word.empty()) {
            const auto* name = std::ranges::find(names, word[0], [](std::string_view n) { return n[0]; });
            if (name == names.end()) return std::nullopt;
            word.remove_prefix(word.starts_with(*name) ? name->size() : 1);
            const auto move = all_moves[name - names.begin()];
            steps.push_back(static_cast<int>(style == MoveStyle::OfTile ? opposite(move) : move));
        }
    }
    return steps;
}

std::optional<Board> after_step(const Board& board, int step, MoveStyle style) {
    if (style != MoveStyle::Number) return moved(board, static_cast<Move>(step));
    for (const Move move : all_moves) {
        const auto next = moved(board, move);
        if (next && next->tiles[board.blank()] == step) return next;
    }
    return std::nullopt;
}

std::string truth(Distance distance) {
    if (distance == Distance::Unsolvable) return "the puzzle is unsolvable";
    return "the best is " + counted(to_int(distance), "move");
}

std::optional<std::string> grade_path(const Lookup& lookup, const Board& board, const std::vector<int>& steps,
                                      MoveStyle style) {
    const Distance best = lookup.distance(board);
    Board now = board;
    for (std::size_t k = 0; k < steps.size(); ++k) {
        const auto next = after_step(now, steps[k], style);
        if (!next) return concat("illegal move ", k + 1, ", from ", to_string(now));
        now = *next;
    }
    if (now != lookup.goal()) {
        return concat("stops short of the goal, at ", to_string(now), "; ", truth(best));
    }
    const std::size_t extra = steps.size() - to_int(best);
    if (extra == 0) return std::nullopt;
    return concat(counted(extra, "move"), " longer than the best, which is ", to_int(best));
}

}  // namespace

bool says_unsolvable(std::string_view answer) { return means_unsolvable(words_of(answer)); }

std::optional<std::string> grade(const Lookup& lookup, const Board& board, std::string_view answer,
                                 MoveStyle style) {
    const std::vector<std::string> words = words_of(answer);
    std::optional<int> claim;
    if (words.size() == 1 && style != MoveStyle::Number) claim = parse_decimal<int>(words[0]);
    if (means_unsolvable(words)) claim = to_int(Distance::Unsolvable);
    if (claim) {
        const Distance best = lookup.distance(board);
        if (claim == to_int(best)) return std::nullopt;
        return concat("wrong distance: the answer is ", words[0], ", but ", truth(best));
    }
    if (const auto steps = steps_in(words, style)) return grade_path(lookup, board, *steps, style);
    return concat(in_quotes(answer),
                  style == MoveStyle::Number ? " is no list of tiles" : " is neither a distance nor moves");
}

}  // namespace tilebase::detail
