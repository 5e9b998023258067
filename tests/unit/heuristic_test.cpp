// The lower bounds that guide a search above 16 cells.
#include <gtest/gtest.h>

#include "query/search/large_patterns.hpp"
#include "query/search/large_walk.hpp"
#include "tests/support/boards.hpp"

namespace tilebase::detail {
namespace {

/// Estimates along a walk from the goal: each is what a fresh start gives, and no more than the moves made.
template <class Estimate>
void expect_sound_estimates(Estimate estimate, const Board& goal, std::mt19937& random) {
    for (int walk = 0; walk < 5; ++walk) {
        Board board = goal;
        auto value = estimate.start(homes_of(goal, goal).data());
        for (int moves = 1; moves <= 200; ++moves) {
            const auto tiles = homes_of(board, goal);
            const int blank = board.blank();
            board = wandered(board, 1, random);
            value = estimate.after(value, tiles.data(), board.blank(), blank);
            estimate.slide(tiles[board.blank()], board.blank(), blank);
            ASSERT_EQ(value, Estimate(estimate).start(homes_of(board, goal).data())) << board.to_string();
            ASSERT_LE(Estimate::moves(value), moves);
            ASSERT_EQ(Estimate::moves(value) == 0, board == goal);
        }
    }
}

std::string naive_first_path(const Board& board, const Board& goal) {
    return naive::solutions(board.tiles(), goal.tiles(), goal.columns())[0];
}

TEST(Heuristics, EverySizeOfPatternLeadsToTheNaiveSolution) {
    std::mt19937 random(2);
    Crew crew(1);
    for (const Shape shape : {Shape{3, 3}, Shape{2, 5}, Shape{4, 3}, Shape{4, 4}}) {
        for (const Board& goal :
             {Board::blank_first(shape.rows, shape.columns), random_board(shape, random)}) {
            const SearchGrid grid(goal);
            for (int tiles = LargePatterns::fewest_tiles; tiles <= LargePatterns::most_tiles; ++tiles) {
                const LargePatterns patterns(grid, tiles, crew, [] {});
                expect_sound_estimates(PatternEstimate(patterns), goal, random);
                const Board board = wandered(goal, 28, random);
                const std::string path = naive_first_path(board, goal);
                BoundedWalk walk(grid, nullptr, PatternEstimate(patterns), homes_of(board, goal),
                                 static_cast<int>(path.size()));
                while (!walk.ended()) walk.advance(100);
                EXPECT_EQ(letters(walk.path()), path) << board.to_string() << " to " << goal.to_string();
            }
        }
    }
}

TEST(Heuristics, EstimatesFollowEachMove) {
    std::mt19937 random(3);
    Crew crew(1);
    for (const Shape shape : {Shape{2, 2},
                              {2, 3},
                              {3, 3},
                              {2, 9},
                              {3, 6},
                              {6, 3},
                              {4, 5},
                              {5, 5},
                              {2, 16},
                              {6, 6},
                              {32, 2},
                              {8, 8},
                              {9, 11},
                              {2, 100}}) {
        const Board goal = random_board(shape, random);
        const SearchGrid grid(goal);
        expect_sound_estimates(ConflictEstimate(grid), goal, random);
        if (shape.cells() > 36) continue;
        const LargePatterns patterns(grid, 3, crew, [] {});
        expect_sound_estimates(PatternEstimate(patterns), goal, random);
    }
}

TEST(Heuristics, APatternOfAllTheTilesIsExact) {
    std::mt19937 random(4);
    Crew crew(1);
    for (int i = 0; i < 100; ++i) {
        const Board goal = random_board({2, 3}, random);
        const Board board = wandered(goal, i, random);
        const LargePatterns patterns(SearchGrid(goal), 5, crew, [] {});
        EXPECT_EQ(PatternEstimate(patterns).start(homes_of(board, goal).data())[0],
                  std::ssize(naive_first_path(board, goal)));
    }
}

}  // namespace
}  // namespace tilebase::detail
