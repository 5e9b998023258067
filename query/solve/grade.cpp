#include "query/solve/grade.hpp"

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
    if (style != MoveStyle::Number) return board.moved(static_cast<Move>(step));
    for (const Move move : all_moves) {
        const auto next = board.moved(move);
        if (next && (*next)[board.blank()] == step) return next;
    }
    return std::nullopt;
}

Grade grade_path(Solver& solver, const Board& board, const std::vector<int>& steps, MoveStyle style) {
    Grade grade{Verdict::Illegal, solver.distance(board), std::ssize(steps), 0, board};
    for (const int step : steps) {
        const auto next = after_step(grade.reached, step, style);
        if (!next) return grade;
        grade.reached = *next;
        ++grade.played;
    }
    grade.verdict = grade.reached != solver.goal()   ? Verdict::Unfinished
                    : grade.played == grade.distance ? Verdict::Right
                                                     : Verdict::Longer;
    return grade;
}

}  // namespace

bool says_unsolvable(std::string_view answer) { return means_unsolvable(words_of(answer)); }

Grade grade(Solver& solver, const Board& board, std::string_view answer, const Rubric& rubric) {
    const std::vector<std::string> words = words_of(answer);
    std::optional<int> claim;
    if (words.size() == 1 && rubric.moves != MoveStyle::Number) claim = parse_decimal<int>(words[0]);
    if (means_unsolvable(words)) claim = unsolvable;
    if (const auto steps = claim ? std::nullopt : steps_in(words, rubric.moves)) {
        return grade_path(solver, board, *steps, rubric.moves);
    }
    const Distance distance = solver.distance(board);
    if (!claim) return {Verdict::Unreadable, distance};
    return {claim == distance ? Verdict::Right : Verdict::WrongDistance, distance, claim};
}

}  // namespace tilebase::detail
