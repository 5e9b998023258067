// Short solutions that need not be the shortest, and the beam that finds them.
#include <gtest/gtest.h>

#include "query/quick/beam.hpp"
#include "query/quick/score.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"
#include "tests/tuning/jumbles.hpp"
#include "tests/tuning/plain_score.hpp"

namespace tilebase::detail::quick {
namespace {

using namespace std::chrono_literals;

const auto never_stop = [](std::uint64_t) { return true; };

struct Task {
    Board board, goal;
};

/// The goal's tiles are in any order, so its blank is anywhere. It is the same on every platform.
Task random_task(Shape shape, std::mt19937& random) {
    const auto order = random_jumble(shape, 0, random).homes;
    const auto goal = Board(shape.rows, shape.columns, std::vector<int>(order.begin(), order.end()));
    std::vector<int> tiles;
    for (const int home : random_jumble(shape, goal.blank(), random).homes) tiles.push_back(goal[home]);
    return {Board(shape.rows, shape.columns, tiles), goal};
}

bool leads_to_goal(const Task& task, const std::vector<Move>& path) {
    return replayed(task.board, path) == task.goal.tiles();
}

std::vector<Shape> many_shapes() {
    std::vector<Shape> shapes{{2, 100}, {100, 2}, {3, 20}, {40, 3}, {5, 30}, {20, 20}};
    for (int rows = 2; rows <= 12; ++rows) {
        for (int columns = 2; columns <= 12; ++columns) shapes.push_back({rows, columns});
    }
    return shapes;
}

TEST(Quick, OnManyShapesItReachesTheGoalAndAHigherLevelIsNeverLonger) {
    const std::vector<Shape> all = many_shapes();
    const Tablebase tables;
    std::mt19937 random(2);
    // A narrower beam solves every one of them below.
    for (std::size_t i = 0; i < all.size(); i += 3) {
        const auto [board, goal] = random_task(all[i], random);
        const int top = i % (TILEBASE_SANITIZED ? 39 : 12) == 6 ? 2 : 1;
        std::size_t before = std::numeric_limits<std::size_t>::max();
        for (int level = 1; level <= top; ++level) {
            const QuickSolution found = tables.quick_solve(board, goal, level).value();
            ASSERT_EQ(replayed(board, found.moves), goal.tiles()) << board.to_string();
            ASSERT_LE(found.at_least, std::ssize(found.moves));
            ASSERT_LE(found.moves.size(), std::exchange(before, found.moves.size()));
        }
        EXPECT_TRUE(tables.quick_solve(goal, goal, 1).value().moves.empty());
    }
}

TEST(Quick, ItsBoundNeverPassesTheDistanceAndNearTheGoalItIsOptimal) {
    const Tablebase tables;
    std::mt19937 random(3);
    for (int round = 0; round < 60; ++round) {
        const Shape shape =
            std::array<Shape, 6>{{{3, 3}, {2, 5}, {3, 4}, {5, 5}, {3, 7}, {12, 12}}}[round % 6];
        const Board goal = Board::snail(shape.rows, shape.columns);
        const bool near = round % 12 < 6;
        const Board board = wandered(goal, near ? 10 : shape.cells() <= 12 ? 200 : 30, random);
        const int distance = tables.with({.timeout = 1h}).distance(board, goal).value();
        const QuickSolution found = tables.quick_solve(board, goal, 1).value();
        ASSERT_LE(found.at_least, distance);
        ASSERT_GE(std::ssize(found.moves), distance);
        ASSERT_TRUE(!(near || shape.cells() <= 9) ||
                    (found.at_least == distance && std::ssize(found.moves) == distance));
    }
}

TEST(Quick, ItsBoundRisesWithTheLevelWhateverEarlierSearchesHaveEarned) {
    std::mt19937 random(5);
    const Board goal = Board::snail(5, 5);
    const Tablebase used = Tablebase().with({.timeout = 1h});
    for (int round = 0; round < 6; ++round) {
        const Board board = wandered(goal, 44, random);
        const int distance = used.distance(board, goal).value();
        int before = 0;
        for (const int level : {1, 2}) {
            const QuickSolution fresh = Tablebase().quick_solve(board, goal, level).value();
            const QuickSolution again = used.quick_solve(board, goal, level).value();
            EXPECT_EQ(std::tie(fresh.at_least, fresh.moves), std::tie(again.at_least, again.moves));
            EXPECT_GE(fresh.at_least, std::exchange(before, fresh.at_least));
            EXPECT_LE(fresh.at_least, distance);
            EXPECT_EQ(fresh.at_least % 2, distance % 2);
        }
    }
}

TEST(Quick, SolutionsAreTheSameOnEveryPlatform) {
    std::mt19937 random(5);
    std::vector<std::uint32_t> hashes;
    for (const Shape shape :
         {Shape{5, 5}, Shape{7, 6}, Shape{10, 10}, Shape{21, 22}, Shape{2, 9}, Shape{30, 3}}) {
        const Task task = random_task(shape, random);
        const std::vector<Move> path = Tablebase().quick_solve(task.board, task.goal, 1).value().moves;
        EXPECT_TRUE(leads_to_goal(task, path));
        std::uint32_t hash = 0;
        for (const Move move : path) hash = hash * 31 + static_cast<std::uint32_t>(move);
        hashes.push_back(hash);
    }
    EXPECT_EQ(hashes, (std::vector<std::uint32_t>{734073752, 3568636129, 3369295441, 588280534, 1211063905,
                                                  2410193699}));
}

TEST(Quick, ATimeoutLeavesASolutionAndItCanBeStopped) {
    std::mt19937 random(4);
    const Board goal = Board::blank_last(7, 7);
    const Board board = reachable_from(goal, random);
    const Tablebase tables;
    EXPECT_EQ(tables.with(out_of_time()).quick_solve(board, goal, 4)->moves,
              tables.quick_solve(board, goal, 1)->moves);
    for (const int last : {1, 2, 20}) {
        int calls = 0;
        const Tablebase told =
            tables.with({.threads = 1, .keep_going = [&](const Progress&) { return ++calls < last; }});
        EXPECT_THROW(static_cast<void>(told.quick_solve(board, goal, 4)), Stopped);
        EXPECT_EQ(calls, last);
    }
    EXPECT_EQ(tables.quick_solve(goal.swapped(0, 1)), std::nullopt);
    EXPECT_THROW(static_cast<void>(tables.quick_solve(board, goal, 5)), Error);
}

TEST(Beam, EveryShapeIsSolvedForAnyGoal) {
    std::mt19937 random(1);
    for (const Shape shape : many_shapes()) {
        const Task task = random_task(shape, random);
        // A narrow beam is quicker, and stalls more often.
        EXPECT_TRUE(
            leads_to_goal(task, descend(Jumble::of(task.board, task.goal), weight_sets, 8, never_stop)))
            << task.board.to_string();
    }
}

TEST(Beam, ABeamThatKeepsStallingStillEnds) {
    std::mt19937 random(2);
    const WeightSets aimless{};
    for (const Shape shape : {Shape{2, 3}, Shape{3, 3}, Shape{2, 9}, Shape{7, 4}, Shape{9, 9}}) {
        for (const std::uint32_t width : {0, 1, 2, 50}) {
            const Task task = random_task(shape, random);
            const Jumble jumble = Jumble::of(task.board, task.goal);
            EXPECT_TRUE(leads_to_goal(task, descend(jumble, aimless, width, never_stop)));
            EXPECT_TRUE(leads_to_goal(task, descend(jumble, weight_sets, width, never_stop)));
        }
    }
}

TEST(Beam, LinesAloneSolveEveryShape) {
    std::mt19937 random(3);
    for (const Shape shape : many_shapes()) {
        for (int round = 0; round < (shape.cells() <= 20 ? 100 : 2); ++round) {
            const Task task = random_task(shape, random);
            Path path;
            for (Jumble jumble = Jumble::of(task.board, task.goal); jumble.distance() > 0;) {
                peel_line(jumble, path);
            }
            ASSERT_TRUE(leads_to_goal(task, path)) << task.board.to_string();
        }
    }
}

Points plain_score(const Jumble& jumble, const Weights& weights) {
    std::vector<std::int64_t> sums(weights.size());
    count_terms(Terms(jumble), jumble, sums);
    return static_cast<Points>(
        std::inner_product(sums.begin(), sums.end(), weights.begin(), std::int64_t{0}));
}

TEST(Beam, TheScoreMoveByMoveIsThePlainSum) {
    std::mt19937 random(4);
    for (const Shape shape :
         {Shape{2, 2}, Shape{2, 7}, Shape{9, 2}, Shape{5, 5}, Shape{6, 11}, Shape{30, 17}}) {
        Weights weights;
        for (auto& weight : weights) {
            weight = static_cast<std::int16_t>(static_cast<int>(random() % 401) - 200);
        }
        Jumble jumble = random_jumble(shape, static_cast<int>(random() % shape.cells()), random);
        const Score score(jumble, weights);
        std::vector<Place> grid = score.grid(jumble);
        Field field = score.terms().field(jumble);
        int blank = score.grid_cell(jumble.point(jumble.blank));
        Points points = plain_score(jumble, weights) - score.of_field(field, blank);
        for (int tries = 0; tries < 300; ++tries) {
            const auto direction = static_cast<int>(random() % 4);
            if ((score.exits(blank) >> direction & 1U) == 0) continue;
            const int next = score.next(blank, direction);
            for_each_index<4>([&](auto known) {
                if (known == direction) points += score.change<known>(grid.data(), blank);
            });
            field = score.moved(field, grid[next], blank, direction);
            std::swap(grid[blank], grid[next]);
            blank = next;
            jumble.play(all_moves[direction]);
            ASSERT_EQ(points + score.of_field(field, blank), plain_score(jumble, weights))
                << shape.rows << 'x' << shape.columns;
        }
    }
}

}  // namespace
}  // namespace tilebase::detail::quick
