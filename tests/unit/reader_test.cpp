#include <gtest/gtest.h>

#include "tests/support/dialects.hpp"
#include "tests/support/records.hpp"
#include "tests/support/transcript.hpp"

namespace tilebase::detail {
namespace {

Cuts random_cuts(std::mt19937& random) {
    return [&random, most = 1 + random() % 40] { return 1 + random() % most; };
}

/// Of a text in UTF-8 with no character of four bytes.
std::string utf16(std::string_view text, bool big_endian) {
    std::string wide;
    const std::string marked = text.starts_with("\uFEFF") ? std::string(text) : formatted("\uFEFF{}", text);
    for (std::size_t i = 0; i < marked.size();) {
        unsigned code = static_cast<unsigned char>(marked[i++]);
        const int extra = code < 0x80 ? 0 : code < 0xE0 ? 1 : 2;
        if (extra > 0) code &= 0x3FU >> extra;
        for (int k = 0; k < extra; ++k) code = code << 6 | (marked[i++] & 0x3F);
        wide += {static_cast<char>(big_endian ? code >> 8 : code),
                 static_cast<char>(big_endian ? code : code >> 8)};
    }
    return wide;
}

TEST(Reader, RandomBoardsInRandomDialectsReadBackWhereverTheInputIsCut) {
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        for (const Writing& dialect : dialects) {
            const std::vector<Board> boards = random_boards(1 + random() % 20, random);
            std::string text = write_in(dialect, boards, random);
            SCOPED_TRACE(text);
            if (round % 3 == 0) text.erase(text.find_last_not_of("\r\n") + 1);
            const Transcript whole = transcribe(text);
            ASSERT_EQ(whole.boards(), boards) << whole;
            ASSERT_EQ(whole.puzzles.size(), boards.size()) << whole;
            ASSERT_EQ(whole.remarks, "");
            if (round % 4 == 0) text = utf16(text, round % 8 == 0);
            ASSERT_EQ(transcribe(text, {}, {random_cuts(random)}), whole);
            ASSERT_EQ(transcribe(text, {}, {.cuts = random_cuts(random), .idle = true}), whole);
        }
    }
}

TEST(Reader, SpoiledTextReadsTheSameWhereverItIsCut) {
    std::mt19937 random(2);
    for (int round = 0; round < 40; ++round) {
        for (const Writing& dialect : dialects) {
            std::string text = write_in(dialect, random_boards(12, random), random);
            spoil(text, 1 + round % 6, random);
            const ReadOptions options{
                .pairs = round % 5 == 0, .lines = round % 7 == 1, .header = round % 9 == 2};
            if (text.starts_with("\uFEFF")) text.erase(0, 3);
            const Transcript whole = read_directly(text, options);
            ASSERT_EQ(read_directly(text, options, random_cuts(random)), whole) << text;
            ASSERT_EQ(transcribe(text, options, {random_cuts(random)}), whole) << text;
        }
    }
}

TEST(Reader, ALostCellNeverMakesABoardThatWasNotWritten) {
    std::mt19937 random(3);
    for (int round = 0; round < 60; ++round) {
        for (const Writing& dialect : dialects) {
            const std::vector<Board> boards = random_boards(8, random);
            std::string text = write_in(dialect, boards, random);
            const std::size_t digit = text.find_first_of("12345678", random() % text.size());
            if (digit != std::string::npos) text.replace(digit, 1, round % 2 == 0 ? "" : "?");
            for (const Board& board : transcribe(text).boards()) {
                ASSERT_NE(std::ranges::find(boards, board), boards.end()) << to_string(board) << " from\n"
                                                                          << text;
            }
        }
    }
}

TEST(Reader, ALineOfExactlyTheLimitIsRead) {
    const std::string line = "103425786" + std::string(record_limit - 9, ' ');
    EXPECT_EQ(transcribe(line + "\n867254301").boards().size(), 2U);
    const Transcript over = transcribe(line + " \n867254301");
    EXPECT_TRUE(contains(over.text(), "1 MiB"));
    EXPECT_TRUE(contains(over.text(), "2: 8 6 7/2 5 4/3 0 1"));
}

TEST(Reader, ARecordOverTheLimitCostsOneAnswerInEverySyntaxWhereverItIsCut) {
    std::mt19937 random(4);
    const std::string note(3 * record_limit + 5, 'n');
    for (const auto& [head, before, after] : {std::array{"", "Board: ", " Note: "},
                                              {"puzzle,note\n", "", ","},
                                              {"", R"({"board": ")", R"(", "note": ")"}}) {
        const auto record = [&, before = before, after = after](const char* board, std::string_view text) {
            return formatted("{}{}{}{}{}\n", before, board, after, text, before[0] == '{' ? "\"}" : "");
        };
        const std::string text =
            head + record("103425786", "n") + record("123456780", note) + record("867254301", "n");
        const Transcript whole = read_directly(text);
        ASSERT_EQ(whole.puzzles.size(), 3U) << whole;
        EXPECT_EQ(whole.boards().size(), 2U);
        EXPECT_TRUE(contains(whole.puzzles[1].fault, "1 MiB")) << whole;
        EXPECT_EQ(transcribe(text, {}, {[&] { return 1 + random() % read_size; }}), whole);
    }
}

TEST(Reader, JsonIsReadToItsDepthLimitAndNoFurther) {
    const auto nested = [](int depth) {
        std::string text = R"("103425786")";
        for (int level = 0; level < depth; ++level) text = formatted(R"({{"a": {}}})", text);
        return read_directly(text);
    };
    EXPECT_EQ(nested(32).boards().size(), 1U);
    EXPECT_TRUE(contains(nested(33).text(), "deeper than the limit of 32"));
}

TEST(Reader, AHeaderIsFoundUnderAsManyTitlesAsTheLimitAllows) {
    std::string titles;
    for (int line = 1; line < first_records; ++line) titles += "A title\n";
    const std::string table = "start,goal\n283104765,123804765\n";
    EXPECT_EQ(read_directly(titles + table).text(), "201: 2 8 3/1 0 4/7 6 5 to 1 2 3/8 0 4/7 6 5\n");
    EXPECT_TRUE(read_directly(titles + "A title\n" + table).boards().empty());
}

/// Each answer in short: `invalid`, `bad tiles`, or the board in digits and,
/// unless it is the usual one, its goal.
std::string outline(std::string_view text, const ReadOptions& options = {}) {
    const auto digits = [](const Board& board) { return write_in(styles[0], board); };
    std::string all;
    for (const Puzzle& puzzle : read_directly(text, options).puzzles) {
        if (puzzle.kind != Puzzle::Kind::Legal) {
            all += puzzle.kind == Puzzle::Kind::Invalid ? " invalid" : " bad tiles";
            continue;
        }
        all += " " + digits(puzzle.board);
        if (puzzle.goal != goal_board(GoalName::Last, puzzle.board.shape())) all += ">" + digits(puzzle.goal);
    }
    return std::string(trim(all));
}

TEST(Reader, TheStartOfASpoiledBoardIsNoSmallerBoard) {
    EXPECT_EQ(outline("Board: [[1,0,4],[3,2,5],[?,7,8]]"), "invalid");
    EXPECT_EQ(outline("Board: 1 2 3 4 5 6 7 8 0 ? 10 11 12 13 14 15"), "invalid");
    EXPECT_EQ(outline("Board: 1 0 3 4 2 5 7 8 6 at depth 3"), "103425786");
    EXPECT_EQ(outline("Board: 1 0 3 4 2 5 7 8 6 [2, 5, 6]"), "103425786");
}

TEST(Reader, ABlankBeforeAColonIsNoLabel) { EXPECT_EQ(outline("2 1 3 4 5 6 7 8 x: -1"), "213456780"); }

TEST(Reader, TheDefaultNeverStandsInForAGoalThatCannotBeRead) {
    EXPECT_EQ(outline("id;puzzle;goal\n2;283104765;123.804.765"), "invalid");
    EXPECT_EQ(outline("puzzle,goal_board\n283104765,Spiral"), "invalid");
    EXPECT_EQ(outline("start: 283104765, target: 123804765, easy\nstart: 283104765, target: oops"),
              "283104765>123804765 invalid");
    EXPECT_EQ(outline("puzzle,target\n103425786,DRD"), "103425786");
}

TEST(Reader, AFieldThatStoodBesideTheStartNeverTakesItsPlace) {
    const std::string sound = R"({"board": "103425786", "final": "123456780"})"
                              "\n";
    const std::string lacking = R"({"error": "x", "final": "123456780"})"
                                "\n";
    EXPECT_EQ(outline(sound + lacking), "103425786 invalid");
    EXPECT_EQ(outline(lacking + sound), "invalid 103425786");
    EXPECT_EQ(outline("initial,final\noops,123456780\noops,867254301\n103425786,123456780"),
              "invalid invalid invalid");
    EXPECT_EQ(outline("id,board\n1,103425786\nboard,id\n867254301,2"), "103425786 invalid invalid");
}

TEST(Reader, JsonOnSeveralLinesMayHaveCommentsAboveIt) {
    EXPECT_EQ(outline("// exported\n\n[\n {\n  \"id\": 1,\n  \"board\": \"103425786\",\n  \"n\": 3\n }\n]\n"),
              "103425786");
    EXPECT_EQ(outline("# a grid\n[\n1 0 3\n4 2 5\n7 8 6\n]\n"), "103425786");
}

TEST(Reader, SoMayAListOfObjectsOnOneLineAndEitherMayBeInACodeFence) {
    const std::string list = R"([{"board": "103425786"}, {"board": "867254301"}])";
    EXPECT_EQ(outline("// exported\n" + list), "103425786 867254301");
    EXPECT_EQ(outline("```json\n" + list + "\n```\n"), "103425786 867254301");
}

TEST(Reader, AJsonStringIsJudgedByTheByteAfterItWhereverTheInputIsCut) {
    const std::string text = "{\"a\": \"103425786\"}\n\"867254301\"?\n";
    EXPECT_EQ(outline(text), "103425786 invalid");
    EXPECT_EQ(read_directly(text, {}, [] { return 1; }), read_directly(text));
}

TEST(Reader, ATitleThatNamesARoleIsNoHalfOfAPair) {
    EXPECT_EQ(outline("Goal: solve them all\nStart: 283104765\nGoal: 123804765", {.pairs = true}),
              "283104765>123804765");
}

TEST(Reader, OnlyAListOfRecordsIsCalledOne) {
    EXPECT_TRUE(contains(read_directly(R"({"puzzles": ["103425786", "867254301"], "goal": "snail"})").text(),
                         "'puzzles' is a list, and no board; if it holds many puzzles"));
    EXPECT_EQ(read_directly(R"({"board": [1,2,3,4,5,6,7,8,9,10,11,12,13,14,14]})").text(),
              "1: invalid at 1: found 15 cells, but a 3x3 board needs 9\n");
}

}  // namespace
}  // namespace tilebase::detail
