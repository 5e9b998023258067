#include "query/solve/search/search.hpp"

#include <gtest/gtest.h>

#include <set>

#include "core/goal.hpp"
#include "generator/partition.hpp"
#include "tests/support/tables.hpp"

namespace tilebase::detail {
namespace {

using namespace std::chrono_literals;

/// Searches even where there is an exact table.
struct Searcher {
    explicit Searcher(const Board& goal, bool simd = true)
        : patterns(goal, partition(goal, PatternSize::Small)), search(guide, goal, effort, crew, simd) {}

    Effort effort;
    Crew crew{1};
    Patterns patterns;
    PatternBits bits = search_patterns(patterns, crew);
    Guide guide{{patterns, bits.bytes.data()}, Detours(patterns.goal().shape()), [](std::string_view cause) {
                    throw TableError(std::string(cause));
                }};
    Search search;
};

Board eighty_moves() { return Board::parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"); }

void expect_every_state_right(const Board& goal) {
    const Tablebase tables;
    Searcher searcher(goal);
    for (const auto& [tiles, distance] : naive::distances(to_tiles(goal), goal.columns())) {
        const Board board = to_board(tiles, goal.shape());
        ASSERT_EQ(searcher.search.distance(board), distance) << to_string(board);
        ASSERT_EQ(searcher.search.first_path(board), tables.solve(board, goal)) << to_string(board);
    }
}

TEST(Search, AgreesWithTheTableOnEvery2x4State) {
    expect_every_state_right(Board::blank_last(2, 4));
    expect_every_state_right(Board::parse("3 1/4 0/5 7/2 6"));
}

TEST(Search, AgreesWithTheTableOnEvery3x3State) { expect_every_state_right(Board::blank_last(3, 3)); }

TEST(Search, AgreesWithTheTableForTheBlankOnEachCellWithEitherInstructionSet) {
    std::mt19937 random(1);
    const Tablebase tables;
    for (int blank = 0; blank < 9; ++blank) {
        const Board drawn = random_board({}, random);
        const Board goal = drawn.swapped(drawn.blank(), blank);
        Searcher searcher(goal, blank % 2 == 0);
        for (const Board& board : tables.sample(goal, {.count = 300, .seed = blank})) {
            ASSERT_EQ(searcher.search.first_path(board), tables.solve(board, goal)) << to_string(board);
        }
    }
}

TEST(Search, AgreesWithTheTableOnSeededBoardsOf12Cells) {
    if (TILEBASE_SANITIZED) GTEST_SKIP() << "the exact tables would take minutes";
    std::mt19937 random(2);
    const Tablebase tables = without_files();
    for (const Shape shape : {Shape{3, 4}, Shape{2, 6}}) {
        const Board goal = goal_board(GoalName::Last, shape);
        const Distances exact = search(goal, available_cores());
        const Ranking ranking(goal);
        for (int i = 0; i < 2000; ++i) {
            const auto rank = static_cast<Rank>(random() % state_count(shape));
            ASSERT_EQ(tables.distance(ranking.unrank(rank), goal), exact.bytes.data()[rank]) << rank;
        }
    }
}

TEST(Search, AgreesWithANaiveSearchOnLargeShapesWithRandomGoals) {
    std::mt19937 random(3);
    const Tablebase tables = without_files();
    for (const Shape shape : {Shape{4, 4}, {3, 5}, {5, 3}, {2, 7}, {7, 2}, {2, 8}, {8, 2}, {4, 3}, {5, 2}}) {
        for (int i = 0; i < (TILEBASE_SANITIZED ? 1 : 12); ++i) {
            const Board goal = random_board(shape, random);
            const Board board = walk_from(goal, 35 - i, random);
            SCOPED_TRACE(to_string(board) + " to " + to_string(goal));
            const std::vector<std::string> truth =
                naive::solutions(to_tiles(board), to_tiles(goal), shape.columns);
            ASSERT_EQ(tables.distance(board, goal), truth[0].size());

            std::vector<std::string> found;
            for (Solutions all = tables.solutions(board, goal); const auto path = all.next();) {
                found.push_back(letters(*path));
            }
            ASSERT_EQ(found, truth);
            std::set<char> first_moves;
            for (const std::string& path : truth) first_moves.insert(path[0]);
            ASSERT_EQ(letters(tables.best_moves(board, goal)),
                      std::string(first_moves.begin(), first_moves.end()));
        }
    }
}

TEST(Search, NoAnswerDependsOnTheThreads) {
    const Tablebase tables = without_files();
    const Board goal = Board::blank_last(4, 4);
    const std::vector<Board> boards = tables.sample(goal, {.count = 6, .seed = 4});
    std::vector<Distance> distances(boards.size());
    tables.with({.threads = 5}).distances(boards, distances);
    for (std::size_t i = 0; i < boards.size(); ++i) {
        const Path path = tables.with({.threads = 1}).solve(boards[i]).value();
        EXPECT_EQ(tables.with({.threads = 4}).solve(boards[i]), path);
        EXPECT_EQ(distances[i], std::ssize(path));
    }
}

TEST(Search, AnUnsolvableBoardNeedsNone) {
    const Tablebase tables = without_files().with({.keep_going = [](const Progress&) { return false; }});
    EXPECT_EQ(tables.distance(eighty_moves().swapped(1, 2)), std::nullopt);
    EXPECT_EQ(tables.solve(eighty_moves().swapped(1, 2)), std::nullopt);
}

TEST(Search, StopsOnAllThreadsWhenToldWithTheBoundThatItProved) {
    std::atomic<int> heard = 0;
    const auto until_70 = [&](const Progress& progress) {
        if (progress.at_least >= 70) heard = progress.at_least;
        return heard == 0;
    };
    try {
        static_cast<void>(
            without_files().with({.threads = 3, .keep_going = until_70}).distance(eighty_moves()));
        FAIL();
    } catch (const Stopped& stopped) {
        EXPECT_EQ(stopped.at_least(), heard);
        EXPECT_LT(stopped.at_least(), 80);
    }
}

TEST(Search, ATimeoutEndsOneSearchAndLeavesTheTablesFit) {
    const Tablebase tables = without_files();
    EXPECT_THROW(static_cast<void>(tables.with({.timeout = 1ms}).solve(eighty_moves())), TimedOut);
    EXPECT_EQ(tables.distance(*Board::blank_last(4, 4).moved(Move::Up)), 1);
}

TEST(Sample, LargeBoardsAreDistinctAndAtTheDepthAskedFor) {
    const Tablebase tables = without_files();
    for (const Board& goal : {Board::snail(4, 4), Board::blank_last(2, 7)}) {
        const std::vector<Board> boards =
            tables.sample(goal, {.count = 20, .least_depth = 22, .most_depth = 22, .seed = 5});
        std::set<Tiles> distinct;
        for (const Board& board : boards) {
            distinct.insert(board.by_cell());
            EXPECT_EQ(naive::solutions(to_tiles(board), to_tiles(goal), goal.columns())[0].size(), 22U);
        }
        EXPECT_EQ(distinct.size(), 20U);
        EXPECT_EQ(tables.with({.threads = 3})
                      .sample(goal, {.count = 5, .least_depth = 22, .most_depth = 22, .seed = 5}),
                  std::vector(boards.begin(), boards.begin() + 5));
    }
}

TEST(Sample, LargeBoardsWithoutADepthHaveEachTileOnEachCellEquallyOften) {
    const Board goal = Board::snail(4, 4);
    std::array<std::array<int, 16>, 16> counts{};
    for (const Board& board : Tablebase().sample(goal, {.count = 16000, .seed = 6})) {
        ASSERT_TRUE(can_reach(board, goal));
        for (int cell = 0; cell < 16; ++cell) ++counts[cell][board[cell]];
    }
    for (const auto& of_cell : counts) {
        for (const int count : of_cell) EXPECT_NEAR(count, 1000, 150);  // Five standard deviations.
    }
}

TEST(Sample, WhatIsOutOfReachIsRefused) {
    const auto draw = [](const Selection& selection) {
        return without_files().sample(Board::blank_last(4, 4), selection);
    };
    EXPECT_THROW(draw({.count = std::nullopt}), Error);
    EXPECT_THROW(draw({.least_depth = 79, .most_depth = 79}), Error);
    EXPECT_EQ(draw({.count = 4, .least_depth = 2, .most_depth = 2}).size(), 4U);
    EXPECT_THROW(draw({.count = 5, .least_depth = 2, .most_depth = 2}), Error);
}

}  // namespace
}  // namespace tilebase::detail
