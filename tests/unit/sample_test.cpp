// Drawing puzzles.
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "query/sample/sample.hpp"
#include "tests/support/boards.hpp"

namespace tilebase::detail {
namespace {

TEST(Sample, AllOfASelectionAreEachOfItsPuzzlesOnce) {
    const Board goal = Board::snail(4, 2);
    const auto truth = naive::distances(to_tiles(goal), 2);
    for (Selection selection : {Selection{}, {1, 0, 0}, {1, 20, 25}, {1, 33, 99}, {.unsolvable = true}}) {
        std::multiset<naive::Tiles> expected;
        naive::Tiles tiles = naive::in_order(8);
        do {
            const int depth = truth.contains(tiles) ? truth.at(tiles) : -1;
            const bool in_range = depth >= selection.least_depth && depth <= selection.most_depth;
            if (selection.unsolvable ? depth < 0 : in_range) expected.insert(tiles);
        } while (std::next_permutation(tiles.begin(), tiles.end()));

        selection.count = std::nullopt;
        std::multiset<naive::Tiles> found;
        for (const Board& board : Tablebase().sample(goal, selection)) found.insert(to_tiles(board));
        EXPECT_EQ(found, expected);
    }
    for (const int depth : {60, 300}) {
        EXPECT_THROW(static_cast<void>(Tablebase().sample(goal, {1, depth, depth + 10})), Error);
    }
}

TEST(Sample, AShuffleRepeatsNothing) {
    for (const std::uint32_t size : {1U, 2U, 3U, 221U, 4096U, 20161U}) {
        const Shuffle shuffle(size, size);
        std::set<std::uint64_t> seen;
        for (std::uint32_t i = 0; i < size; ++i) seen.insert(shuffle[i]);
        EXPECT_EQ(seen.size(), size);
        EXPECT_EQ(*seen.rbegin(), size - 1);
    }
}

/// How many standard deviations the chi-squared statistic lies from its mean, for equally likely outcomes.
double chi_squared_score(const std::map<std::uint64_t, int>& counts, double outcomes, double draws) {
    const double expected = draws / outcomes;
    double statistic = (outcomes - static_cast<double>(counts.size())) * expected;
    for (const auto& [outcome, count] : counts) {
        statistic += (count - expected) * (count - expected) / expected;
    }
    return std::abs(statistic - (outcomes - 1)) / std::sqrt(2 * (outcomes - 1));
}

TEST(Sample, PassesChiSquaredTests) {
    constexpr int draws = 50000;
    std::map<std::uint64_t, int> firsts;
    std::map<std::uint64_t, int> whole_orders;
    std::map<std::uint64_t, int> neighbours;
    const Shuffle large(239500800, 1);
    for (std::uint32_t seed = 0; seed < draws; ++seed) {
        ++firsts[Shuffle(221, seed)[0]];
        const Shuffle five(5, seed);
        ++whole_orders[((five[0] * 5 + five[1]) * 5 + five[2]) * 5 + five[3]];
        ++neighbours[large[2 * seed] / 7983360 * 30 + large[2 * seed + 1] % 30];
    }
    EXPECT_LT(chi_squared_score(firsts, 221, draws), 3.5);
    EXPECT_LT(chi_squared_score(whole_orders, 120, draws), 3.5);
    EXPECT_LT(chi_squared_score(neighbours, 900, draws), 3.5);
}

TEST(Sample, SearchedBoardsAreDistinctAndAtTheDepthAskedFor) {
    const Tablebase tables = without_files();
    for (const Board& goal : {Board::snail(4, 4), Board::blank_last(2, 7)}) {
        const std::vector<Board> boards =
            tables.sample(goal, {.count = 20, .least_depth = 22, .most_depth = 22, .seed = 5});
        std::set<std::vector<int>> distinct;
        for (const Board& board : boards) {
            distinct.insert(board.tiles());
            EXPECT_EQ(naive::solutions(board.tiles(), goal.tiles(), goal.columns())[0].size(), 22U);
        }
        EXPECT_EQ(distinct.size(), 20U);
        EXPECT_EQ(tables.with({.threads = 3})
                      .sample(goal, {.count = 5, .least_depth = 22, .most_depth = 22, .seed = 5}),
                  std::vector(boards.begin(), boards.begin() + 5));
    }
}

TEST(Sample, BoardsWithoutATableAreDistinctUniformAndOfTheAskedParity) {
    const Tablebase tables;
    for (const Board& goal : {Board::snail(4, 4), Board::blank_last(2, 9), Board::snail(6, 6)}) {
        const int cells = goal.shape().cells();
        const std::vector<Board> boards = tables.sample(goal, {.count = 200U * cells, .seed = 1});
        std::set<std::vector<int>> distinct;
        std::vector<int> times(cells * cells);
        for (const Board& board : boards) {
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
