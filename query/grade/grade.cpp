#include "query/grade/grade.hpp"

#include "core/text.hpp"
#include "query/grade/play.hpp"
#include "query/grade/trace.hpp"

namespace tilebase {

std::string_view to_string(Verdict verdict) {
    constexpr std::array<std::string_view, 8> names{"right",   "wrong_distance", "longer",     "unfinished",
                                                    "illegal", "no_moves",       "unreadable", "missing"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string why_wrong(const Grade& grade, std::string_view answer, MoveStyle style) {
    return why_wrong(grade, answer, Rubric{style});
}

template <class AnyBoard>
std::string why_wrong(const GradeOf<AnyBoard>& grade, std::string_view answer, const Rubric& rubric) {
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
            if (grade.verdict == Verdict::Missing && !grade.answer && trim(answer, " \t\r\n").empty()) {
                return "there is no answer";
            }
            return in_quotes(grade.answer ? *grade.answer : answer) +
                   (rubric.moves == MoveStyle::Number ? " is no list of tiles"
                                                      : " is neither a distance nor moves");
    }
}

template std::string why_wrong(const Grade&, std::string_view, const Rubric&);
template std::string why_wrong(const LargeGrade&, std::string_view, const Rubric&);

namespace detail {
namespace {

/// How many of the legal steps lead closer before one leads away. A shortest path's prefixes are shortest, so
/// this is a bisection. `board` becomes the board after them.
template <class AnySolver, class AnyBoard>
int count_right(AnySolver& solver, AnyBoard& board, int distance, std::span<const Slide> steps) {
    int right = 0;
    for (int most = static_cast<int>(std::min<std::size_t>(steps.size(), distance)); right < most;) {
        const int middle = (right + most + 1) / 2;
        AnyBoard there = board;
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
template <class AnySolver, class AnyBoard>
void look_closer(AnySolver& solver, const AnyBoard& board, std::span<const Slide> legal_steps,
                 GradeOf<AnyBoard>& grade) {
    std::int64_t right = grade.played;
    if (grade.distance != unsolvable &&
        !(grade.verdict == Verdict::Right && grade.played == grade.distance)) {
        AnyBoard there = board;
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
template <class AnyBoard>
GradeOf<AnyBoard> verdict_on(const AnyBoard& board, const AnyBoard& goal, Distance distance,
                             const Answer& answer, const Rubric& rubric, Metric metric) {
    GradeOf<AnyBoard> grade{.distance = distance, .reached = board, .last_right = board};
    if (!answer.remark.empty()) grade.remark = answer.remark;
    if (answer.kind == Answer::Kind::Missing) grade.verdict = Verdict::Missing;
    if (answer.kind == Answer::Kind::Missing || answer.kind == Answer::Kind::Unreadable) return grade;
    grade.length = answer.length;
    const bool is_best =
        answer.length == distance || (distance == distance_not_known && !answer.says_unsolvable());
    if (answer.kind == Answer::Kind::Distance) {
        grade.verdict = is_best ? Verdict::Right : Verdict::WrongDistance;
        if ((rubric.require_moves || takes_any(rubric)) && !answer.says_unsolvable()) {
            grade.verdict = Verdict::NoMoves;
        }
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

template <class AnySolver, class AnyBoard>
GradeOf<AnyBoard> grade_at(AnySolver& solver, const AnyBoard& board, Distance distance, const Answer& answer,
                           const Rubric& rubric) {
    GradeOf<AnyBoard> grade = verdict_on(board, solver.goal(), distance, answer, rubric, solver.metric());
    if (answer.kind != Answer::Kind::Moves) return grade;
    try {
        look_closer(solver, board, std::span(answer.steps).first(static_cast<std::size_t>(grade.played)),
                    grade);
    } catch (const TimedOut&) {
        grade.timed_out = true;
    }
    return grade;
}

}  // namespace

template <class AnyBoard>
GradeOf<AnyBoard> grade_by_parity(const AnyBoard& board, const AnyBoard& goal, const Answer& answer,
                                  const Rubric& rubric, Metric metric) {
    const Distance distance = solvable(LargeBoard(board), LargeBoard(goal)) ? distance_not_known : unsolvable;
    GradeOf<AnyBoard> grade = verdict_on(board, goal, distance, answer, rubric, metric);
    grade.last_right = grade.reached;
    if (grade.verdict == Verdict::Illegal) grade.first_mistake = grade.played + 1;
    if (answer.kind == Answer::Kind::Moves && grade.reached == goal) grade.left = 0;
    return grade;
}

Grade grade(Solver& solver, const Board& board, const Answer& answer, const Rubric& rubric) {
    return grade_at(solver, board, solver.distance(board), answer, rubric);
}

LargeGrade grade(LargeSolver& solver, const LargeBoard& board, const Answer& answer, const Rubric& rubric) {
    LargeGrade grade = grade_by_parity(board, solver.goal(), answer, rubric, LargeSolver::metric());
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
        if (moves && answer.length == bounds.at_least() &&
            answer.length <= std::numeric_limits<Distance>::max()) {
            return grade_at(solver, board, static_cast<Distance>(answer.length), answer, rubric);
        }
        if (answer.length >= bounds.at_least() && answer.length <= bounds.at_most()) throw;
        grade.verdict = moves ? Verdict::Longer : Verdict::WrongDistance;
        return grade;
    }
}

template <class AnySolver, class AnyBoard>
void review(AnySolver& solver, const AnyBoard& board, const Answer& answer, GradeOf<AnyBoard>& grade) {
    if (answer.kind != Answer::Kind::Moves || grade.timed_out) return;
    try {
        AnyBoard there = board;
        grade.distances = {solver.distance(there)};
        for (const Slide& step : std::span(answer.steps).first(static_cast<std::size_t>(grade.played))) {
            play_steps(there, {&step, 1}, solver.metric());
            grade.distances.push_back(solver.distance(there));
        }
    } catch (const TimedOut&) {
        grade.distances.clear();
        grade.timed_out = true;
    }
}

Extracted read_reply(std::string_view text, const LargeBoard* board, const LargeBoard* goal,
                     const Rubric& rubric, Metric metric) {
    if (rubric.extract && rubric.trace) {
        throw Error("a text is either searched for its answer or read as a trace");
    }
    const Notation notation{rubric.moves,
                            board != nullptr ? std::max(board->rows(), board->columns()) : max_side, metric};
    if (rubric.extract) return extract(text, notation);
    if (!rubric.trace) return {{}, read_answer(text, notation)};
    const SetPuzzle puzzle{board, goal};
    std::vector<Answer> answers =
        read_traces_of({&puzzle, 1}, text, {.blank = rubric.blank}, rubric.moves, metric);
    if (answers.size() > 1) return {{}, {.remark = formatted("the text holds {} solutions", answers.size())}};
    if (answers[0].kind == Answer::Kind::Missing) answers[0].remark = "the text holds no solution";
    return {{}, std::move(answers[0])};
}

template void review(Solver&, const Board&, const Answer&, Grade&);
template void review(LargeSolver&, const LargeBoard&, const Answer&, LargeGrade&);
template Grade grade_by_parity(const Board&, const Board&, const Answer&, const Rubric&, Metric);
template LargeGrade grade_by_parity(const LargeBoard&, const LargeBoard&, const Answer&, const Rubric&,
                                    Metric);

}  // namespace detail
}  // namespace tilebase
