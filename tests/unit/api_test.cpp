#include <gtest/gtest.h>

#include <thread>
#include <tilebase/tilebase.hpp>

namespace tilebase {
namespace {

TEST(Api, ASlowBoardOfAnArrayMayBeLeftUnknown) {
    const std::vector boards{Board::parse("0 7 6 5 4 3 2 1/15 14 13 12 11 10 9 8"),
                             Board::parse("103425786")};
    Effort effort{.timeout = std::chrono::milliseconds(1)};
    std::vector<Distance> found(2);
    EXPECT_THROW(Tablebase().with(effort).distances(boards, found), TimedOut);
    effort.unknown = -7;
    Tablebase().with(effort).distances(boards, found);
    EXPECT_EQ(found, (std::vector<Distance>{-7, 3}));

    const Board goal = Board::blank_last(6, 6);
    const std::vector<Board> large{goal.swapped(0, 1), Tablebase().sample(goal, {.seed = 1})[0]};
    Tablebase().with(effort).distances(large, found);
    EXPECT_EQ(found, (std::vector<Distance>{unsolvable, -7}));
}

TEST(Api, AnswersForAnyGoal) {
    const Tablebase tables;
    EXPECT_EQ(tables.distance(Board::parse("867254301")), 31);
    EXPECT_EQ(tables.distance(Board::parse("283104765"), Board::snail(3, 3)), 4);
    EXPECT_EQ(tables.solve(Board::parse("103425786")), (std::vector{Move::Down, Move::Right, Move::Down}));
    EXPECT_EQ(tables.best_moves(Board::parse("123408765")), (std::vector{Move::Down, Move::Right}));
}

TEST(Api, AnArrayMayMixShapesAndGoals) {
    const Tablebase tables;
    const std::vector boards{Board::parse("867254301"), Board::parse("4 1 2/5 0 3"),
                             Board::parse("283104765")};
    std::vector<Distance> found(3);
    tables.distances(boards, found);
    EXPECT_EQ(found, (std::vector<Distance>{31, 5, unsolvable}));
    tables.distances(boards, std::vector{boards[0], Board::blank_last(2, 3), Board::snail(3, 3)}, found);
    EXPECT_EQ(found, (std::vector<Distance>{0, 5, 4}));
    EXPECT_THROW(tables.distances(boards, found, Board()), BoardError);
    EXPECT_THROW(tables.distances(boards, std::span(found).first(2)), Error);
}

TEST(Api, TilesThatAreNoBoardAreNamedByTheirRow) {
    std::vector<Tile> tiles;
    for (int row = 0; row < 1000; ++row) tiles.insert(tiles.end(), {1, 0, 3, 4, 2, 5, 7, 8, 6});
    std::vector<Distance> found(1000);
    for (const int wrong : {0, 1, 9, 16 + 3, 128 + 3}) {
        tiles[9 * 777 + 2] = static_cast<Tile>(wrong);
        try {
            Tablebase().distances(tiles, found, Board());
            FAIL() << wrong;
        } catch (const BoardError& error) {
            EXPECT_TRUE(std::string(error.what()).starts_with("board 777:"));
        }
    }
}

TEST(Api, SamplesAndHistogramsAreOfTheGoalGiven) {
    const Tablebase tables;
    EXPECT_EQ(tables.histogram(Board::blank_last(2, 2)), (std::vector<std::uint64_t>{1, 2, 2, 2, 2, 2, 1}));
    EXPECT_EQ(tables.sample(Board(), {.count = 2, .seed = 1}),
              (std::vector{Board::parse("048351627"), Board::parse("524608371")}));
    EXPECT_THROW(static_cast<void>(tables.sample(Board(), {.count = 3, .least_depth = 31})), Error);
    EXPECT_THROW(static_cast<void>(tables.sample(Board(), {.least_depth = 3, .most_depth = 2})), Error);
}

TEST(Api, SolutionsOutliveTheirTablebase) {
    Solutions all = Tablebase().solutions(Board::parse("123408765"));
    EXPECT_EQ(write_moves(Board::parse("123408765"), all.next().value(), MoveStyle::Number), "6 5 8 6 5 8");
    EXPECT_TRUE(all.next());
    EXPECT_FALSE(all.next());
    EXPECT_FALSE(all.next());
}

TEST(Api, TellsSolvedFromUnsolvable) {
    const Tablebase tables;
    const Board lost = Board::parse("123456870");
    EXPECT_EQ(tables.distance(lost), std::nullopt);
    EXPECT_EQ(tables.solve(lost), std::nullopt);
    EXPECT_TRUE(tables.best_moves(lost).empty());
    EXPECT_EQ(tables.distance(lost, lost), 0);
    EXPECT_EQ(tables.solve(lost, lost), std::vector<Move>());
}

TEST(Api, AFileGivesTheDefaultGoalAndServesNoOtherKind) {
    const Tablebase tables(TILEBASE_TESTS_DIR "/frozen/v1-2x4-snail.tb.zst");
    EXPECT_EQ(tables.distance(Board::snail(2, 4)), 0);
    EXPECT_THROW(static_cast<void>(tables.distance(Board::snail(3, 3))), TableError);
    EXPECT_THROW(Tablebase(TILEBASE_TESTS_DIR "/missing.tb.zst"), TableError);
    EXPECT_THROW(Tablebase(TILEBASE_TESTS_DIR "/published-counts.txt"), TableError);
}

TEST(Api, ThreadsMayShareATablebaseFromItsFirstUse) {
    const Tablebase tables;
    std::vector<std::jthread> threads(8);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            EXPECT_EQ(tables.solve(Board::parse("867254301")).value_or(std::vector<Move>()).size(), 31U);
            EXPECT_EQ(tables.distance(Board::parse("763508241"), Board::snail(3, 3)), 24);
            EXPECT_EQ(tables.distance(Board::parse("4 1/2 5/0 3")), 9);
        });
    }
}

TEST(Api, ItSaysHowAGoalIsServedAndDescribesAndProvesItsTable) {
    const Tablebase patterns(TILEBASE_TESTS_DIR "/frozen/v2-2x5-snail.tb.zst");
    const Board snail = Board::snail(2, 5);
    EXPECT_EQ(patterns.opened_goal(), snail);
    EXPECT_EQ(patterns.method(snail), Method::SearchWithTable);
    EXPECT_TRUE(patterns.may_search({&snail, 1}));
    std::size_t tiles = 0;
    for (const auto& pattern : patterns.table(snail).patterns) tiles += pattern.tiles.size();
    EXPECT_EQ(tiles, 9);

    const Tablebase tables;
    const Board small;
    EXPECT_EQ(tables.opened_goal(), std::nullopt);
    EXPECT_EQ(tables.method(small), Method::LookUp);
    EXPECT_FALSE(tables.may_search({&small, 1}));
    EXPECT_EQ(tables.table(small).entries, 181'440);
    std::uint64_t proved = 0;
    tables.with({.threads = 1}).verify(Board::blank_last(2, 3), [&](std::uint64_t count) { proved = count; });
    EXPECT_EQ(proved, 360);
}

}  // namespace
}  // namespace tilebase
