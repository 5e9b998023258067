// The public calls, on boards of any size.
#include "tests/support/large.hpp"

#include <gtest/gtest.h>

#include <set>

#include "tilebase/tilebase.hpp"

namespace tilebase::detail {
namespace {

using namespace std::chrono_literals;

LargeBoard reachable_from(const LargeBoard& goal, std::mt19937& random) {
    const LargeBoard board = random_large(goal.shape(), random);
    return solvable(board, goal) ? board : board.blank() < 2 ? board.swapped(2, 3) : board.swapped(0, 1);
}

TEST(LargeBoards, TheyAreReadWrittenAndChecked) {
    const LargeBoard snail = LargeBoard::snail(3, 6);
    EXPECT_EQ(snail.to_string(), "1 2 3 4 5 6/14 15 16 17 0 7/13 12 11 10 9 8");
    EXPECT_EQ(LargeBoard::parse(snail.to_string()), snail);
    EXPECT_EQ(LargeBoard::parse("1 2 3 4 5 6 14 15 16 17 0 7 13 12 11 10 9 8", 3, 6), snail);
    EXPECT_EQ(LargeBoard::parse("103425786").small(), Board::parse("103425786"));
    EXPECT_EQ(snail.small(), std::nullopt);
    EXPECT_THROW(LargeBoard::parse(snail.to_string(), 6, 3), BoardError);
    EXPECT_THROW(LargeBoard::blank_last(101, 2), BoardError);
    EXPECT_THROW(LargeBoard::of(2, 2, {1, 2, 3, 65536}), BoardError);
    EXPECT_THROW(static_cast<void>(Tablebase().distance(snail, LargeBoard::snail(6, 3))), BoardError);
}

TEST(LargeBoards, PlayingAndParityAgreeWithAnIndependentPlayer) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        const LargeBoard board = random_large({2 + round % 7, 2 + round % 11}, random);
        std::vector<Move> moves(random() % 8);
        for (Move& move : moves) move = static_cast<Move>("DLRU"[random() % 4]);
        const std::vector<int> tiles = replayed(board, moves);
        if (tiles.empty()) {
            ASSERT_THROW(play(board, moves), BoardError);
            ASSERT_THROW(play(board, write_moves(board, moves)), BoardError);
            continue;
        }
        const LargeBoard end = play(board, moves);
        ASSERT_EQ(end.tiles(), tiles);
        ASSERT_EQ(play(end, reversed(moves)), board);
        for (const MoveStyle style : {MoveStyle::OfBlank, MoveStyle::OfTile, MoveStyle::Number}) {
            ASSERT_EQ(play(board, write_moves(board, moves, style), style), end);
        }
        ASSERT_TRUE(solvable(board, end));
        ASSERT_FALSE(solvable(board, end.blank() < 2 ? end.swapped(2, 3) : end.swapped(0, 1)));
    }
}

TEST(Quick, OnEveryShapeItReachesTheGoalAndAHigherLevelIsNeverLonger) {
    std::vector<Shape> sizes{{2, 40}, {40, 2}, {3, 25}};
    for (int rows = 2; rows <= 12; ++rows) {
        for (int columns = 2; columns <= 12; ++columns) sizes.push_back({rows, columns});
    }
    const Tablebase tables;
    std::mt19937 random(2);
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const LargeBoard goal = random_large(sizes[i], random);
        const LargeBoard board = reachable_from(goal, random);
        const int top = i % (TILEBASE_SANITIZED ? 40 : 4) == 0 ? 2 : 1;
        std::size_t before = std::numeric_limits<std::size_t>::max();
        for (int level = 1; level <= top; ++level) {
            const QuickSolution found = tables.quick_solve(board, goal, level).value();
            ASSERT_EQ(replayed(board, found.moves), goal.tiles()) << board.to_string();
            ASSERT_LE(found.at_least, std::ssize(found.moves));
            ASSERT_LE(found.moves.size(), std::exchange(before, found.moves.size()));
        }
    }
}

TEST(Quick, ItsBoundNeverPassesTheDistanceAndNearTheGoalItIsOptimal) {
    const Tablebase tables;
    std::mt19937 random(3);
    for (int round = 0; round < 60; ++round) {
        const Shape shape =
            std::array<Shape, 6>{{{3, 3}, {2, 5}, {3, 4}, {5, 5}, {3, 7}, {12, 12}}}[round % 6];
        const LargeBoard goal = LargeBoard::snail(shape.rows, shape.columns);
        const bool near = round % 12 < 6;
        const LargeBoard board = wandered(goal, near ? 10 : shape.cells() <= 12 ? 200 : 30, random);
        const int distance = tables.with({.timeout = 1h}).distance(board, goal).value();
        const QuickSolution found = tables.quick_solve(board, goal, 1).value();
        ASSERT_LE(found.at_least, distance);
        ASSERT_GE(std::ssize(found.moves), distance);
        ASSERT_TRUE(!(near || shape.cells() <= 9) ||
                    (found.at_least == distance && std::ssize(found.moves) == distance));
    }
}

TEST(Quick, ATimeoutLeavesASolutionAndItCanBeStopped) {
    std::mt19937 random(4);
    const LargeBoard goal = LargeBoard::blank_last(7, 7);
    const LargeBoard board = reachable_from(goal, random);
    const Tablebase tables;
    EXPECT_EQ(tables.with({.timeout = 1ns}).quick_solve(board, goal, 4)->moves,
              tables.quick_solve(board, goal, 1)->moves);
    int calls = 0;
    const Tablebase stopping = tables.with({.keep_going = [&](const Progress&) { return ++calls < 5; }});
    EXPECT_THROW(static_cast<void>(stopping.quick_solve(board, goal, 4)), Stopped);
    EXPECT_EQ(tables.quick_solve(goal.swapped(0, 1)), std::nullopt);
    EXPECT_THROW(static_cast<void>(tables.quick_solve(board, goal, 5)), Error);
}

TEST(LargeGrades, ATimeoutHasBothBoundsAndTheyDecideWhatTheyCan) {
    std::mt19937 random(5);
    const LargeBoard goal = LargeBoard::blank_last(6, 6);
    const LargeBoard board = reachable_from(goal, random);
    const Tablebase hasty = Tablebase().with({.timeout = 1ms});
    const std::vector<Move> moves = hasty.quick_solve(board, goal, 1)->moves;
    try {
        FAIL() << *hasty.distance(board);
    } catch (const TimedOut& error) {
        EXPECT_EQ(error.at_most(), moves.size());
        EXPECT_LT(error.at_least(), std::ssize(moves));
    }
    const std::string path = write_moves(board, moves);
    EXPECT_THROW(static_cast<void>(hasty.grade(board, path)), TimedOut);
    EXPECT_THROW(static_cast<void>(hasty.grade(board, std::to_string(moves.size()))), TimedOut);
    for (const auto& [answer, verdict] :
         std::vector<std::pair<std::string, Verdict>>{{path + "UD", Verdict::Longer},
                                                      {path + "U", Verdict::Unfinished},
                                                      {path + "D", Verdict::Illegal},
                                                      {"3", Verdict::WrongDistance},
                                                      {"-1", Verdict::WrongDistance},
                                                      {"who knows", Verdict::Unreadable}}) {
        const LargeGrade grade = hasty.grade(board, answer);
        EXPECT_EQ(grade.verdict, verdict) << answer;
        EXPECT_EQ(grade.distance, distance_not_known);
    }
}

TEST(LargeGrades, AnySolutionTakesNoSearch) {
    const Tablebase never = Tablebase().with({.keep_going = [](const Progress&) { return false; }});
    for (const int side : {4, 30}) {
        const LargeBoard board = play(LargeBoard::blank_last(side, side), "UUL");
        const auto grade = [&](std::string_view answer, const Rubric& rubric = {.any = true}) {
            return never.grade(board, answer, {}, rubric);
        };
        const LargeGrade right = grade("RLRDD");
        EXPECT_EQ(std::tuple(right.verdict, right.distance, right.left, right.first_mistake),
                  std::tuple(Verdict::Right, distance_not_known, 0, std::nullopt));
        EXPECT_EQ(grade("RLRDD", {.max_moves = 5}).verdict, Verdict::Right);
        EXPECT_EQ(grade("RLRDD", {.max_moves = 4}).verdict, Verdict::Longer);
        EXPECT_EQ(grade("RD").left, std::nullopt);
        EXPECT_EQ(grade("RLRR").first_mistake, 4);
        EXPECT_EQ(grade("3").verdict, Verdict::NoMoves);
        EXPECT_EQ(grade("-1").verdict, Verdict::WrongDistance);
        EXPECT_EQ(never.grade(board.swapped(0, 1), "-1", {}, {.any = true}).verdict, Verdict::Right);
    }
}

TEST(LargeSamples, TheyAreDistinctUniformAndOfTheAskedParity) {
    const Tablebase tables;
    for (const LargeBoard& goal : {LargeBoard::blank_last(2, 9), LargeBoard::snail(6, 6)}) {
        const int cells = goal.shape().cells();
        const std::vector<LargeBoard> boards = tables.sample(goal, {.count = 200U * cells, .seed = 1});
        std::set<std::vector<int>> distinct;
        std::vector<int> times(cells * cells);
        for (const LargeBoard& board : boards) {
            ASSERT_TRUE(solvable(board, goal));
            distinct.insert(board.tiles());
            for (int cell = 0; cell < cells; ++cell) ++times[cell * cells + board[cell]];
        }
        EXPECT_EQ(distinct.size(), boards.size());
        // Each tile is on each cell 200 times, give or take 14. These are five times that.
        EXPECT_GT(std::ranges::min(times), 130);
        EXPECT_LT(std::ranges::max(times), 270);
        EXPECT_FALSE(solvable(tables.sample(goal, {.unsolvable = true})[0], goal));
    }
}

}  // namespace
}  // namespace tilebase::detail
