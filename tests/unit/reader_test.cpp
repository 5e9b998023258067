#include <gtest/gtest.h>

#include "tests/support/dialects.hpp"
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
    for (int round = 0; round < 24; ++round) {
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
    for (int round = 0; round < 24; ++round) {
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
    for (int round = 0; round < 30; ++round) {
        for (const Writing& dialect : dialects) {
            const std::vector<Board> boards = random_boards(8, random);
            std::string text = write_in(dialect, boards, random);
            const std::size_t digit = text.find_first_of("12345678", random() % text.size());
            if (digit != std::string::npos) text.replace(digit, 1, round % 2 == 0 ? "" : "?");
            for (const Board& board : transcribe(text).boards()) {
                ASSERT_NE(std::ranges::find(boards, board), boards.end()) << board.to_string() << " from\n"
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

TEST(Reader, AJsonStringIsJudgedByTheByteAfterItWhereverTheInputIsCut) {
    const std::string text = "{\"a\": \"103425786\"}\n\"867254301\"?\n";
    EXPECT_EQ(read_directly(text, {}, [] { return 1; }), read_directly(text));
}

}  // namespace
}  // namespace tilebase::detail
