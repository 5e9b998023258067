#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "core/goal.hpp"
#include "core/notation.hpp"
#include "query/solve/lookup/paths.hpp"
#include "query/solve/sample/sample.hpp"
#include "query/solve/tables/catalog.hpp"
#include "tests/support/tables.hpp"

namespace tilebase::detail {
namespace {

using Truth = std::unordered_map<naive::Tiles, int>;

Board random_goal(Shape shape, int blank, std::mt19937& random) {
    const Board goal = random_board(shape, random);
    return goal.swapped(goal.blank(), blank);
}

std::vector<std::string> all_paths(const Tablebase& tables, const Board& board, const Board& goal) {
    std::vector<std::string> paths;
    for (Solutions all = tables.solutions(board, goal); const auto path = all.next();) {
        paths.push_back(letters(*path));
    }
    return paths;
}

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

TEST(Lookup, EveryBoardAgreesWithNaiveSearchWhereverTheGoalHasItsBlank) {
    std::mt19937 random(1);
    const Catalog catalog;
    for (const Shape shape : small_shapes) {
        for (int blank = 0; blank < shape.cells(); ++blank) {
            const Board goal = random_goal(shape, blank, random);
            const Lookup lookup = catalog.lookup(goal);
            const Truth truth = naive::distances(to_tiles(goal), shape.columns);
            naive::Tiles tiles = naive::in_order(shape.cells());
            do {
                const auto found = truth.find(tiles);
                ASSERT_EQ(lookup.distance(to_board(tiles, shape)), found == truth.end() ? -1 : found->second);
            } while (std::next_permutation(tiles.begin(), tiles.end()));
        }
    }
}

TEST(Lookup, ThreeTablesServeEveryGoalOfThe3x3) {
    const Catalog catalog;
    std::set<const Table*> tables;
    for (int blank = 0; blank < 9; ++blank) tables.insert(&catalog.lookup(board_of({}, blank, 77)).table());
    EXPECT_EQ(tables.size(), 3U);
}

TEST(Paths, EveryFirstPathReplaysToTheGoalInExactlyTheDistance) {
    const Catalog catalog;
    const Lookup lookup = catalog.lookup(goal_board(GoalName::Last, {}));
    PathCache cache(lookup);
    for (const auto& [tiles, distance] : naive::distances(to_tiles(lookup.goal()), 3)) {
        const Path path = walk_down(lookup, to_board(tiles, {})).value();
        ASSERT_EQ(std::ssize(path), distance);
        naive::Tiles now = tiles;
        for (const char letter : letters(path)) {
            std::swap(
                now[now.find('\0')],
                now.at(now.find('\0') + std::array{3, -1, 1, -3}[std::string_view("DLRU").find(letter)]));
        }
        ASSERT_EQ(now, to_tiles(lookup.goal()));
        ASSERT_EQ(cache.first_path(lookup, to_board(tiles, {})), path);
    }
}

TEST(Paths, The3x3HasTheKnownNumberOfOptimalSolutions) {
    const Tablebase tables;
    const Board goal;
    std::size_t total = 0;
    tables.sample(goal, {.count = std::nullopt, .least_depth = 1},
                  [&](const Board& board) { total += all_paths(tables, board, goal).size(); });
    EXPECT_EQ(total, 500880U);
    EXPECT_EQ(all_paths(tables, parse_board("867254301"), goal).size(), 40U);
}

// A hundred boards for each goal, so that both the walk and the cache answer.
TEST(Paths, AreInAlphabeticalOrderUnderEverySymmetry) {
    std::mt19937 random(2);
    const Tablebase tables;
    for (const Shape shape : small_shapes) {
        for (int blank = 0; blank < shape.cells(); ++blank) {
            const Board goal = random_goal(shape, blank, random);
            const Truth truth = naive::distances(to_tiles(goal), shape.columns);
            for (int i = 0; i < 100; ++i) {
                const Board board = random_board(shape, random);
                const bool solvable = truth.contains(to_tiles(board));
                const auto expected = solvable ? naive_paths(truth, to_tiles(board), shape.columns)
                                               : std::vector<std::string>();
                ASSERT_EQ(all_paths(tables, board, goal), expected);
                std::set<char> firsts;
                for (const std::string& path : expected) {
                    firsts.insert(path.begin(), path.begin() + (path.empty() ? 0 : 1));
                }
                ASSERT_EQ(letters(tables.best_moves(board, goal)), std::string(firsts.begin(), firsts.end()));
            }
        }
    }
}

TEST(Arrays, EveryGridAgreesWithNaiveSearchAsBoardsAndAsTilesOnAnyThreads) {
    std::mt19937 random(3);
    for (const Shape shape : small_shapes) {
        const Board goal = random_board(shape, random);
        const Truth truth = naive::distances(to_tiles(goal), shape.columns);
        std::vector<Board> boards;
        std::vector<Tile> flat;
        std::vector<Distance> expected;
        naive::Tiles tiles = naive::in_order(shape.cells());
        do {
            boards.push_back(to_board(tiles, shape));
            flat.insert(flat.end(), tiles.begin(), tiles.end());
            expected.push_back(static_cast<Distance>(truth.contains(tiles) ? truth.at(tiles) : -1));
        } while (std::next_permutation(tiles.begin(), tiles.end()));
        for (const int threads : {1, 3}) {
            const Tablebase tables = Tablebase().with({.threads = threads});
            std::array<std::vector<Distance>, 3> found;
            found.fill(std::vector<Distance>(boards.size()));
            tables.distances(boards, found[0], goal);
            tables.distances(boards, std::vector(boards.size(), goal), found[1]);
            tables.distances(flat, found[2], goal);
            for (const auto& distances : found) EXPECT_TRUE(distances == expected);
        }
    }
}

TEST(Sample, APopulationHoldsEachSelectedPuzzleOnce) {
    const Catalog catalog;
    const Shape shape{4, 2};
    const Lookup lookup = catalog.lookup(goal_board(GoalName::Snail, shape));
    const Truth truth = naive::distances(to_tiles(lookup.goal()), shape.columns);
    for (const Selection selection : {Selection{},
                                      {1, 0, 0},
                                      {1, 20, 25},
                                      {1, 33, 99},
                                      {1, 60, 70},
                                      {1, 300, 400},
                                      {.unsolvable = true}}) {
        std::multiset<naive::Tiles> expected;
        naive::Tiles tiles = naive::in_order(shape.cells());
        do {
            const int depth = truth.contains(tiles) ? truth.at(tiles) : -1;
            if (selection.unsolvable ? depth < 0
                                     : depth >= selection.least_depth && depth <= selection.most_depth) {
                expected.insert(tiles);
            }
        } while (std::next_permutation(tiles.begin(), tiles.end()));

        const Population population(lookup, selection, 1);
        std::multiset<naive::Tiles> found;
        for (std::uint32_t i = 0; i < population.size(); ++i) found.insert(to_tiles(population[i]));
        EXPECT_EQ(found, expected);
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

TEST(Lookup, ManyRanksAtOnceGetTheDistancesOfOneAtATimeOnAnyThreads) {
    const std::string bytes = read_file(TILEBASE_TESTS_DIR "/frozen/v1-2x5-snail.tb.zst");
    const auto plain = table_in(bytes);
    std::mt19937 random(1);
    for (const int count : {0, 3, 40, 5000}) {
        std::vector<Rank> ranks(count);
        std::vector<Distance> expected;
        for (Rank& rank : ranks) {
            rank = random() % 3 == 0 ? Table::no_rank : static_cast<Rank>(random() % state_count({2, 5}));
            expected.push_back(rank == Table::no_rank ? unsolvable : plain->at(rank));
        }
        std::vector<Distance> found(count);
        table_in(bytes)->at(ranks, found.data(), 3);
        EXPECT_EQ(found, expected);
    }
}

}  // namespace
}  // namespace tilebase::detail
