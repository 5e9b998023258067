// The search by patterns, with tables that a board would otherwise have to earn first.
#include <gtest/gtest.h>

#include "generator/generator.hpp"
#include "query/search/heuristic.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace tilebase::detail {
namespace {

using namespace std::chrono_literals;

TEST(Heuristics, PatternsOfEveryShapeLeadToTheNaiveSolutionWithEitherInstructionSet) {
    std::mt19937 random(2);
    Crew crew(2);
    Prunings prunings;
    const Effort effort;
    for (const Shape shape : {Shape{2, 9}, {6, 3}, {4, 5}, {5, 5}, {2, 16}, {6, 6}, {32, 2}, {8, 8}}) {
        const Board own = random_board(shape, random);
        const bool for_every_goal = shape.cells() <= most_file_cells;
        const PatternSize size{shape.cells() <= 20 ? 4 : shape.cells() <= 36 ? 3 : 2, 32, for_every_goal};
        const Heuristic heuristic(search_patterns(own, choose_patterns(own, size), crew));
        for (int round = 0; round < 10; ++round) {
            const Board goal = for_every_goal ? random_board(shape, random) : own;
            const Board board = wandered(goal, 15 + round, random);
            const std::string truth = naive::solutions(board.tiles(), goal.tiles(), shape.columns)[0];
            const Means means{crew, prunings, round % 2 == 0, {}, [](std::uint64_t) {}};
            Clock clock(effort, {});
            const Attempt found = deepen(*expand_by_patterns(heuristic, board, goal, means), Metric::Single,
                                         0, no_bound, true, clock);
            EXPECT_EQ(found.at_least, std::ssize(truth)) << board.to_string() << " to " << goal.to_string();
            EXPECT_EQ(letters(found.moves.value()), truth.substr(0, 16));
        }
    }
}

TEST(Heuristics, TheLeadsOfAMultiTilePassCanSpareTheNextOne) {
    std::mt19937 random(3);
    Crew crew(1);
    Prunings prunings;
    const Means means{crew, prunings, false, {}, [](std::uint64_t) {}};
    const Board goal = Board::blank_last(3, 4);
    const Heuristic heuristic(search_axes(goal, colourings(goal, AxisSize::Small), crew, {}));
    const Tablebase tables = without_files(Metric::Multi);
    int spared = 0;
    for (int tried = 0; tried < 20;) {
        const Board board = random_board(goal.shape(), random);
        const int distance = tables.distance(board).value_or(0);
        if (distance < 24) continue;
        ++tried;
        const auto expander = expand_by_axes(heuristic, board, goal, means);
        ASSERT_FALSE(expander->run({distance - 1, false}, 0).moves);
        spared += expander->follow_leads(distance).moves ? 1 : 0;
    }
    EXPECT_GT(spared, 0);
}

TEST(Heuristics, AFileOfEveryLargeShapeServesEveryGoal) {
    for (const Shape shape :
         {Shape{2, 9}, {11, 2}, {2, 12}, {3, 6}, {3, 7}, {8, 3}, {4, 5}, {4, 6}, {5, 5}}) {
        const Patterns patterns = choose_patterns(in_order(shape, 0), pattern_sizes(shape).back());
        EXPECT_LE(patterns.all().size(), most_patterns);
        EXPECT_LE(patterns.size(), 800'000'000U) << to_string(shape);
        for (int blank = 0; blank < shape.cells(); ++blank) {
            const std::vector<Partition> partitions = patterns.partitions_for(in_order(shape, blank));
            ASSERT_FALSE(partitions.empty()) << to_string(shape) << ' ' << blank;
            for (const Partition& groups : partitions) {
                EXPECT_TRUE(Patterns::is_sound(shape, groups));
                for (const CellSet group : groups) EXPECT_TRUE(patterns.part_for(group, shape, blank));
            }
        }
    }
}

Board transposed(const Board& board) {
    std::vector<int> tiles(board.shape().cells());
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
        tiles[cell] = board[cell % board.rows() * board.columns() + cell / board.rows()];
    }
    return {board.columns(), board.rows(), tiles};
}

// These boards are hard enough for the search to try both ends, and to change its tables in a pass.
TEST(Heuristics, NoAnswerDependsOnTheTablesTheEndOrTheTransposition) {
    std::mt19937 random(5);
    const Board goal = Board::blank_last(4, 5);
    const Tablebase with_file = opened(pattern_file(goal)).with({.threads = 2, .timeout = 1h});
    const Tablebase in_memory = without_files().with({.threads = 1, .timeout = 1h});
    for (int round = 0; round < (TILEBASE_SANITIZED != 0 ? 2 : 6); ++round) {
        const Board board = wandered(goal, 70, random);
        const std::vector<Move> path = in_memory.solve(board).value();
        EXPECT_EQ(replayed(board, path), goal.tiles());
        EXPECT_EQ(with_file.solve(board), path);
        EXPECT_EQ(with_file.distance(transposed(board), transposed(goal)), std::ssize(path));
        EXPECT_EQ(with_file.distance(goal, board), std::ssize(path));  // NOLINT(*-suspicious-call-argument)
    }
}

TEST(Heuristics, TheBlanksWayToTheWorkIsCountedAndQuickTakesIt) {
    for (const int side : {5, 50, 100}) {
        const Board goal = Board::blank_last(side, side);
        for (const Board& board :
             {goal.swapped(0, 1).swapped(0, side), goal.swapped(0, side).swapped(0, 1)}) {
            const QuickSolution quick = Tablebase().quick_solve(board, goal, 1).value();
            EXPECT_EQ(replayed(board, quick.moves), goal.tiles());
            EXPECT_EQ(quick.at_least, 4 * side - 4);
            EXPECT_EQ(std::ssize(quick.moves), quick.at_least);
        }
    }
}

}  // namespace
}  // namespace tilebase::detail
