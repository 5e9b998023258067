// Grading one answer.
#include <gtest/gtest.h>

#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace tilebase::detail {
namespace {

using NaiveDistance = std::function<int(const naive::Tiles&)>;

/// An optimal path that is perhaps cut short, and perhaps given moves at random, which may be illegal.
std::string tampered(std::string path, std::mt19937& random) {
    if (random() % 3 == 0) path.resize(random() % (path.size() + 1));
    for (auto changes = random() % 3; changes > 0; --changes) {
        constexpr std::array insertions{"DU", "UD", "LR", "RL", "D", "L", "R", "U", "DRUL"};
        path.insert(random() % (path.size() + 1), insertions[random() % insertions.size()]);
    }
    return path;
}

/// Looks at the distance after every move.
Grade naive_grade(const Board& board, const Board& goal, const std::string& path,
                  const NaiveDistance& distance) {
    naive::Tiles now = to_tiles(board);
    Grade grade{.distance = static_cast<Distance>(distance(now)), .length = path.size()};
    for (const char letter : path) {
        const auto steps = naive::steps(now, board.columns());
        const bool legal = steps.contains(letter);
        if (!grade.first_mistake && (!legal || distance(steps.at(letter)) > grade.distance - grade.played)) {
            grade.first_mistake = grade.played + 1;
        }
        if (!legal) break;
        now = steps.at(letter);
        ++grade.played;
    }
    grade.left = distance(now);
    grade.verdict = grade.first_mistake ? Verdict::Longer : Verdict::Right;
    if (now != to_tiles(goal)) grade.verdict = Verdict::Unfinished;
    if (grade.played < grade.length) grade.verdict = Verdict::Illegal;
    return grade;
}

auto essence(const Grade& grade) {
    return std::tuple(to_string(grade.verdict), grade.distance, grade.length, grade.first_mistake, grade.left,
                      grade.played);
}

/// Returns how many verdicts of each kind there were.
std::map<Verdict, int> expect_naive_grades(const Board& goal, int rounds, int moves,
                                           const NaiveDistance& distance) {
    std::mt19937 random(goal.blank());
    const Tablebase tables;
    std::map<Verdict, int> verdicts;
    for (int round = 0; round < rounds; ++round) {
        const Board board = wandered(goal, static_cast<int>(random() % moves), random);
        const std::string path = tampered(write_moves(board, tables.solve(board, goal).value()), random);
        const Grade truth = naive_grade(board, goal, path, distance);
        EXPECT_EQ(essence(tables.grade(board, path, goal)), essence(truth))
            << board.to_string() << " " << path;
        ++verdicts[truth.verdict];
        if (truth.verdict == Verdict::Illegal) continue;

        std::vector<Move> legal;
        std::vector trace{board};
        for (const char letter : path) {
            trace.push_back(trace.back().moved(legal.emplace_back(Move{letter})).value());
        }
        EXPECT_EQ(essence(tables.grade(trace, goal)), essence(truth));
        for (const MoveStyle style : {MoveStyle::OfTile, MoveStyle::Number}) {
            EXPECT_EQ(essence(tables.grade(board, write_moves(board, legal, style), goal, {style})),
                      essence(truth));
        }
    }
    return verdicts;
}

TEST(Grade, TamperedPathsGetTheGradesOfANaiveSearch) {
    for (const Board& goal : {Board::snail(3, 3), Board::blank_last(4, 2)}) {
        const auto far = naive::distances(to_tiles(goal), goal.columns());
        EXPECT_EQ(
            expect_naive_grades(goal, 2000, 60, [&](const naive::Tiles& tiles) { return far.at(tiles); })
                .size(),
            4U);
    }
}

TEST(Grade, SoDoThoseOnThe4x4) {
    const Board goal = Board::blank_last(4, 4);
    const auto distance = [&](const naive::Tiles& tiles) {
        return static_cast<int>(naive::solutions({tiles.begin(), tiles.end()}, goal.tiles(), 4)[0].size());
    };
    EXPECT_EQ(expect_naive_grades(goal, 200, 22, distance).size(), 4U);
}

void expect_verdict(Verdict verdict, const char* board, std::initializer_list<const char*> answers,
                    const Rubric& rubric = {}) {
    for (const char* answer : answers) {
        EXPECT_EQ(to_string(Tablebase().grade(Board::parse(board), answer, {}, rubric).verdict),
                  to_string(verdict))
            << answer;
    }
}

TEST(Grade, AnAnswerMayHaveALabelAWrappingAndAUnit) {
    expect_verdict(Verdict::Right, "103425786",
                   {"3",
                    "3.",
                    "3.00",
                    "3.0e+00",
                    "3 steps",
                    "(3 Moves)",
                    "**3** moves",
                    "d = 3",
                    "Case #12: 3",
                    "Moves left: 3",
                    "Depth of goal node: 3",
                    "The right answer is: 3",
                    "$\\boxed{3}$",
                    R"(\[ \boxed{\text{DRD}} \])",
                    "<answer>Moves: DRD</answer>",
                    "Answer: <b>DRD</b>.",
                    "**Answer:** `DRD`",
                    "<DRD>",
                    R"({"path": ["down", "right", "down"]})",
                    "D -> R -> D",
                    "D => R => D",
                    "D\u2192R\u2192D",
                    "downRightDown",
                    "D1R1D1",
                    "3 moves: DRD",
                    "1: DRD",
                    "```\nD\nR\nD\n```"});
    expect_verdict(Verdict::Right, "123056478", {"DR2", "down right2"});
    expect_verdict(Verdict::Right, "103425786", {"2 5 6", "2-5-6", "Tiles: [2, 5, 6]", "3 moves"},
                   {MoveStyle::Number});
    expect_verdict(Verdict::Right, "123456780", {"", "0", "path: []"});
    expect_verdict(Verdict::Right, "123456870",
                   {"-1", "-1.0", "Unsolvable puzzle", "NO_SOLUTION", "Sorry, it is impossible to solve!",
                    "-1 (not solvable)", "Result: no solution found"});
}

TEST(Grade, TextThatCouldMeanTwoAnswersIsUnreadable) {
    expect_verdict(Verdict::Unreadable, "103425786",
                   {"3 or 5",
                    "3 5",
                    "3.5",
                    "-3",
                    "DRD 3",
                    "DRD or DRDLR",
                    "3 moves DRD",
                    "a: b: 3",
                    "UUU Length: 3",
                    "Down, Up, cost = 3",
                    "5 moves: DRD",
                    "No solution: 3",
                    "<u>D</u><u>RD</u>",
                    "\\boxed{DR} \\boxed{D}",
                    "<a>3</b>",
                    "D0",
                    "3?",
                    "about 3",
                    ">= 3",
                    "d != 3",
                    "depth <= 3",
                    "99999999999",
                    "nothing"});
    expect_verdict(Verdict::Missing, "103425786", {"None", "nan", "#N/A", "-"});
    expect_verdict(
        Verdict::Unreadable, "123456870",
        {"not unsolvable", "It isn't impossible", "Unsolvable? No", "unsolvable or DRD", "unsolvable, 3",
         "No solution needed", "Unsolvable: false", "I doubt it is unsolvable", "hardly impossible"});
}

TEST(Grade, MovesMayBeNumberedOrNameTheirTiles) {
    for (const MoveStyle style : {MoveStyle::OfBlank, MoveStyle::OfTile, MoveStyle::Number}) {
        expect_verdict(
            Verdict::Right, "103425786",
            {"2U5L6U", "2\u2191 5\u2190 6\u2191", "1) tile 2 up 2) tile 5 to the left 3) tile 6 up",
             "Moves: 1: 2U 2: 5L 3: 6U", "blank down, then the empty space right, and 0 down"},
            {style});
        expect_verdict(Verdict::Illegal, "103425786", {"2U 4L 6U", "2D 5R 6D"}, {style});
        expect_verdict(Verdict::Unreadable, "103425786",
                       {"2U 5L 6U 4.5", "up 2 left 5 up 6", "move", "Nodes: 2"}, {style});
    }
    expect_verdict(Verdict::Right, "103425786",
                   {"(2, 5, 6)", "2 5 6.", "1. 2 2. 5 3. 6", "2 \u2192 5 \u2192 6"}, {MoveStyle::Number});
    expect_verdict(
        Verdict::Right, "103425786",
        {"moveDown MOVE_RIGHT Direction.DOWN", R"(\left[ \downarrow \rightarrow \downarrow \right])"});
    expect_verdict(Verdict::Unreadable, "103425786",
                   {"DRD 3.", "1. 2. DRD", "> 3", "d: > 3", "visitedStates = 3", "D R D \u2191"});
}

TEST(Grade, MovesMayCarryTheirCountWhichMustBeTrue) {
    expect_verdict(Verdict::Right, "103425786",
                   {"DRD (3 moves)", "3 moves (DRD)", "Path: down, right, down - 3 steps"});
    for (const char* answer : {"DRD (7 moves)", "Solved in 7 moves: DRD"}) {
        EXPECT_EQ(why_wrong(Tablebase().grade(Board::parse("103425786"), answer), answer),
                  "the text says 7 moves, but its answer is 3 moves");
    }
}

TEST(Grade, OnlyKnownWrappingsAndLabelsLeaveANumberADistance) {
    expect_verdict(Verdict::Unreadable, "103425786",
                   {"\\sqrt{3}", "<del>3</del>", "Lower bound: 3", "h = 3", "Manhattan distance: 3"});
    expect_verdict(Verdict::Unreadable, "123456870",
                   {"Timed out: -1", "Exit code: -1", "If it is unsolvable, print: -1"});
    expect_verdict(Verdict::Right, "103425786",
                   {"Output: 3", "<final_answer>3</final_answer>", "Manhattan solution: 3"});
    expect_verdict(Verdict::Right, "103425786", {"[np.int64(2), np.int64(5), np.uint8(6)]"},
                   {MoveStyle::Number});
}

TEST(Grade, AReviewHasTheDistanceAfterEveryLegalMove) {
    const auto review = [](const char* board, const char* answer) {
        return Tablebase().grade(Board::parse(board), answer, {}, {.any = true, .review = true}).distances;
    };
    EXPECT_EQ(review("103425786", "DUDRRD"), (std::vector<Distance>{3, 2, 3, 2, 1}));
    EXPECT_EQ(review("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", "LRR"), (std::vector<Distance>{1, 2, 1, 0}));
    EXPECT_TRUE(review("103425786", "3").empty());
    EXPECT_EQ(review(Board::blank_last(5, 5).to_string().c_str(), "LR"), (std::vector<Distance>{0, 1, 0}));
}

TEST(Grade, ADistanceIsNoAnswerWhereMovesAreRequired) {
    expect_verdict(Verdict::NoMoves, "103425786", {"3", "4"}, {.require_moves = true});
    expect_verdict(Verdict::WrongDistance, "103425786", {"-1"}, {.require_moves = true});
    expect_verdict(Verdict::Right, "123456870", {"-1"}, {.require_moves = true});
}

TEST(Grade, ALargeCountIsOneIllegalMove) {
    const Grade grade = Tablebase().grade(Board::parse("103425786"), "D2000000000 R2000000000");
    EXPECT_EQ(essence(grade), essence({Verdict::Illegal, 3, 4'000'000'000, 2, 3, false, 2}));
}

TEST(Grade, OnAnUnsolvablePuzzleOnlyAnIllegalMoveIsAMistake) {
    const Board board = Board::parse("123456870");
    EXPECT_EQ(essence(Tablebase().grade(board, "UL")),
              essence({Verdict::Unfinished, unsolvable, 2, {}, unsolvable, false, 2}));
    EXPECT_EQ(Tablebase().grade(board, "UR").first_mistake, 2);
}

TEST(Grade, ATraceMayNotStandStillOrJump) {
    const Board start = Board::parse("103425786");
    for (const char* next : {"103425786", "123450786", "153420786", "1 0/3 2"}) {
        EXPECT_EQ(essence(Tablebase().grade(std::vector{start, Board::parse(next)})),
                  essence({Verdict::Illegal, 3, 1, 1, 3}));
    }
    EXPECT_THROW(static_cast<void>(Tablebase().grade(std::vector<Board>())), Error);
}

TEST(Grade, ATimeoutAfterTheVerdictLeavesItStanding) {
    const Board goal = Board::blank_last(4, 4);
    std::mt19937 random(1);
    std::vector trace{goal};
    while (trace.size() < 2000) trace.push_back(wandered(trace.back(), 1, random));
    const Grade grade = Tablebase().with({.timeout = std::chrono::nanoseconds(1)}).grade(trace);
    EXPECT_TRUE(grade.timed_out);
    EXPECT_EQ(essence(grade), essence({Verdict::Unfinished, 0, 1999, 1, {}, true, 1999}));
}

TEST(Grade, Above16CellsATimeoutHasBothBoundsAndTheyDecideWhatTheyCan) {
    std::mt19937 random(5);
    const Board goal = Board::blank_last(6, 6);
    const Board board = reachable_from(goal, random);
    const Tablebase hasty = Tablebase().with(out_of_time());
    const std::vector<Move> moves = hasty.quick_solve(board, goal, 1)->moves;
    try {
        FAIL() << *hasty.distance(board);
    } catch (const TimedOut& error) {
        EXPECT_EQ(error.at_most(), moves.size());
        EXPECT_LT(error.at_least(), std::ssize(moves));
    }
    const std::string path = write_moves(board, moves);
    EXPECT_THROW(static_cast<void>(hasty.grade(board, path)), TimedOut);
    EXPECT_THROW(static_cast<void>(hasty.grade(board, std::to_string(moves.size()))), TimedOut);
    for (const auto& [answer, verdict] :
         std::vector<std::pair<std::string, Verdict>>{{path + "UD", Verdict::Longer},
                                                      {path + "U", Verdict::Unfinished},
                                                      {path + "D", Verdict::Illegal},
                                                      {"3", Verdict::WrongDistance},
                                                      {"-1", Verdict::WrongDistance},
                                                      {"who knows", Verdict::Unreadable}}) {
        const Grade grade = hasty.grade(board, answer);
        EXPECT_EQ(grade.verdict, verdict) << answer;
        EXPECT_EQ(grade.distance, distance_not_known);
    }
}

TEST(Grade, AnySolutionTakesNoSearch) {
    const Tablebase never = Tablebase().with({.keep_going = [](const Progress&) { return false; }});
    for (const int side : {4, 30}) {
        const Board board = play(Board::blank_last(side, side), "UUL");
        const auto grade = [&](std::string_view answer, const Rubric& rubric = {.any = true}) {
            return never.grade(board, answer, {}, rubric);
        };
        const Grade right = grade("RLRDD");
        EXPECT_EQ(std::tuple(right.verdict, right.distance, right.left, right.first_mistake),
                  std::tuple(Verdict::Right, distance_not_known, 0, std::nullopt));
        EXPECT_EQ(grade("RLRDD", {.max_moves = 5}).verdict, Verdict::Right);
        EXPECT_EQ(grade("RLRDD", {.max_moves = 4}).verdict, Verdict::Longer);
        EXPECT_EQ(grade("RD").left, std::nullopt);
        EXPECT_EQ(grade("RLRR").first_mistake, 4);
        EXPECT_EQ(grade("3").verdict, Verdict::NoMoves);
        EXPECT_EQ(grade("-1").verdict, Verdict::WrongDistance);
        EXPECT_EQ(never.grade(board.swapped(0, 1), "-1", {}, {.any = true}).verdict, Verdict::Right);
    }
}

}  // namespace
}  // namespace tilebase::detail
