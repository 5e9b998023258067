// Making, reading, writing and playing boards.
#include <gtest/gtest.h>

#include "tests/support/boards.hpp"

namespace tilebase::detail {
namespace {

TEST(Boards, AreMadeFromTextOrTiles) {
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

TEST(Boards, WhatIsNoBoardThrowsBoardError) {
    EXPECT_THROW(Board::parse("113425786"), BoardError);
    EXPECT_THROW(Board::parse("412503"), BoardError);
    EXPECT_THROW(Board::parse(""), BoardError);
    EXPECT_THROW(Board::parse("4 1 2/5 0 3", 3, 2), BoardError);
    EXPECT_THROW(Board(65536, 65536, {}), BoardError);
    EXPECT_THROW(Board(2, 2, {0, 1, 2}), BoardError);
    EXPECT_THROW(Board(2, 2, {0, 1, 2, 259}), BoardError);
    EXPECT_THROW(static_cast<void>(Tablebase().distance(Board::snail(2, 3), Board::snail(3, 2))), BoardError);
}

TEST(Boards, TheSwapThatMendsABoardIsOfTheTilesThatAreAstray) {
    EXPECT_EQ(mending_swap(Board::parse("723456180"), Board::blank_last(3, 3)), std::pair(0, 6));
    const Board board = Board::parse("283104765");
    const auto [a, b] = mending_swap(board, Board::blank_last(3, 3));
    EXPECT_TRUE(Tablebase().distance(board.swapped(a, b)));
}

TEST(Boards, AFlatBoardTakesTheShapeOfItsGoal) {
    Given flat;
    for (const double tile : {1, 2, 3, 0, 5, 4}) flat.add(tile);
    EXPECT_EQ(Tablebase().question(flat, Given("1 2/3 4/5 0")).board, Board::parse("1 2/3 0/5 4"));
    EXPECT_EQ(Tablebase().question(flat, Given("snail"), Shape{2, 3}).goal, Board::snail(2, 3));
    EXPECT_THROW(static_cast<void>(flat.board()), BoardError);
    for (const double number : {-1.0, 0.5, 65537.0}) EXPECT_THROW(flat.add(number), BoardError);
}

Given flat_numbers(const std::vector<int>& numbers, const char* blank = "") {
    Given given;
    given.spell_blank(blank);
    for (const int number : numbers) given.add(number);
    return given;
}

TEST(Boards, AGivenBoardMayHaveAnySizeAndAnyBlank) {
    const Board oblong = Board::snail(15, 20);
    const Question question = Tablebase().question(flat_numbers(oblong.tiles()), Given(oblong.to_string()));
    EXPECT_EQ(std::pair(question.board, question.goal), std::pair(oblong, oblong));
    EXPECT_THROW(static_cast<void>(flat_numbers(oblong.tiles()).board()), BoardError);
    EXPECT_EQ(flat_numbers(Board::snail(5, 5).tiles()).shape(), (Shape{5, 5}));

    for (const Given& given : {flat_numbers({0, 1, -1, 2}, "-1"), flat_numbers({1, 2, -7, 3}, "-7"),
                               flat_numbers({0, 1, 3, 2}, "3"), flat_numbers({1, 2, 999, 3}, "999")}) {
        EXPECT_EQ(given.board(Shape{2, 2}), Board::parse("1 2/0 3"));
    }
    EXPECT_THROW(static_cast<void>(flat_numbers({257, 2, 0, 3}).board(Shape{2, 2})), BoardError);
}

TEST(Boards, ErrorsNameNoFlag) {
    for (const char* text : {"13425786", "1 9 3 4 2 5 7 8 6", "4 1 2 5 0 3"}) {
        try {
            Board::parse(text);
            FAIL() << text;
        } catch (const BoardError& error) {
            EXPECT_EQ(std::string(error.what()).find("--"), std::string::npos);
        }
    }
}

TEST(Boards, MayHaveUpTo100RowsAndColumns) {
    const Board snail = Board::snail(3, 6);
    EXPECT_EQ(snail.to_string(), "1 2 3 4 5 6/14 15 16 17 0 7/13 12 11 10 9 8");
    EXPECT_EQ(Board::parse(snail.to_string()), snail);
    EXPECT_EQ(Board::parse("1 2 3 4 5 6 14 15 16 17 0 7 13 12 11 10 9 8", 3, 6), snail);
    EXPECT_THROW(Board::parse(snail.to_string(), 6, 3), BoardError);
    EXPECT_THROW(Board::blank_last(101, 2), BoardError);
    EXPECT_THROW(Board(2, 2, {1, 2, 3, 65536}), BoardError);
    EXPECT_THROW(static_cast<void>(Tablebase().distance(snail, Board::snail(6, 3))), BoardError);
}

TEST(Boards, TheSnailSpiralsClockwiseToTheBlank) {
    EXPECT_EQ(Board::snail(2, 2).to_string(), "1 2/0 3");
    EXPECT_EQ(Board::snail(3, 3).to_string(), "1 2 3/8 0 4/7 6 5");
    EXPECT_EQ(Board::snail(3, 4).to_string(), "1 2 3 4/10 11 0 5/9 8 7 6");
    EXPECT_EQ(Board::snail(4, 3).to_string(), "1 2 3/10 11 4/9 0 5/8 7 6");
}

TEST(Boards, ReadBackAsTheyAreWritten) {
    std::mt19937 random(2);
    for (int rows = 2; rows <= 8; ++rows) {
        for (int cols = 2; rows * cols <= 16; ++cols) {
            const Board board = random_board({rows, cols}, random);
            EXPECT_EQ(Board::parse(board.to_string()), board);
        }
    }
}

TEST(Boards, PlayingAndParityAgreeWithAnIndependentPlayer) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        const Board board = random_board({2 + round % 7, 2 + round % 11}, random);
        std::vector<Move> moves(random() % 8);
        for (Move& move : moves) move = static_cast<Move>("DLRU"[random() % 4]);
        const std::vector<int> tiles = replayed(board, moves);
        if (tiles.empty()) {
            ASSERT_THROW(play(board, moves), BoardError);
            ASSERT_THROW(play(board, write_moves(board, moves)), BoardError);
            continue;
        }
        const Board end = play(board, moves);
        ASSERT_EQ(end.tiles(), tiles);
        ASSERT_EQ(play(end, reversed(moves)), board);
        for (const MoveStyle style : {MoveStyle::OfBlank, MoveStyle::OfTile, MoveStyle::Number}) {
            ASSERT_EQ(play(board, write_moves(board, moves, style), style), end);
        }
        ASSERT_TRUE(solvable(board, end));
        ASSERT_FALSE(solvable(board, end.blank() < 2 ? end.swapped(2, 3) : end.swapped(0, 1)));
    }
}

}  // namespace
}  // namespace tilebase::detail
