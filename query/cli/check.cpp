// tilebase check: grades somebody's answers.
#include "core/text.hpp"
#include "query/cli/answers.hpp"
#include "query/solve/grade.hpp"

namespace tilebase::detail {
namespace {

std::string truth(Distance distance) {
    return distance == unsolvable ? "the puzzle is unsolvable" : "the best is " + counted(distance, "move");
}

std::string why_wrong(const Grade& grade, std::string_view answer, MoveStyle style) {
    switch (grade.verdict) {
        case Verdict::WrongDistance:
            return formatted("wrong distance: the answer is {}, but {}", *grade.length,
                             truth(grade.distance));
        case Verdict::Longer:
            return formatted("{} longer than the best, which is {}",
                             counted(*grade.length - grade.distance, "move"), grade.distance);
        case Verdict::Unfinished:
            return formatted("stops short of the goal, at {}; {}", to_string(grade.reached),
                             truth(grade.distance));
        case Verdict::Illegal:
            return formatted("illegal move {}, from {}", grade.played + 1, to_string(grade.reached));
        default:
            return in_quotes(answer) +
                   (style == MoveStyle::Number ? " is no list of tiles" : " is neither a distance nor moves");
    }
}

class Checker {
public:
    explicit Checker(Session& session) : session_(session), settings_(session.settings()) {
        if (settings_.answers) answers_.emplace(*settings_.answers);
    }

    void before_input() const {
        if (answers_ && session_.status() == Status::Failure) {
            throw Error("after a file that could not be read, the answers cannot be matched to the puzzles");
        }
    }

    void check(const Batch& batch, Desk& desk) {
        desk.out.await_turn();
        batch.visit(
            [&](std::size_t first, std::size_t end) {
                for (; first < end; ++first) {
                    check({Puzzle::Kind::Legal,
                           batch.lines[first],
                           batch.boards[first],
                           batch.goals[first],
                           batch.answers[first],
                           {},
                           0,
                           Role::None,
                           batch.has_goal[first]},
                          desk);
                }
            },
            [&](const Puzzle& puzzle) {
                desk.complain(puzzle.fault_line, puzzle.fault);
                check(puzzle, desk);
            },
            [](std::span<const Distance>) {});
    }

    void finish() {
        if (const std::uint64_t answers = answers_ ? answers_->count(puzzles_) : puzzles_;
            answers != puzzles_) {
            session_.raise(Status::BadInput);
            session_.remark(formatted("the counts differ: {}, but {}", counted(puzzles_, "puzzle"),
                                      counted(answers, "answer")));
        }
        if (right_ * 2 < puzzles_) suggest_flags();
        session_.out().write(formatted("{} of {} right\n", right_, puzzles_));
    }

private:
    void check(Puzzle puzzle, Desk& desk) {
        ++puzzles_;
        if (answers_) {
            const auto answer = answers_->next([&] { desk.out.flush(); });
            if (!answer) return;
            puzzle.answer = *answer;
        }
        if (const auto fault = grade_puzzle(puzzle)) {
            session_.raise(Status::BadInput);
            desk.out.write(printable(formatted("{}: {}", desk.place(puzzle.line), *fault)) + "\n");
        } else {
            ++right_;
        }
    }

    std::optional<std::string> grade_puzzle(const Puzzle& puzzle) {
        if (puzzle.kind == Puzzle::Kind::Invalid) return "cannot be graded: " + puzzle.fault;
        if (puzzle.kind == Puzzle::Kind::BadTiles) {
            if (says_unsolvable(puzzle.answer)) return std::nullopt;
            return "wrong distance: the puzzle is unsolvable, since " + puzzle.fault;
        }
        if (evidence_.size() < 1000 && puzzle.answer.size() < 1000) evidence_.push_back(puzzle);
        const Grade grade =
            session_.tables().grade(puzzle.board, puzzle.answer, puzzle.goal, {settings_.moves});
        return grade.verdict == Verdict::Right
                   ? std::nullopt
                   : std::optional(why_wrong(grade, puzzle.answer, settings_.moves));
    }

    /// How many of the first answers would be right under this goal, or the one in force, and this style.
    [[nodiscard]] std::size_t right_under(std::optional<GoalName> name, MoveStyle style) const {
        try {
            return std::ranges::count_if(evidence_, [&](const Puzzle& puzzle) {
                const Board goal =
                    name && !puzzle.has_goal ? goal_board(*name, puzzle.board.shape()) : puzzle.goal;
                return session_.tables().grade(puzzle.board, puzzle.answer, goal, {style}).verdict ==
                       Verdict::Right;
            });
        } catch (const TableError&) {
            return 0;  // There is no table for that goal.
        }
    }

    /// Of flags that do equally well, the fewest win.
    void suggest_flags() {
        std::size_t best = std::max(evidence_.size() / 2, right_under(std::nullopt, settings_.moves));
        std::string flags;
        for (const std::string_view goal :
             {std::string_view(), goal_names[0], goal_names[1], goal_names[2]}) {
            const int current = static_cast<int>(settings_.moves);
            for (const int style : {current, (current + 1) % 3, (current + 2) % 3}) {
                const std::size_t right = right_under(parse_goal_name(goal), static_cast<MoveStyle>(style));
                if (right <= best) continue;
                best = right;
                flags = formatted("{}{}{}", goal.empty() ? "" : " --goal ", goal,
                                  style == current ? "" : formatted(" --moves {}", move_style_names[style]));
            }
        }
        if (!flags.empty()) session_.remark("most of the answers would be right with" + flags);
    }

    Session& session_;
    const Settings& settings_;
    std::optional<Answers> answers_;
    std::uint64_t puzzles_ = 0;
    std::uint64_t right_ = 0;
    std::vector<Puzzle> evidence_;  // The first records, with their answers.
};

}  // namespace

void run_check(Session& session) {
    Checker checker(session);
    answer_inputs(session, {true, [&](const Batch& batch, Desk& desk) { checker.check(batch, desk); },
                            [&] { checker.before_input(); }});
    checker.finish();
}

}  // namespace tilebase::detail
