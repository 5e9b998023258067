// Boards of more than 16 cells, in every dialect.
#include <gtest/gtest.h>

#include "tests/support/large.hpp"
#include "tests/support/records.hpp"
#include "tests/support/transcript.hpp"

namespace tilebase::detail {
namespace {

struct LargeFile {
    std::vector<Values> records;
    std::vector<std::string> expected;
};

std::string write_large(const Style& style, const LargeBoard& board) {
    std::string text(style.open);
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
        if (cell > 0) text += cell % board.columns() == 0 ? style.between_rows : style.between_cells;
        text += std::to_string(board[cell]);
    }
    return text += style.close;
}

/// Half of its boards are near the goal, and so their first rows are in order.
LargeFile large_file(const std::vector<Shape>& sizes, bool with_goals, const Style& style,
                     std::mt19937& random) {
    LargeFile file;
    for (const Shape shape : sizes) {
        const LargeBoard last = LargeBoard::blank_last(shape.rows, shape.columns);
        const LargeBoard board = random() % 2 == 0 ? random_large(shape, random) : wandered(last, 3, random);
        const LargeBoard goal = with_goals ? random_large(shape, random) : last;
        file.records.push_back({.texts = {write_large(style, board), write_large(style, goal)}});
        file.expected.push_back(board.to_string() + " to " + goal.to_string());
    }
    return file;
}

Shape any_square(std::mt19937& random) {
    const int side = std::array{5, 5, 6, 7, 9, 10, 11, 16, 25, 32}[random() % 10];
    return {side, side};
}

Shape any_oblong(std::mt19937& random) {
    return std::array<Shape, 8>{
        {{2, 9}, {9, 2}, {3, 6}, {6, 3}, {4, 9}, {5, 4}, {2, 60}, {60, 2}}}[random() % 8];
}

/// Puts a sign in place of a tile.
void garble(std::string& text, std::mt19937& random) {
    std::size_t at = text.find_first_of("123456789", random() % (text.size() / 2));
    while (at > 0 && is_digit(text[at - 1])) --at;
    text.replace(at, text.find_first_not_of("0123456789", at) - at, "?");
}

TEST(LargeReader, ALineHoldsThemInEverySyntaxAndASpoiledOneCostsOneAnswer) {
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        for (const Template& form : templates) {
            const std::size_t which = 1 + random() % (styles.size() - 1);
            const bool has_rows = styles[which].between_rows != styles[which].between_cells;
            const std::vector<Shape> sizes{
                any_square(random), {3, 3}, has_rows ? any_oblong(random) : any_square(random)};
            LargeFile file = large_file(sizes, form.has_goal(), styles[which], random);
            if (round % 2 == 1) {
                const std::size_t bad = random() % 2 * 2;
                garble(file.records[bad].texts[0], random);
                file.expected[bad] = "invalid";
            }
            const std::string text = write_in(form, file.records);
            const Transcript read = read_directly(text, {.pairs = form.pairs});
            std::vector<std::string> found = read.answers();
            std::ranges::replace(found, std::string("bad tiles"),
                                 std::string("invalid"));  // As a long id may be called.
            ASSERT_EQ(found, file.expected) << text.substr(0, 1500) << read.text().substr(0, 900);
        }
    }
}

TEST(LargeReader, SoDoGridsWithOrWithoutTheirSize) {
    const std::vector<Style> grids{
        {"", " ", "\n", ""},
        {"", ",", "\n", ""},
        {"  ", "   ", " \n  ", " "},
        {"[", ", ", "]\n[", "]"},
        {"[[", " ", "]\n [", "]]"},
        {"array([[", ", ", "],\n       [", "]])"},
        {"+--+\n| ", " | ", " |\n+--+\n| ", " |\n+--+"},
    };
    const std::vector<Template> forms{
        {Template::Syntax::Text, "", "@\n"},
        {Template::Syntax::Text, "Some boards for the week\n", "@\n\n"},
        {Template::Syntax::Text, "", "Case $:\n@\n"},
        {Template::Syntax::Text, "", "Start:\n@\nGoal:\n&\n", "", "", true},
    };
    std::mt19937 random(2);
    for (int round = 0; round < 1200; ++round) {
        const Style& style = grids[random() % grids.size()];
        const Template& form = forms[random() % forms.size()];
        const bool sized = round % 3 == 0 && style.open.find('+') == npos;
        const bool oblong = (sized || style.open.ends_with("[[")) && random() % 2 == 0;
        const std::vector<Shape> sizes{
            oblong ? any_oblong(random) : any_square(random), {3, 3}, {4, 4}, any_square(random)};
        LargeFile file = large_file(sizes, form.has_goal(), style, random);
        if (round % 2 == 1) {
            const std::size_t bad = random() % 2 * 3;
            garble(file.records[bad].texts[0], random);
            file.expected[bad] = "invalid";
        }
        for (std::size_t i = 0; sized && i < sizes.size(); ++i) {
            file.records[i].texts[0].insert(0, to_string(sizes[i]) + "\n");
        }
        const std::string text = write_in(form, file.records);
        const Transcript read = read_directly(text, {.pairs = form.pairs});
        ASSERT_EQ(read.answers(), file.expected) << text.substr(0, 1500) << read.text().substr(0, 900);
        ASSERT_EQ(read_directly(text, {.pairs = form.pairs}, [&] { return 1 + random() % 2000; }), read)
            << text;
    }
}

TEST(LargeReader, TheFlagGivesAnOblongItsShape) {
    std::mt19937 random(3);
    for (int round = 0; round < 300; ++round) {
        const Shape shape = any_oblong(random);
        const Style style =
            std::array{styles[1], styles[3], styles[4], Style{"", " ", "\n", ""}}[random() % 4];
        const LargeFile file = large_file({shape, shape}, false, style, random);
        const std::string text =
            write_in({Template::Syntax::Text, round % 2 == 0 ? "2\n" : "", "@\n"}, file.records);
        const Transcript read = read_directly(text, {.spelling = {shape}});
        ASSERT_EQ(read.answers(), file.expected) << text << read;
    }
}

TEST(LargeReader, SoDoRunsOfColumns) {
    std::mt19937 random(4);
    for (const int side : {5, 12}) {
        std::string head = "id";
        for (int cell = 0; cell < side * side; ++cell) head += formatted(",c{}", cell);
        const LargeFile file = large_file({{side, side}, {side, side}}, false, styles[3], random);
        EXPECT_EQ(
            read_directly(write_in({Template::Syntax::Table, head + "\n", "$,@\n"}, file.records)).answers(),
            file.expected);
        ReadOptions range;
        range.column = ColumnSpec{"", 2, std::size_t(side * side + 1)};
        EXPECT_EQ(read_directly(write_in({Template::Syntax::Table, "", "$,@,easy\n"}, file.records), range)
                      .answers(),
                  file.expected);
    }
}

TEST(LargeReader, ManyNumbersBesideASmallBoardAreNoBoard) {
    const auto numbers = [](int from, int count, std::string_view between) {
        std::string text = std::to_string(from);
        for (int i = 1; i < count; ++i) text += formatted("{}{}", between, from + i);
        return text;
    };
    const std::vector<Board> boards{Board::parse("103425786"), Board::parse("867254301")};
    for (const std::string& text : {
             formatted("Board: 1 0 3 4 2 5 7 8 6 Costs: {}\nBoard: 8 6 7 2 5 4 3 0 1 Costs: {}\n",
                       numbers(100, 30, " "), numbers(200, 30, " ")),
             formatted(R"({{"index": [{}], "data": [["103425786"], ["867254301"]]}})", numbers(0, 25, ",")),
             formatted(R"({{"board": "103425786", "h": [{0}]}} {{"board": "867254301", "h": [{0}]}})",
                       numbers(0, 25, ",")),
             std::string("5\n1 0 3\n4 2 5\n7 8 6\n\n8 6 7\n2 5 4\n3 0 1\n"),
         }) {
        EXPECT_EQ(read_directly(text).boards(), boards) << text;
    }
}

TEST(LargeReader, AFirstRowThatIsALegalBoardIsStillARow) {
    const LargeBoard board = LargeBoard::blank_first(9, 9).swapped(0, 1);
    const std::string expected = board.to_string() + " to " + LargeBoard::blank_last(9, 9).to_string();
    for (const Style& style :
         {Style{"", " ", "\n", ""}, Style{"[", ", ", "]\n[", "]"}, Style{"[[", " ", "]\n [", "]]"}}) {
        const std::string text = write_large(style, board) + "\n\n";
        EXPECT_EQ(read_directly(text + text).answers(), std::vector(2, expected)) << text;
    }
}

TEST(LargeReader, TheLargestIsReadAndOneMoreRowIsRefused) {
    std::mt19937 random(5);
    for (const Style& style :
         {styles[1], styles[5], Style{"", " ", "\n", ""}, Style{"100\n", " ", "\n", ""}}) {
        const LargeFile file = large_file({{100, 100}}, false, style, random);
        EXPECT_TRUE(read_directly(file.records[0].texts[0]).answers() == file.expected)
            << style.open << style.between_rows;
    }
    std::string text;
    for (int cell = 0; cell < 101 * 101; ++cell) {
        text += formatted("{}{}", cell, cell % 101 == 100 ? '\n' : ' ');
    }
    for (const std::string head : {"", "101\n"}) {
        const Transcript read = read_directly(head + text);
        ASSERT_EQ(read.puzzles.size(), 1);
        EXPECT_TRUE(contains(read.puzzles[0].fault, "101x101 board is outside the limits")) << read;
    }
}

}  // namespace
}  // namespace tilebase::detail
