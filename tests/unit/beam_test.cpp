#include "query/solve/quick/beam.hpp"

#include <gtest/gtest.h>

#include "query/solve/quick/descent.hpp"
#include "query/solve/quick/lines.hpp"
#include "query/solve/quick/score.hpp"
#include "tests/tuning/jumbles.hpp"

namespace tilebase::detail::quick {
namespace {

const GoOn never_stop = [](std::uint64_t) { return true; };

struct Task {
    LargeBoard board, goal;
};

/// The goal's tiles are in any order, so its blank is anywhere.
Task random_task(Shape shape, std::mt19937& random) {
    const auto goal = LargeBoard::unchecked(shape, random_jumble(shape, 0, random).homes);
    std::vector<LargeTile> tiles = random_jumble(shape, goal.blank(), random).homes;
    for (LargeTile& tile : tiles) tile = goal[tile];
    return {LargeBoard::unchecked(shape, tiles), goal};
}

/// It shares no code with the library.
bool leads_to_goal(const Task& task, const Path& path) {
    std::vector<int> tiles = task.board.tiles();
    const int columns = task.board.columns();
    auto blank = static_cast<int>(std::ranges::find(tiles, 0) - tiles.begin());
    for (const Move move : path) {
        const auto is = [&](char letter) { return static_cast<char>(move) == letter ? 1 : 0; };
        const int row = blank / columns + is('D') - is('U');
        const int column = blank % columns + is('R') - is('L');
        if (row < 0 || row >= task.board.rows() || column < 0 || column >= columns) return false;
        std::swap(tiles[blank], tiles[row * columns + column]);
        blank = row * columns + column;
    }
    return tiles == task.goal.tiles();
}

std::vector<Shape> many_shapes() {
    std::vector<Shape> shapes{{2, 100}, {100, 2}, {3, 20}, {40, 3}, {5, 30}, {20, 20}};
    for (int rows = 2; rows <= 12; ++rows) {
        for (int columns = 2; columns <= 12; ++columns) shapes.push_back({rows, columns});
    }
    return shapes;
}

TEST(Beam, EveryShapeIsSolvedForAnyGoal) {
    std::mt19937 random(1);
    for (const Shape shape : many_shapes()) {
        const Task task = random_task(shape, random);
        // A narrow beam is quicker, and stalls more often.
        EXPECT_TRUE(
            leads_to_goal(task, *descend(Jumble::of(task.board, task.goal), weight_sets, 8, never_stop)))
            << to_string(task.board);
        EXPECT_EQ(short_path(task.goal, task.goal, 1, never_stop), Path());
    }
}

TEST(Beam, ABeamThatKeepsStallingStillEnds) {
    std::mt19937 random(2);
    const WeightSets aimless{};
    for (const Shape shape : {Shape{2, 3}, Shape{3, 3}, Shape{2, 9}, Shape{7, 4}, Shape{9, 9}}) {
        for (const std::uint32_t width : {0, 1, 2, 50}) {
            const Task task = random_task(shape, random);
            const Jumble jumble = Jumble::of(task.board, task.goal);
            EXPECT_TRUE(leads_to_goal(task, *descend(jumble, aimless, width, never_stop)));
            EXPECT_TRUE(leads_to_goal(task, *descend(jumble, weight_sets, width, never_stop)));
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
            ASSERT_TRUE(leads_to_goal(task, path)) << to_string(task.board);
        }
    }
}

Points plain_score(const Jumble& jumble, const Weights& weights) {
    std::vector<std::int64_t> sums(weights.size());
    Terms(jumble).count(jumble, sums);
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
                << to_string(shape);
        }
    }
}

TEST(Beam, SolutionsAreTheSameOnEveryPlatform) {
    std::mt19937 random(5);
    std::vector<std::uint32_t> hashes;
    for (const Shape shape :
         {Shape{5, 5}, Shape{7, 6}, Shape{10, 10}, Shape{21, 22}, Shape{2, 9}, Shape{30, 3}}) {
        const Task task = random_task(shape, random);
        const Path path = *short_path(task.board, task.goal, 1, never_stop);
        EXPECT_TRUE(leads_to_goal(task, path));
        std::uint32_t hash = 0;
        for (const Move move : path) hash = hash * 31 + static_cast<std::uint32_t>(move);
        hashes.push_back(hash);
    }
    EXPECT_EQ(hashes, (std::vector<std::uint32_t>{292382159, 2205073269, 2480192437, 3782567465, 3053972942,
                                                  678629412}));
}

TEST(Beam, ItStopsWhenTold) {
    std::mt19937 random(6);
    const Task task = random_task({8, 8}, random);
    for (const int last : {1, 2, 20}) {
        int calls = 0;
        EXPECT_FALSE(short_path(task.board, task.goal, 3, [&](std::uint64_t) { return ++calls < last; }));
        EXPECT_EQ(calls, last);
    }
    const GoOn fail = [](std::uint64_t nodes) {
        if (nodes > 0) throw Error("enough");
        return true;
    };
    EXPECT_THROW(short_path(task.board, task.goal, 1, fail), Error);
}

}  // namespace
}  // namespace tilebase::detail::quick
