// Boards of up to 9 cells, which the built-in tables answer, against a naive search.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/support/boards.hpp"

namespace tilebase::detail {
namespace {

using Truth = std::unordered_map<naive::Tiles, int>;

/// In alphabetical order.
std::vector<std::string> naive_paths(const Truth& truth, const naive::Tiles& tiles, int cols) {
    if (truth.at(tiles) == 0) return {""};
    std::vector<std::string> paths;
    for (const auto& [letter, next] : naive::steps(tiles, cols)) {
        if (truth.at(next) > truth.at(tiles)) continue;
        for (const std::string& rest : naive_paths(truth, next, cols)) paths.push_back(letter + rest);
    }
    return paths;
}

void expect_every_distance(const Board& goal, const Truth& truth) {
    std::vector<Board> boards;
    std::vector<Tile> flat;
    std::vector<Distance> expected;
    const Tablebase tables;
    naive::Tiles tiles = naive::in_order(goal.shape().cells());
    do {
        const auto known = truth.find(tiles);
        expected.push_back(known == truth.end() ? unsolvable : static_cast<Distance>(known->second));
        boards.push_back(to_board(tiles, goal.shape()));
        flat.insert(flat.end(), tiles.begin(), tiles.end());
        ASSERT_EQ(tables.distance(boards.back(), goal).value_or(unsolvable), expected.back());
    } while (std::next_permutation(tiles.begin(), tiles.end()));

    const Tablebase arrays = Tablebase().with({.threads = goal.blank() % 2 == 0 ? 1 : 3});
    std::array<std::vector<Distance>, 3> found;
    found.fill(std::vector<Distance>(boards.size()));
    arrays.distances(boards, found[0], goal);
    arrays.distances(boards, std::vector(boards.size(), goal), found[1]);
    arrays.distances(flat, found[2], goal);
    for (const auto& distances : found) EXPECT_TRUE(distances == expected);
}

void expect_paths_in_alphabetical_order(const Board& goal, const Truth& truth, std::mt19937& random) {
    // Enough boards that first the walk answers, and then the cache of paths.
    const Tablebase tables;
    for (int round = 0; round < 200; ++round) {
        const Board board = random_board(goal.shape(), random);
        const auto expected = truth.contains(to_tiles(board))
                                  ? naive_paths(truth, to_tiles(board), goal.columns())
                                  : std::vector<std::string>();
        ASSERT_EQ(all_paths(tables.solutions(board, goal)), expected);
        ASSERT_EQ(letters(tables.best_moves(board, goal)), first_letters(expected));
        const auto first = tables.solve(board, goal);
        ASSERT_EQ(first ? letters(*first) : "none", expected.empty() ? "none" : expected[0]);
    }
}

TEST(Lookup, EveryBoardAgreesWithNaiveSearchAloneAndInArraysWhereverTheGoalHasItsBlank) {
    std::mt19937 random(1);
    for (const Shape shape : small_shapes) {
        for (int blank = 0; blank < shape.cells(); ++blank) {
            const Board goal = random_goal(shape, blank, random);
            SCOPED_TRACE(goal.to_string());
            const Truth truth = naive::distances(to_tiles(goal), shape.columns);
            expect_every_distance(goal, truth);
            expect_paths_in_alphabetical_order(goal, truth, random);
        }
    }
}

TEST(Lookup, ThreeTablesServeEveryGoalOfThe3x3) {
    std::mt19937 random(2);
    std::set<std::string> names;
    for (int blank = 0; blank < 9; ++blank) {
        names.insert(Tablebase().table(random_goal({}, blank, random)).name);
    }
    EXPECT_EQ(names.size(), 3U);
}

TEST(Lookup, The3x3HasTheKnownNumberOfOptimalSolutionsAndEachFirstOneReachesTheGoal) {
    const Tablebase tables;
    const Board goal = Board::blank_last(3, 3);
    std::size_t total = 0;
    for (const auto& [tiles, distance] : naive::distances(to_tiles(Board::blank_last(3, 3)), 3)) {
        const Board board = to_board(tiles, {});
        const std::vector<Move> path = tables.solve(board).value();
        ASSERT_EQ(std::ssize(path), distance);
        ASSERT_EQ(replayed(to_board(tiles, {}), path), goal.tiles());
        const std::vector<std::string> all = all_paths(tables.solutions(board));
        ASSERT_EQ(all.at(0), letters(path));
        total += distance > 0 ? all.size() : 0;
    }
    EXPECT_EQ(total, 500880U);
    EXPECT_EQ(all_paths(tables.solutions(Board::parse("867254301"))).size(), 40U);
}

}  // namespace
}  // namespace tilebase::detail
