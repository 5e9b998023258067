#include "query/grade/hint.hpp"

#include "core/moves.hpp"
#include "core/table.hpp"
#include "core/text.hpp"

namespace tilebase::detail {

void Evidence::add(Reread reread, std::size_t answers, std::size_t bytes, bool searches) {
    if (is_full() || bytes > std::size_t{64} << 10) return;
    kept_.push_back(std::move(reread));
    answers_ += answers;
    weight_ += answers * (searches ? 125 : 1) + bytes / 1000;
}

void Evidence::add(const Board& board, const Board& goal, bool has_goal, std::string_view answer,
                   bool searches) {
    const auto reread = [=, metric = metric_, text = std::string(answer)](
                            std::optional<GoalName> name, const Rubric& rubric, const Hear& hear) {
        const Board end = name && !has_goal ? goal_board(*name, board.shape()) : goal;
        hear(board, end, read_reply(text, &board, &end, rubric, metric).answer);
    };
    add(reread, 1, answer.size(), searches);
}

std::size_t Evidence::count_right(const Tablebase& tables, std::optional<GoalName> goal, const Rubric& rubric,
                                  bool any) const {
    std::size_t right = 0;
    std::size_t searches = 0;
    const Hear hear = [&](const Board& board, const Board& end, const Answer& answer) {
        Rubric own = rubric;
        own.review = false;
        if (any && !answer.is_count()) own = {.any = true};
        const int cells = board.shape().cells();
        if (!takes_any(own) && (cells > compact_cells || (cells > small_cells && ++searches > 8))) return;
        try {
            if (grade_answer(tables, board, answer, end, own).verdict == Verdict::Right) ++right;
        } catch (const Error&) {
            return;  // Out of time, or the table does not serve that goal.
        }
    };
    for (const Reread& reread : kept_) reread(goal, rubric, hear);
    return right;
}

std::string Evidence::hint(const Tablebase& tables, const Rubric& rubric, int threads) const {
    // Under a wrong goal an easy puzzle is a hard one, and a hint is not worth waiting for.
    const Tablebase hasty = tables.with({.threads = threads, .timeout = std::chrono::milliseconds(20)});
    // Of flags that do equally well, the fewest win.
    const int current = static_cast<int>(rubric.moves);
    std::size_t best = answers_ / 2;
    std::string sentence;
    for (const std::string_view goal : {std::string_view(), goal_names[0], goal_names[1], goal_names[2]}) {
        for (const int style : {current, (current + 1) % 3, (current + 2) % 3}) {
            Rubric other = rubric;
            other.moves = static_cast<MoveStyle>(style);
            const std::size_t reaching = count_right(hasty, parse_goal_name(goal), other, true);
            if (reaching <= best) continue;
            best = reaching;
            if (goal.empty() && style == current) continue;
            const bool right = count_right(hasty, parse_goal_name(goal), other, false) > answers_ / 2;
            sentence = formatted("most of the answers would {} with{}{}{}",
                                 right ? "be right" : "reach the goal", goal.empty() ? "" : " --goal ", goal,
                                 style == current ? "" : formatted(" --moves {}", move_style_names[style]));
        }
    }
    return sentence;
}

}  // namespace tilebase::detail
