#include "query/grade/grade.hpp"

#include "core/moves.hpp"
#include "core/table.hpp"
#include "query/grade/words.hpp"
#include "query/solver.hpp"

namespace tilebase {

std::string_view to_string(Verdict verdict) {
    constexpr std::array<std::string_view, 8> names{"right",   "wrong_distance", "longer",     "unfinished",
                                                    "illegal", "no_moves",       "unreadable", "missing"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string why_wrong(const Grade& grade, std::string_view answer, const Rubric& rubric) {
    using namespace detail;
    if (!grade.remark.empty()) return grade.remark;
    const bool known = grade.distance != distance_not_known;
    const std::string truth = grade.distance == unsolvable ? "the puzzle is unsolvable"
                              : known                      ? "the best is " + counted(grade.distance, "move")
                                                           : "the puzzle can be solved";
    // A large board would fill the screen.
    const auto where = [&](std::string_view word) {
        return grade.reached.shape().cells() > 100 ? ""
                                                   : formatted(", {} {}", word, grade.reached.to_string());
    };
    switch (grade.verdict) {
        case Verdict::Right: return "";
        case Verdict::WrongDistance:
            if (!known && grade.length != unsolvable) {
                return formatted("wrong distance: the answer is {}, which is outside the proved bounds",
                                 *grade.length);
            }
            return formatted("wrong distance: the answer is {}, but {}", *grade.length, truth);
        case Verdict::Longer:
            if (rubric.max_moves) {
                return formatted("{}, but at most {} are allowed", counted(*grade.length, "move"),
                                 *rubric.max_moves);
            }
            if (!known) return counted(*grade.length, "move") + ", but a shorter solution was found";
            return formatted("{} longer than the best, which is {}",
                             counted(*grade.length - grade.distance, "move"), grade.distance);
        case Verdict::Unfinished: return formatted("stops short of the goal{}; {}", where("at"), truth);
        case Verdict::Illegal: return formatted("illegal move {}{}", grade.played + 1, where("from"));
        case Verdict::NoMoves:
            return formatted("no moves: the answer is only the distance {}", *grade.length);
        default:
            const bool has_no_text = !grade.answer && stripped(answer).empty();
            if (grade.verdict == Verdict::Missing && has_no_text) return "there is no answer";
            return in_quotes(grade.answer ? *grade.answer : answer) +
                   (rubric.moves == MoveStyle::Number ? " is no list of tiles"
                                                      : " is neither a distance nor moves");
    }
}

std::string error_of(const Grade& grade, std::string_view answer, const Rubric& rubric) {
    if (grade.verdict == Verdict::Unreadable || !grade.remark.empty()) {
        return why_wrong(grade, answer, rubric);
    }
    const bool is_incomplete = grade.timed_out && grade.verdict != Verdict::Missing;
    return is_incomplete ? "the search ran out of time after the verdict" : "";
}

namespace detail {
namespace {

bool takes_any(const Rubric& rubric) { return rubric.any || rubric.max_moves; }

/// How many of the legal steps lead closer before one leads away. A shortest path's prefixes are shortest, so
/// this is a bisection. `board` becomes the board after them.
int count_right(Solver& solver, Board& board, int distance, std::span<const Slide> steps) {
    int right = 0;
    for (int most = static_cast<int>(std::min<std::size_t>(steps.size(), distance)); right < most;) {
        const int middle = (right + most + 1) / 2;
        Board there = board;
        play_steps(there, steps.subspan(right, middle - right), solver.metric());
        if (solver.needs_only(there, distance - middle)) {
            right = middle;
            board = there;
        } else {
            most = middle - 1;
        }
    }
    return right;
}

/// Fills in the first mistake and the distance left.
void look_closer(Solver& solver, const Board& board, std::span<const Slide> legal_steps, Grade& grade) {
    std::int64_t right = grade.played;
    const bool is_optimal = grade.verdict == Verdict::Right && grade.played == grade.distance;
    if (grade.distance != unsolvable && !is_optimal) {
        Board there = board;
        right = count_right(solver, there, grade.distance, legal_steps);
        grade.last_right = there;
    } else {
        grade.last_right = grade.reached;
    }
    if (right < grade.played || grade.verdict == Verdict::Illegal) grade.first_mistake = right + 1;
    if (grade.distance == unsolvable) {
        grade.left = unsolvable;
    } else {
        grade.left = right == grade.played ? static_cast<Distance>(grade.distance - right)
                                           : solver.distance(grade.reached);
    }
}

/// All but the first mistake and the distance left. Where the distance is not known, `Right` says only that
/// it may be.
Grade verdict_on(const Board& board, const Board& goal, Distance distance, const Answer& answer,
                 const Rubric& rubric, Metric metric) {
    Grade grade{.distance = distance, .reached = board, .last_right = board};
    if (!answer.remark.empty()) grade.remark = answer.remark;
    if (answer.kind == Answer::Kind::Missing) grade.verdict = Verdict::Missing;
    if (answer.kind == Answer::Kind::Missing || answer.kind == Answer::Kind::Unreadable) return grade;
    grade.length = answer.length;
    const bool is_best =
        answer.length == distance || (distance == distance_not_known && !answer.says_unsolvable());
    if (answer.kind == Answer::Kind::Distance) {
        grade.verdict = is_best ? Verdict::Right : Verdict::WrongDistance;
        const bool needs_moves = rubric.require_moves || takes_any(rubric);
        if (needs_moves && answer.is_count()) grade.verdict = Verdict::NoMoves;
        return grade;
    }
    grade.played = play_steps(grade.reached, answer.steps, metric);
    const bool short_enough =
        takes_any(rubric) ? answer.length <= rubric.max_moves.value_or(answer.length) : is_best;
    grade.verdict = short_enough ? Verdict::Right : Verdict::Longer;
    if (grade.reached != goal) grade.verdict = Verdict::Unfinished;
    if (grade.played < answer.length) grade.verdict = Verdict::Illegal;
    return grade;
}

Grade grade_at(Solver& solver, const Board& board, Distance distance, const Answer& answer,
               const Rubric& rubric) {
    Grade grade = verdict_on(board, solver.goal(), distance, answer, rubric, solver.metric());
    if (answer.kind != Answer::Kind::Moves) return grade;
    try {
        look_closer(solver, board, std::span(answer.steps).first(static_cast<std::size_t>(grade.played)),
                    grade);
    } catch (const TimedOut&) {
        grade.timed_out = true;
    }
    return grade;
}

/// With no search and no table.
Grade grade_by_parity(const Board& board, const Board& goal, const Answer& answer, const Rubric& rubric,
                      Metric metric) {
    const Distance distance = solvable(board, goal) ? distance_not_known : unsolvable;
    Grade grade = verdict_on(board, goal, distance, answer, rubric, metric);
    grade.last_right = grade.reached;
    if (grade.verdict == Verdict::Illegal) grade.first_mistake = grade.played + 1;
    if (answer.kind == Answer::Kind::Moves && grade.reached == goal) grade.left = 0;
    return grade;
}

/// Its distance is seldom in reach, so the verdict makes do without that where it can.
Grade grade_large(Solver& solver, const Board& board, const Answer& answer, const Rubric& rubric) {
    Grade grade = grade_by_parity(board, solver.goal(), answer, rubric, solver.metric());
    // Such an answer is wrong whatever the distance, and has no mistake to look for.
    if (answer.kind != Answer::Kind::Moves && grade.verdict != Verdict::Right) {
        grade.distance = solver.distance_if_near(board);
        return grade;
    }
    try {
        return grade_at(solver, board, solver.distance(board), answer, rubric);
    } catch (const TimedOut& bounds) {
        grade.timed_out = true;
        if (grade.played > 0) grade.first_mistake.reset();  // A legal move may have led away before.
        if (grade.verdict != Verdict::Right) return grade;
        // The bounds may yet tell.
        const bool moves = answer.kind == Answer::Kind::Moves;
        const bool meets_bound = answer.length == bounds.at_least() && std::in_range<Distance>(answer.length);
        if (moves && meets_bound) {
            return grade_at(solver, board, static_cast<Distance>(answer.length), answer, rubric);
        }
        if (answer.length >= bounds.at_least() && answer.length <= bounds.at_most()) throw;
        grade.verdict = moves ? Verdict::Longer : Verdict::WrongDistance;
        return grade;
    }
}

/// Fills in `distances`, unless they are out of reach.
void review(Solver& solver, const Board& board, const Answer& answer, Grade& grade) {
    if (answer.kind != Answer::Kind::Moves || grade.timed_out) return;
    try {
        Board there = board;
        grade.distances.reserve(static_cast<std::size_t>(grade.played) + 1);
        grade.distances = {solver.distance(there)};
        for (const Slide& step : std::span(answer.steps).first(static_cast<std::size_t>(grade.played))) {
            play_steps(there, {&step, 1}, solver.metric());
            grade.distances.push_back(solver.distance(there));
        }
    } catch (const TimedOut&) {
        grade.distances.clear();
        grade.timed_out = true;
    } catch (const Unserved&) {
        grade.distances.clear();
    }
}

/// If `any` way to the goal counts, only a claimed distance takes a search.
std::size_t count_right_answers(std::span<const Evidence::Reread> kept, const Tablebase& tables,
                                std::optional<GoalName> goal, const Rubric& rubric, bool any) {
    std::size_t right = 0;
    std::size_t searches = 0;
    const Evidence::Hear hear = [&](const Board& board, const Board& end, const Answer& answer) {
        Rubric own = rubric;
        own.review = false;
        if (any && !answer.is_count()) own = {.any = true};
        const int cells = board.shape().cells();
        const auto is_too_hard = [&] {
            return cells > compact_cells || (cells > small_cells && ++searches > 8);
        };
        if (!takes_any(own) && is_too_hard()) return;
        try {
            if (grade_answer(tables, board, answer, end, own).verdict == Verdict::Right) ++right;
        } catch (const Error&) {
            return;  // Out of time, or the table does not serve that goal.
        }
    };
    for (const Evidence::Reread& reread : kept) reread(goal, rubric, hear);
    return right;
}

}  // namespace

Grade grade_answer(const Tablebase& tables, const Board& board, const Answer& answer, const Board& goal,
                   const Rubric& rubric) {
    require_same_shape(board, goal);
    const Metric metric = tables.metric();
    const Answer merged = metric == Metric::Multi ? in_pushes(board, answer) : Answer{};
    const Answer& moves = metric == Metric::Multi ? merged : answer;
    const bool by_parity = takes_any(rubric) && board.shape().cells() > small_cells;
    if (by_parity && !rubric.review) return grade_by_parity(board, goal, moves, rubric, metric);
    Solver solver(tables, goal);
    Grade grade = by_parity            ? grade_by_parity(board, goal, moves, rubric, metric)
                  : board.is_compact() ? grade_at(solver, board, solver.distance(board), moves, rubric)
                                       : grade_large(solver, board, moves, rubric);
    if (rubric.review) review(solver, board, moves, grade);
    return grade;
}

Extracted read_reply(std::string_view text, const Board* board, const Board* goal, const Rubric& rubric,
                     Metric metric) {
    if (rubric.extract && rubric.trace) {
        throw Error("a text is either searched for its answer or read as a trace");
    }
    const Notation notation{
        rubric.moves, board != nullptr ? std::max(board->rows(), board->columns()) : compact_side, metric};
    if (rubric.extract) return extract(text, notation);
    if (!rubric.trace) return {{}, read_answer(text, notation)};
    const SetPuzzle puzzle{board, goal};
    std::vector<Answer> answers =
        read_traces_of({&puzzle, 1}, text, {.blank = rubric.blank}, rubric.moves, metric);
    if (answers.size() > 1) return {{}, {.remark = formatted("the text holds {} solutions", answers.size())}};
    if (answers[0].kind == Answer::Kind::Missing) answers[0].remark = "the text holds no solution";
    return {{}, std::move(answers[0])};
}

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
            const std::size_t reaching =
                count_right_answers(kept_, hasty, parse_goal_name(goal), other, true);
            if (reaching <= best) continue;
            best = reaching;
            if (goal.empty() && style == current) continue;
            const bool right =
                count_right_answers(kept_, hasty, parse_goal_name(goal), other, false) > answers_ / 2;
            sentence = formatted("most of the answers would {} with{}{}{}",
                                 right ? "be right" : "reach the goal", goal.empty() ? "" : " --goal ", goal,
                                 style == current ? "" : formatted(" --moves {}", move_style_names[style]));
        }
    }
    return sentence;
}

}  // namespace detail
}  // namespace tilebase
