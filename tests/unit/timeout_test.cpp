// Timeouts, on a clock that ticks each time that it is read.
#include <gtest/gtest.h>

#include <atomic>
#include <cmath>

#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace tilebase::detail {
namespace {

using Ticks = std::chrono::duration<double>;

/// A tick is a fiftieth of a second, so the short while after a timeout is a few ticks too.
struct DrivenClock {
    static constexpr Ticks tick{0.02};

    [[nodiscard]] Tablebase allowing(const Tablebase& tables, double ticks) {
        return tables.with(
            {.threads = 1, .timeout = ticks * tick, .clock = [this] { return ++reads * tick; }});
    }

    std::atomic<int> reads = 0;
};

/// Calls `ask` unhurried, and then with timeouts that fall all over that run. `agree` gets each hurried
/// result and the true one. A TimedOut must have true bounds. Returns how many calls timed out.
template <class Ask, class Agree>
int hurry(const Tablebase& tables, int distance, std::mt19937& random, const Ask& ask, const Agree& agree) {
    DrivenClock clock;
    const auto truth = ask(clock.allowing(tables, 1e9));
    const int whole = clock.reads + 1;
    int late = 0;
    for (int trial = 0; trial < 12; ++trial) {
        const double ticks = 0.5 + std::floor(static_cast<double>(trial * whole + random() % whole) / 12);
        try {
            agree(ask(clock.allowing(tables, trial == 0 ? 0.5 : ticks)), truth);
        } catch (const TimedOut& error) {
            ++late;
            EXPECT_LE(error.at_least(), distance);
            EXPECT_GE(error.at_most().value_or(distance), distance);
        }
    }
    return late;
}

void expect_true_or_left_out(const Grade& grade, const Grade& truth) {
    EXPECT_EQ(grade.verdict, truth.verdict);
    EXPECT_EQ(grade.length, truth.length);
    EXPECT_TRUE(grade.distance == distance_not_known || grade.distance == truth.distance);
    EXPECT_TRUE(!grade.left || grade.left == truth.left);
    EXPECT_TRUE(!grade.first_mistake || grade.first_mistake == truth.first_mistake);
    EXPECT_TRUE(grade.distances.empty() || grade.distances == truth.distances);
}

TEST(Timeout, WhereverItFallsEachFigureIsTrueOrLeftOut) {
    std::mt19937 random(1);
    for (const auto& [shape, metric] : {std::pair(Shape{4, 4}, Metric::Single),
                                        {{3, 4}, Metric::Multi},
                                        {{5, 5}, Metric::Single},
                                        {{3, 7}, Metric::Single}}) {
        const Tablebase tables = without_files(metric);
        int late = 0;
        for (int i = 0; i < 5; ++i) {
            const Board board = wandered(Board::blank_last(shape.rows, shape.columns), 36, random);
            SCOPED_TRACE(board.to_string());
            const Path best = tables.solve(board).value();
            const auto length = [&](const Path& path) {
                return static_cast<int>(pushes_of(path, tables.metric()).size());
            };
            const auto check = [&](const auto& ask, const auto& agree) {
                late += hurry(tables, length(best), random, ask, agree);
            };
            const auto equal = [](const auto& hurried, const auto& truth) { EXPECT_EQ(hurried, truth); };
            check([&](const Tablebase& hurried) { return hurried.distance(board); }, equal);
            check([&](const Tablebase& hurried) { return hurried.best_moves(board); }, equal);
            check([&](const Tablebase& hurried) { return hurried.solve(board).value(); },
                  [&](const Path& path, const Path& truth) {
                      EXPECT_EQ(length(path), length(truth));
                      EXPECT_EQ(replayed(board, path), replayed(board, truth));
                  });

            // Answers that end nearer and farther than they start, that go on past a mistake, and that are
            // wrong.
            const std::string moves = letters(best);
            for (const std::string& answer :
                 {moves, moves.substr(0, 4), moves.substr(0, 3) + "RULD", "LR" + moves, std::string("UUUUUU"),
                  std::to_string(length(best)), std::to_string(length(best) + 2)}) {
                check(
                    [&](const Tablebase& hurried) {
                        return hurried.grade(board, answer, {}, {.review = i == 0});
                    },
                    expect_true_or_left_out);
            }
        }
        EXPECT_GT(late, 0);
    }
}

TEST(Timeout, ThePuzzlesBoundIsNotTakenForThatOfTheBoardReached) {
    // Its distance is 4, and that of the board after these moves is 2. The first move is a mistake.
    const Board board = play(Board::blank_last(5, 5), "ULUL");
    const Tablebase tables = without_files();
    int left_out = 0;
    for (int ticks = 0; ticks < 30; ++ticks) {
        DrivenClock clock;
        const Grade grade = clock.allowing(tables, ticks + 0.5).grade(board, "LRRD");
        EXPECT_EQ(grade.left.value_or(2), 2);
        left_out += grade.left ? 0 : 1;
    }
    EXPECT_GT(left_out, 0);
    EXPECT_LT(left_out, 30);
}

TEST(Timeout, ItBoundsTheWaitForANearlySolvedLargeBoard) {
    const Board board = Board::blank_last(100, 100).swapped(0, 1).swapped(0, 2);
    DrivenClock clock;
    const Tablebase tables = clock.allowing(without_files(), 5);
    EXPECT_THROW(static_cast<void>(tables.distance(board)), TimedOut);
    EXPECT_EQ(replayed(board, tables.quick_solve(board).value().moves), Board::blank_last(100, 100).tiles());
    EXPECT_LT(clock.reads, 1000);
}

TEST(Timeout, AnEasyBoardDoesNotPayForTheTablesThatAHardOneEarned) {
    std::mt19937 random(3);
    const Board goal = Board::blank_last(5, 5);
    const Tablebase tables = without_files();
    DrivenClock clock;
    for (int round = 0; round < 4; ++round) {
        EXPECT_THROW(static_cast<void>(clock.allowing(tables, 100).distance(wandered(goal, 2000, random))),
                     TimedOut);
        clock.reads = 0;
        EXPECT_EQ(clock.allowing(tables, 10).distance(wandered(goal, 2, random)), 2);
        EXPECT_LT(clock.reads, 10);
    }
}

TEST(Timeout, AnAnswerThatCannotBeReadDoesNotWaitForTheDistance) {
    std::mt19937 random(4);
    const Board goal = Board::blank_last(5, 5);
    DrivenClock clock;
    const Tablebase tables = clock.allowing(without_files(), 1000);
    EXPECT_EQ(tables.grade(wandered(goal, 2000, random), "I give up").verdict, Verdict::Unreadable);
    EXPECT_LT(clock.reads, 1000);
    EXPECT_EQ(tables.grade(wandered(goal, 2, random), "I give up").distance, 2);
}

}  // namespace
}  // namespace tilebase::detail
