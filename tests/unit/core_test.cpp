#include <gtest/gtest.h>

#include "core/os/threads.hpp"
#include "core/rank.hpp"
#include "core/text.hpp"
#include "tests/support/boards.hpp"

namespace tilebase::detail {
namespace {

TEST(Rank, IsTheBlankCellAndHalfTheLexicographicIndex) {
    for (const Shape shape : small_shapes) {
        const Board goal = Board::snail(shape.rows, shape.columns);
        const Ranking ranking(goal);
        const auto solvable = naive::distances(to_tiles(goal), shape.columns);
        Rank expected = 0;
        for (int blank = 0; blank < shape.cells(); ++blank) {
            naive::Tiles order = naive::in_order(shape.cells()).substr(1);
            do {
                const naive::Tiles tiles = naive::Tiles(order).insert(blank, 1, '\0');
                const Board board = to_board(tiles, shape);
                if (solvable.contains(tiles)) {
                    ASSERT_EQ(ranking.rank(board), expected);
                    ASSERT_EQ(ranking.unrank(expected++), board);
                } else {
                    ASSERT_EQ(ranking.rank(board), std::nullopt);
                }
            } while (std::next_permutation(order.begin(), order.end()));
        }
        EXPECT_EQ(expected, state_count(shape));
    }
}

TEST(MoveTable, AgreesWithMovingTheBoard) {
    std::mt19937 random(1);
    for (const Shape shape : {Shape{2, 2}, {3, 3}, {2, 5}, {3, 4}, {4, 3}, {6, 2}, {1, 9}}) {
        const std::uint32_t orders = factorial[shape.cells() - 1];
        for (int from = 0; from < shape.cells(); ++from) {
            for (int to = 0; to < shape.cells(); ++to) {
                if (to == from || std::abs(to - from) > shape.columns) continue;
                const MoveTable table(shape, from, to);
                for (std::uint32_t i = 0; i < 500; ++i) {
                    const auto order =
                        static_cast<std::uint32_t>(i < 2 ? i * (orders - 1) : random() % orders);
                    ASSERT_EQ(table(order), order_of(board_of(shape, from, order).swapped(from, to)).index);
                }
            }
        }
    }
}

TEST(Threads, RunEveryTaskOnce) {
    std::vector<int> runs(1000);
    parallel_for(runs.size(), 7, [&](std::size_t i) { ++runs[i]; });
    EXPECT_EQ(std::ranges::count(runs, 1), 1000);
}

TEST(Threads, ReportTheLowestTaskThatFailed) {
    try {
        parallel_for(1000, 7, [](std::size_t i) {
            if (i >= 500) throw Error(formatted("{}", i));
        });
        FAIL();
    } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "500");
    }
}

TEST(Threads, TakeTurnsInOrderUntilTheyAreClosed) {
    Turns turns;
    std::vector<std::size_t> order;
    parallel_for(100, 7, [&](std::size_t i) {
        if (!turns.wait(i)) return;
        order.push_back(i);
        i < 49 ? turns.pass() : turns.close();
    });
    EXPECT_EQ(order.size(), 50U);
    EXPECT_TRUE(std::ranges::is_sorted(order));
}

}  // namespace
}  // namespace tilebase::detail
