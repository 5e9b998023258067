// Exact searches, on boards of every size and in both metrics.
#include <gtest/gtest.h>

#include <atomic>

#include "core/rank.hpp"
#include "generator/generator.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace tilebase::detail {
namespace {

using namespace std::chrono_literals;

Board eighty_moves() { return Board::parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"); }

/// A file of patterns is searched with even where there is an exact table.
Tablebase always_searching(const Board& goal) {
    const Tablebase tables = opened(pattern_file(goal));
    EXPECT_EQ(tables.method(goal), Method::SearchWithTable);
    return tables;
}

void expect_the_tables_answers(const Tablebase& searching, const Board& goal, const Selection& selection) {
    const Tablebase tables;
    for (const Board& board : tables.sample(goal, selection)) {
        ASSERT_EQ(searching.distance(board, goal), tables.distance(board, goal)) << board.to_string();
        ASSERT_EQ(searching.solve(board, goal), tables.solve(board, goal)) << board.to_string();
    }
}

TEST(Searching, AgreesWithTheTableOnEveryStateOfThe2x4AndThe3x3) {
    for (const Board& goal :
         {Board::blank_last(2, 4), Board::parse("3 1/4 0/5 7/2 6"), Board::blank_last(3, 3)}) {
        expect_the_tables_answers(always_searching(goal), goal, {.count = std::nullopt});
    }
}

TEST(Searching, AgreesWithTheTableForTheBlankOnEachCellWithEitherInstructionSet) {
    std::mt19937 random(1);
    for (int blank = 0; blank < 9; ++blank) {
        std::optional<WithoutVectors> plain;
        if (blank % 2 == 1) plain.emplace();
        const Board goal = random_goal({}, blank, random);
        expect_the_tables_answers(always_searching(goal), goal, {.count = 300, .seed = blank});
    }
}

void expect_the_generators_distances(const Board& goal, Metric metric, int count, std::mt19937& random) {
    const Table exact = search_boards(goal, metric, 2);
    const Ranking ranking(goal);
    const Tablebase tables = without_files(metric).with({.threads = 1});
    for (int i = 0; i < count; ++i) {
        const auto rank = static_cast<Rank>(random() % state_count(goal.shape()));
        const Board board = ranking.unrank(rank);
        const std::vector<Move> path = tables.solve(board, goal).value();
        ASSERT_EQ(tables.distance(board, goal), exact.bytes.data()[rank]) << board.to_string();
        ASSERT_EQ(std::ssize(pushes_of(path, metric)), exact.bytes.data()[rank]) << board.to_string();
        ASSERT_EQ(replayed(board, path), goal.tiles());
    }
}

TEST(Searching, InTheMultiTileMetricAgreesWithTheTableForTheBlankOnEachCellWithEitherInstructionSet) {
    std::mt19937 random(1);
    for (int blank = 0; blank < 10; blank += TILEBASE_SANITIZED != 0 ? 7 : 1) {
        std::optional<WithoutVectors> plain;
        if (blank % 2 == 1) plain.emplace();
        const Board goal = random_goal(blank % 3 == 0 ? Shape{5, 2} : Shape{2, 5}, blank, random);
        expect_the_generators_distances(goal, Metric::Multi, 100, random);
    }
}

// The other tables of 12 cells are written by tests/e2e, which compares them with the search too.
TEST(Searching, AgreesWithTheTableOfThe2x6OnSeededBoards) {
    if (TILEBASE_SANITIZED) GTEST_SKIP() << "the exact table would take minutes";
    std::mt19937 random(2);
    expect_the_generators_distances(Board::blank_last(2, 6), Metric::Single, 500, random);
}

void expect_naive_answers(const Tablebase& tables, const Board& board, const Board& goal) {
    SCOPED_TRACE(board.to_string() + " to " + goal.to_string());
    const std::vector<std::string> truth = naive::solutions(board.tiles(), goal.tiles(), goal.columns());
    EXPECT_EQ(tables.distance(board, goal), truth[0].size());
    EXPECT_EQ(letters(tables.solve(board, goal).value()), truth[0]);
    EXPECT_EQ(all_paths(tables.solutions(board, goal)), truth);
    EXPECT_EQ(letters(tables.best_moves(board, goal)), first_letters(truth));
}

TEST(Searching, AgreesWithANaiveSearchOnUpTo16CellsWithRandomGoals) {
    std::mt19937 random(3);
    const Tablebase tables = without_files();
    for (const Shape shape : {Shape{4, 4}, {3, 5}, {5, 3}, {2, 7}, {7, 2}, {2, 8}, {8, 2}, {4, 3}, {5, 2}}) {
        // Each goal costs its tables, and each board little.
        for (int round = 0; round < (TILEBASE_SANITIZED ? 1 : 3); ++round) {
            const Board goal = random_board(shape, random);
            for (const int moves : {24, 29, 32}) {
                expect_naive_answers(tables, wandered(goal, moves, random), goal);
            }
        }
    }
}

/// Stops every search once so many nodes have been made, or once it has been asked so often.
Tablebase stopping(const Tablebase& tables, int threads, std::uint64_t nodes, std::uint64_t calls = -1) {
    const auto counts = std::make_shared<std::array<std::atomic<std::uint64_t>, 2>>();
    const auto keep_going = [=](const Progress& progress) {
        return ((*counts)[0] += progress.nodes) < nodes && ++(*counts)[1] < calls;
    };
    return tables.with({.threads = threads, .timeout = 1h, .keep_going = keep_going});
}

/// The bound that a search had proved when it was stopped.
int bound_when_stopped(const Tablebase& tables, const Board& board, const Board& goal) {
    try {
        ADD_FAILURE() << "it was solved in " << tables.distance(board, goal).value_or(-1);
    } catch (const Stopped& stopped) {
        return stopped.at_least();
    }
    return 0;
}

TEST(Searching, AgreesWithANaiveSearchAbove16CellsBeforeAndAfterItHasEarnedTables) {
    std::mt19937 random(1);
    for (const Shape shape :
         {Shape{2, 9}, {3, 6}, {6, 3}, {4, 5}, {5, 5}, {2, 16}, {6, 6}, {32, 2}, {8, 8}, {9, 11}, {2, 100}}) {
        for (const Board& goal :
             {Board::blank_last(shape.rows, shape.columns), random_board(shape, random)}) {
            const Tablebase earned = Tablebase().with({.threads = 1, .timeout = 1h});
            bound_when_stopped(stopping(earned, 1, 270'000), reachable_from(goal, random), goal);
            for (int moves = 0; moves <= 24; moves += 6) {
                const Board board = wandered(goal, moves + moves / 6 % 2, random);
                expect_naive_answers(Tablebase().with({.threads = 1, .timeout = 1h}), board, goal);
                expect_naive_answers(earned, board, goal);
            }
        }
    }
}

TEST(Searching, TablesThatAStopCutsShortSpoilNoLaterAnswer) {
    std::mt19937 random(4);
    const Board goal = Board::blank_last(3, 6);
    const Board far = reachable_from(goal, random);
    const Tablebase tables = Tablebase().with({.timeout = 1h});
    for (std::uint64_t calls = 1; calls < 40; ++calls) {
        bound_when_stopped(stopping(tables, 1, -1, calls), far, goal);
        expect_naive_answers(tables, wandered(goal, 20, random), goal);
    }
}

TEST(Searching, TheLargestBoardTakesFewNodesNearItsGoalOrOnAStraightPath) {
    std::mt19937 random(8);
    const Board goal = Board::blank_first(100, 100);
    const Board near = wandered(goal, 30, random);
    EXPECT_EQ(letters(stopping(Tablebase(), 1, 100'000).solve(near, goal).value()),
              naive::solutions(near.tiles(), goal.tiles(), 100)[0]);

    std::vector<Move> snake;
    for (int row = 0; row < 99; ++row) {
        snake.insert(snake.end(), 99, row % 2 == 0 ? Move::Right : Move::Left);
        snake.push_back(Move::Down);
    }
    const Board far = play(goal, snake);
    EXPECT_EQ(stopping(Tablebase(), 1, 100'000).solve(far, goal), reversed(snake));
    EXPECT_EQ(Tablebase().quick_solve(far, goal).value().moves, reversed(snake));
}

TEST(Searching, NoAnswerDependsOnTheThreads) {
    const Tablebase tables = without_files();
    const Board goal = Board::blank_last(4, 4);
    const std::vector<Board> boards = tables.sample(goal, {.count = 4, .seed = 4});
    std::vector<Distance> distances(boards.size());
    tables.with({.threads = 5}).distances(boards, distances);
    for (std::size_t i = 0; i < boards.size(); ++i) {
        const std::vector<Move> path = tables.with({.threads = 1}).solve(boards[i]).value();
        EXPECT_EQ(tables.with({.threads = 4}).solve(boards[i]), path);
        EXPECT_EQ(distances[i], std::ssize(path));
    }
}

TEST(Searching, NoAnswerAbove16CellsDependsOnTheThreads) {
    std::mt19937 random(6);
    for (const int side : {5, 9}) {
        const Board goal = Board::blank_last(side, side);
        std::vector<Board> boards(6);
        for (Board& board : boards) board = wandered(goal, side == 5 ? 70 : 52, random);
        const auto solve_on = [&](int threads) {
            std::atomic<std::uint64_t> nodes = 0;
            const auto count = [&](const Progress& progress) {
                nodes += progress.nodes;
                return true;
            };
            const Tablebase all = Tablebase().with({.threads = threads, .timeout = 1h, .keep_going = count});
            std::vector<std::vector<Move>> paths(boards.size());
            all.for_each(boards.size(), [&](std::size_t i, const Tablebase& tables) {
                paths[i] = tables.solve(boards[i]).value();
                EXPECT_EQ(tables.distance(boards[i]), std::ssize(paths[i]));
                EXPECT_EQ(replayed(boards[i], paths[i]), goal.tiles());
            });
            EXPECT_GT(nodes, 500'000U) << "too few for the threads to share a search";
            return paths;
        };
        EXPECT_EQ(solve_on(1), solve_on(4));
    }
}

TEST(Searching, NoMultiTileAnswerDependsOnTheThreadsAndEachHoldsBackwards) {
    const Tablebase tables = without_files(Metric::Multi);
    std::mt19937 random(3);
    for (int round = 0; round < (TILEBASE_SANITIZED != 0 ? 1 : 2); ++round) {
        const Board goal = random_board({4, 4}, random);
        const Board board = wandered(goal, TILEBASE_SANITIZED != 0 ? 40 : 60, random);
        const std::vector<Move> path = tables.with({.threads = 4}).solve(board, goal).value();
        EXPECT_EQ(tables.with({.threads = 1}).solve(board, goal), path);
        // NOLINTNEXTLINE(*-suspicious-call-argument)
        EXPECT_EQ(tables.distance(goal, board), std::ssize(pushes_of(path, Metric::Multi)));
    }
}

TEST(Searching, AnUnsolvableBoardNeedsNone) {
    const Tablebase tables = without_files().with({.keep_going = [](const Progress&) { return false; }});
    EXPECT_EQ(tables.distance(eighty_moves().swapped(1, 2)), std::nullopt);
    EXPECT_EQ(tables.solve(eighty_moves().swapped(1, 2)), std::nullopt);
}

TEST(Searching, StopsOnAllThreadsWhenToldWithTheBoundThatItProved) {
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

TEST(Searching, Above16CellsItStopsOnAllThreadsWithAtLeastItsFirstBound) {
    std::mt19937 random(7);
    for (const Shape shape : {Shape{5, 5}, Shape{2, 100}, Shape{100, 100}}) {
        const Board goal = Board::blank_last(shape.rows, shape.columns);
        const Board board = reachable_from(goal, random);
        const int first = bound_when_stopped(stopping(Tablebase(), 1, 1), board, goal);
        EXPECT_GT(first, shape.cells() == 10000 ? 600000 : 50);
        EXPECT_GE(bound_when_stopped(stopping(Tablebase(), 4, 400'000), board, goal), first);
    }
}

TEST(Searching, ATimeoutEndsOneSearchAndLeavesTheTablesFit) {
    for (const Metric metric : {Metric::Single, Metric::Multi}) {
        const Tablebase tables = without_files(metric);
        EXPECT_THROW(static_cast<void>(tables.with({.timeout = 1ms}).solve(eighty_moves())), TimedOut);
        EXPECT_EQ(tables.distance(Board::blank_last(4, 4).moved(Move::Up).value()), 1);
    }
}

}  // namespace
}  // namespace tilebase::detail
