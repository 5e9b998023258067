// The public interface for boards of any size. One that a Board can hold goes the way that a Board does.
#include "core/text.hpp"
#include "query/grade/grade.hpp"
#include "query/grade/play.hpp"
#include "query/grade/trace.hpp"
#include "query/quick/quick.hpp"
#include "query/sample/sample.hpp"
#include "query/sample/walks.hpp"
#include "query/solver_paths.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase {

using namespace detail;

namespace {

LargeGrade as_large(const Grade& grade) {
    return {grade.verdict,
            grade.distance,
            grade.length,
            grade.first_mistake,
            grade.left,
            grade.timed_out,
            grade.played,
            LargeBoard(grade.reached),
            LargeBoard(grade.last_right),
            grade.answer,
            grade.distances,
            grade.remark};
}

/// Of a board that a Board can hold.
std::optional<Board> small_goal(const LargeBoard& board, const std::optional<LargeBoard>& goal) {
    if (goal) require_same_shape(board, *goal);
    return goal ? goal->small() : std::nullopt;
}

void require_single(Metric metric) {
    if (metric == Metric::Single) return;
    throw Unserved(formatted(
        "above {} cells, the multi-tile metric serves only `quick` solutions, and checks of `any` moves",
        max_cells));
}

}  // namespace

LargeBoard Tablebase::default_large_goal(Shape shape) const {
    return shape.supported() ? LargeBoard(default_goal(shape))
                             : LargeBoard::blank_last(shape.rows, shape.columns);
}

LargeBoard Tablebase::large_goal(const std::optional<Given>& goal, std::optional<Shape> size) const {
    size = shape_for(goal, size);
    return goal ? goal->large_goal(size) : default_large_goal(size.value_or(Shape{}));
}

LargeQuestion Tablebase::large_question(const Given& board, const std::optional<Given>& goal,
                                        std::optional<Shape> size) const {
    LargeBoard start = board.large_board(shape_for(goal, size));
    LargeBoard end = large_goal(goal, start.shape());
    return {std::move(start), std::move(end)};
}

LargeBoard Tablebase::goal_for(const LargeBoard& board, const std::optional<LargeBoard>& goal) const {
    if (!goal) return default_large_goal(board.shape());
    require_same_shape(board, *goal);
    return *goal;
}

LargeSolver Tablebase::solver(const LargeBoard& board, const std::optional<LargeBoard>& goal) const {
    require_single(metric());
    return {*catalog_, goal_for(board, goal), effort_, crew_.get()};
}

std::optional<int> Tablebase::distance(const LargeBoard& board, const std::optional<LargeBoard>& goal) const {
    if (const auto small = board.small()) return distance(*small, small_goal(board, goal));
    const Distance found = solver(board, goal).distance(board);
    return found == unsolvable ? std::nullopt : std::optional<int>(found);
}

std::optional<std::vector<Move>> Tablebase::solve(const LargeBoard& board,
                                                  const std::optional<LargeBoard>& goal) const {
    if (const auto small = board.small()) return solve(*small, small_goal(board, goal));
    return solver(board, goal).first_path(board, LargeSolver::Fallback::AnyOptimal);
}

std::vector<Move> Tablebase::best_moves(const LargeBoard& board,
                                        const std::optional<LargeBoard>& goal) const {
    return directions_of(best_pushes(board, goal));
}

std::vector<Push> Tablebase::best_pushes(const LargeBoard& board,
                                         const std::optional<LargeBoard>& goal) const {
    if (const auto small = board.small()) {
        Solver for_goal = solver(*small, small_goal(board, goal));
        return detail::best_pushes(for_goal, *small);
    }
    LargeSolver for_goal = solver(board, goal);
    return detail::best_pushes(for_goal, board);
}

LargeGrade Tablebase::grade_read(const LargeBoard& board, const Answer& answer, const LargeBoard& goal,
                                 const Rubric& rubric) const {
    require_same_shape(board, goal);
    if (const auto small = board.small()) return as_large(grade_read(*small, answer, *goal.small(), rubric));
    const bool multi = metric() == Metric::Multi;
    if (!takes_any(rubric)) require_single(metric());
    LargeSolver for_goal(*catalog_, goal, effort_, crew_.get());
    LargeGrade grade =
        takes_any(rubric)
            ? grade_by_parity(board, goal, multi ? in_pushes(board, answer) : answer, rubric, metric())
            : detail::grade(for_goal, board, answer, rubric);
    if (rubric.review && !multi) review(for_goal, board, answer, grade);
    return grade;
}

LargeGrade Tablebase::grade(const LargeBoard& board, std::string_view answer,
                            const std::optional<LargeBoard>& goal, const Rubric& rubric) const {
    const LargeBoard end = goal_for(board, goal);
    Extracted reply = read_reply(answer, &board, &end, rubric, metric());
    LargeGrade grade = grade_read(board, reply.answer, end, rubric);
    grade.answer = std::move(reply.text);
    return grade;
}

LargeGrade Tablebase::grade(std::span<const LargeBoard> trace, const std::optional<LargeBoard>& goal,
                            const Rubric& rubric) const {
    const Answer answer = answer_of_boards(trace, metric());
    return grade_read(trace[0], answer, goal_for(trace[0], goal), rubric);
}

std::vector<LargeBoard> Tablebase::sample(const LargeBoard& goal, const Selection& selection) const {
    std::vector<LargeBoard> boards;
    sample(goal, selection, [&](const LargeBoard& board) { boards.push_back(board); });
    return boards;
}

void Tablebase::sample(const LargeBoard& goal, const Selection& selection,
                       const std::function<void(const LargeBoard&)>& visit) const {
    if (const auto small = goal.small()) {
        return sample(*small, selection, [&](const Board& board) { visit(LargeBoard(board)); });
    }
    require_single(metric());
    require_sound(selection);
    Tablebase patient = *this;
    if (!effort_.timeout) patient.effort_.timeout = std::chrono::duration<double>::max();
    sample_without_table(patient, goal, selection, visit);
}

std::optional<QuickSolution> Tablebase::quick_solve(const LargeBoard& board,
                                                    const std::optional<LargeBoard>& goal, int level) const {
    if (level < 1 || level > max_quick_level) {
        throw Error(formatted("a quick level is from 1 to {}", max_quick_level));
    }
    const LargeBoard end = goal_for(board, goal);
    if (!solvable(board, end)) return std::nullopt;
    if (board.shape().cells() > small_cells) {
        Clock clock(effort_, effort_.timeout, {.without_tables = true});
        return solve_quickly(board, end, level, metric(), catalog_->large_guides(), clock);
    }
    const Path path = *solve(board, end);
    return QuickSolution{path, count_moves(path, metric())};
}

}  // namespace tilebase
