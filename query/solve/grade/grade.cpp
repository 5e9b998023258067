#include "query/solve/grade/grade.hpp"

#include "platform/text.hpp"

namespace tilebase {

std::string_view to_string(Verdict verdict) {
    constexpr std::array<std::string_view, 8> names{"right",   "wrong_distance", "longer",     "unfinished",
                                                    "illegal", "no_moves",       "unreadable", "missing"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string why_wrong(const Grade& grade, std::string_view answer, MoveStyle style) {
    using namespace detail;
    const std::string truth = grade.distance == unsolvable ? "the puzzle is unsolvable"
                                                           : "the best is " + counted(grade.distance, "move");
    switch (grade.verdict) {
        case Verdict::Right: return "";
        case Verdict::WrongDistance:
            return formatted("wrong distance: the answer is {}, but {}", *grade.length, truth);
        case Verdict::Longer:
            return formatted("{} longer than the best, which is {}",
                             counted(*grade.length - grade.distance, "move"), grade.distance);
        case Verdict::Unfinished:
            return formatted("stops short of the goal, at {}; {}", grade.reached.to_string(), truth);
        case Verdict::Illegal:
            return formatted("illegal move {}, from {}", grade.played + 1, grade.reached.to_string());
        case Verdict::NoMoves:
            return formatted("no moves: the answer is only the distance {}", *grade.length);
        default:
            return in_quotes(answer) +
                   (style == MoveStyle::Number ? " is no list of tiles" : " is neither a distance nor moves");
    }
}

namespace detail {
namespace {

/// Makes the steps on `board` up to the first that is illegal, and counts them.
std::int64_t play(Board& board, std::string_view steps, MoveStyle style) {
    const Shape shape = board.shape();
    const auto around = neighbours(shape);
    // By a move's last five bits.
    std::array<std::int8_t, 32> offsets{};
    offsets['D' & 31] = static_cast<std::int8_t>(shape.columns);
    offsets['L' & 31] = -1;
    offsets['R' & 31] = 1;
    offsets['U' & 31] = static_cast<std::int8_t>(-shape.columns);

    Tiles tiles = board.by_cell();
    int blank = board.blank();
    std::int64_t played = 0;
    for (const char step : steps) {
        const auto cell =
            static_cast<unsigned>(style == MoveStyle::Number ? std::ranges::find(tiles, step) - tiles.begin()
                                                             : blank + offsets[step & 31]);
        if (cell >= max_cells || (around[blank] >> cell & 1) == 0) break;
        tiles[blank] = std::exchange(tiles[cell], 0);
        blank = static_cast<int>(cell);
        ++played;
    }
    board = Board::unchecked(shape, tiles);
    return played;
}

/// How many of the legal steps lead closer before one leads away. A shortest path's prefixes are shortest, so
/// this is a bisection. `board` becomes the board after them.
int count_right(Solver& solver, Board& board, int distance, std::string_view steps, MoveStyle style) {
    int right = 0;
    for (int most = static_cast<int>(std::min<std::size_t>(steps.size(), distance)); right < most;) {
        const int middle = (right + most + 1) / 2;
        Board there = board;
        play(there, steps.substr(right, middle - right), style);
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
void look_closer(Solver& solver, const Board& board, std::string_view legal_steps, MoveStyle style,
                 Grade& grade) {
    std::int64_t right = grade.played;
    if (grade.distance != unsolvable && grade.verdict != Verdict::Right) {
        Board there = board;
        right = count_right(solver, there, grade.distance, legal_steps, style);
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

}  // namespace

Grade grade(Solver& solver, const Board& board, const Answer& answer, const Rubric& rubric) {
    Grade grade{.distance = solver.distance(board), .reached = board, .last_right = board};
    if (answer.kind == Answer::Kind::Missing) grade.verdict = Verdict::Missing;
    if (answer.kind == Answer::Kind::Missing || answer.kind == Answer::Kind::Unreadable) return grade;
    grade.length = answer.length;
    if (answer.kind == Answer::Kind::Distance) {
        grade.verdict = answer.length == grade.distance ? Verdict::Right : Verdict::WrongDistance;
        if (rubric.require_moves && !answer.says_unsolvable()) grade.verdict = Verdict::NoMoves;
        return grade;
    }
    grade.played = play(grade.reached, answer.steps, rubric.moves);
    grade.verdict = grade.played == grade.distance ? Verdict::Right : Verdict::Longer;
    if (grade.reached != solver.goal()) grade.verdict = Verdict::Unfinished;
    if (grade.played < answer.length) grade.verdict = Verdict::Illegal;
    try {
        look_closer(solver, board,
                    std::string_view(answer.steps).substr(0, static_cast<std::size_t>(grade.played)),
                    rubric.moves, grade);
    } catch (const TimedOut&) {
        grade.timed_out = true;
    }
    return grade;
}

Answer answer_of_trace(std::span<const Board> boards) {
    Answer answer{Answer::Kind::Moves, std::ssize(boards) - 1};
    for (std::size_t i = 1; i < boards.size(); ++i) {
        const int from = boards[i - 1].blank();
        const bool one_swap = boards[i - 1].swapped(from, boards[i].blank()) == boards[i];
        answer.steps += one_swap ? static_cast<char>(boards[i][from]) : no_step;
    }
    return answer;
}

}  // namespace detail
}  // namespace tilebase
