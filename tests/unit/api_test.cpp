#include <gtest/gtest.h>

#include <thread>
#include <tilebase/tilebase.hpp>

namespace tilebase {
namespace {

TEST(Api, ABoardIsMadeFromTextOrTiles) {
    const Board board(2, 3, {4, 1, 2, 5, 0, 3});
    EXPECT_EQ(Board::parse("[[4,1,2],[5,0,3]]"), board);
    EXPECT_EQ(Board::parse("412503", 2, 3), board);
    EXPECT_EQ(board.to_string(), "4 1 2/5 0 3");
    EXPECT_EQ(board.rows(), 2);
    EXPECT_EQ(board.columns(), 3);
    EXPECT_EQ(board.tiles(), (std::vector{4, 1, 2, 5, 0, 3}));
    EXPECT_EQ(board.moved(Move::Up), Board::parse("4 0 2/5 1 3"));
    EXPECT_EQ(board.moved(Move::Down), std::nullopt);
    EXPECT_EQ(Board::blank_last(2, 2), Board::parse("1 2/3 0"));
    EXPECT_EQ(Board::blank_first(2, 2), Board::parse("0 1/2 3"));
}

TEST(Api, WhatIsNoBoardThrowsBoardError) {
    EXPECT_THROW(Board::parse("113425786"), BoardError);
    EXPECT_THROW(Board::parse("412503"), BoardError);
    EXPECT_THROW(Board::parse(""), BoardError);
    EXPECT_THROW(Board::parse("4 1 2/5 0 3", 3, 2), BoardError);
    EXPECT_THROW(Board::snail(4, 4), BoardError);
    EXPECT_THROW(Board(65536, 65536, {}), BoardError);
    EXPECT_THROW(Board(2, 2, {0, 1, 2}), BoardError);
    EXPECT_THROW(Board(2, 2, {0, 1, 2, 259}), BoardError);
    EXPECT_THROW(static_cast<void>(Tablebase().distance(Board::snail(2, 3), Board::snail(3, 2))), BoardError);
}

TEST(Api, AnswersForAnyGoal) {
    const Tablebase tables;
    EXPECT_EQ(tables.distance(Board::parse("867254301")), 31);
    EXPECT_EQ(tables.distance(Board::parse("283104765"), Board::snail(3, 3)), 4);
    EXPECT_EQ(tables.solve(Board::parse("103425786")), (std::vector{Move::Down, Move::Right, Move::Down}));
    EXPECT_EQ(tables.best_moves(Board::parse("123408765")), (std::vector{Move::Down, Move::Right}));
}

TEST(Api, TellsSolvedFromUnsolvable) {
    const Tablebase tables;
    const Board unsolvable = Board::parse("123456870");
    EXPECT_EQ(tables.distance(unsolvable), std::nullopt);
    EXPECT_EQ(tables.solve(unsolvable), std::nullopt);
    EXPECT_TRUE(tables.best_moves(unsolvable).empty());
    EXPECT_EQ(tables.distance(unsolvable, unsolvable), 0);
    EXPECT_EQ(tables.solve(unsolvable, unsolvable), std::vector<Move>());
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

}  // namespace
}  // namespace tilebase
