// Rules 5 to 7 of the reader, and the blank as a gap, on random files.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "tests/support/records.hpp"
#include "tests/support/transcript.hpp"

namespace tilebase::detail {
namespace {

using Syntax = Template::Syntax;

template <class Range>
const auto& one_of(const Range& range, std::mt19937& random) {
    return range[random() % range.size()];
}

std::vector<std::string> expected_of(const std::vector<Values>& records) {
    std::vector<std::string> all(records.size());
    std::ranges::transform(records, all.begin(), [](const Values& v) { return answer_for(v.board, v.goal); });
    return all;
}

/// `^` stands for the rows, and `~` for the columns.
std::string with_shape(std::string_view text, Shape shape) {
    std::string filled;
    for (const char c : text) {
        filled += c == '^'   ? std::to_string(shape.rows)
                  : c == '~' ? std::to_string(shape.columns)
                             : std::string(1, c);
    }
    return filled;
}

const std::vector<Shape> shapes{{2, 2}, {2, 3}, {3, 2}, {2, 4}, {3, 3}, {2, 5},
                                {3, 4}, {6, 2}, {5, 3}, {2, 8}, {8, 2}, {4, 4}};
const std::vector<Style> flat_styles{styles[0], styles[1], styles[3], styles[4]};

TEST(Stated, AShapeHoldsInEverySyntax) {
    const std::vector<Template> forms{
        {Syntax::Json, "", "{\"rows\": ^, \"cols\": ~, \"board\": @}\n"},
        {Syntax::Json, "", "{\"start\": @, \"goal\": &, \"size\": \"^x~\"}\n"},
        {Syntax::Json, "", "{\"grid\": {\"gridWidth\": ~, \"gridHeight\": ^}, \"tiles\": @}\n"},
        {Syntax::Json, R"({"num_rows": ^, "num_cols": ~, "puzzles": [)", "{\"board\": @}", ", ", "]}"},
        {Syntax::Table, "width,height,board\n", "~,^,@\n"},
        {Syntax::Table, "id;puzzle;Size;goal\n", "$;@;^x~;&\n"},
        {Syntax::Table, "Size: ^x~\n\nid,board\n", "$,@\n"},
        {Syntax::Text, "", "rows: ^, columns: ~, board: @\n"},
        {Syntax::Text, "", "board=@ height=^.0 width=~.0\n"},
        {Syntax::Text, "", "rows: ^\ncols: ~\nboard: @\n"},
        {Syntax::Text, "^x~\n", "@\n"},
        {Syntax::Text, "^x~\n", "Case $:\n@\n"},
        {Syntax::Text, "^x~\n", "$\t@\thard\n"},
        {Syntax::Text, "^x~\n", "@\n&\n", "", "", true},
        {Syntax::Text, "size = ^x~\n", "Board: @\n"},
    };
    std::mt19937 random(1);
    for (int round = 0; round < 4000; ++round) {
        const Template& form = one_of(forms, random);
        const Shape shape = one_of(shapes, random);
        const auto records =
            random_values(1 + random() % 3, shape, form.has_goal(), one_of(flat_styles, random), random);
        const std::string text = with_shape(write_in(form, records), shape);
        const Transcript read = read_directly(text, {.pairs = form.pairs});
        // Small boards in free text may be refused, since they look like much else.
        const bool may_refuse = form.syntax == Syntax::Text && shape.cells() < 16;
        if (may_refuse && read.boards().size() < read.puzzles.size()) {
            for (const Board& board : read.boards()) ASSERT_EQ(board.shape(), shape) << text << read;
        } else {
            ASSERT_EQ(read.answers(), expected_of(records)) << text << read;
        }
    }
}

TEST(Stated, SemicolonsInBracketsPartRows) {
    std::mt19937 random(2);
    for (int round = 0; round < 2000; ++round) {
        const Template& form = one_of(templates, random);
        if (contains(form.head + form.record, ';') || contains(form.record, "[$")) continue;
        const Style style{"[", " ", "; ", "]"};
        auto records = random_values(2, one_of(shapes, random), form.has_goal(), style, random);
        for (Values& values : records) {
            for (std::string& text : values.texts) text.insert(0, form.syntax == Syntax::Json ? " " : "");
        }
        const std::string text = write_in(form, records);
        const Transcript read = read_directly(text, {.pairs = form.pairs});
        ASSERT_EQ(read.answers(), expected_of(records)) << text << read;
    }
}

TEST(Stated, ALabelThatMayPutTheWidthFirstNeedsTheFlag) {
    const std::vector<Template> forms{
        {Syntax::Text, "", "~x^:@\n"},
        {Syntax::Text, "", "Puzzle $ (^x~): @\n"},
        {Syntax::Text, "Boards of ~x^:\n", "@\n"},
        {Syntax::Table, "", "$,^x~,@\n"},
        {Syntax::Json, "", "{\"kind\": \"~x^\", \"board\": @}\n"},
    };
    std::mt19937 random(3);
    for (int round = 0; round < 1000; ++round) {
        const Template& form = one_of(forms, random);
        const Shape shape = one_of(std::array<Shape, 3>{{{2, 8}, {8, 2}, {4, 4}}}, random);
        const auto records = random_values(2, shape, false, one_of(flat_styles, random), random);
        const std::string text = with_shape(write_in(form, records), shape);
        ASSERT_EQ(read_directly(text, {.spelling = {shape}}).answers(), expected_of(records)) << text;
        const Transcript read = read_directly(text);
        ASSERT_EQ(read.answers(),
                  shape.rows == 4 ? expected_of(records) : std::vector<std::string>(2, "invalid"))
            << text << read;
        ASSERT_TRUE(shape.rows == 4 || contains(read.puzzles[0].fault, "--size " + to_string(shape))) << read;
    }
}

TEST(Stated, AGoalAfterTheFirstRecordsIsNotPassedOver) {
    std::string text = "start,target\n";
    for (int i = 0; i < 2 * first_records; ++i) text += "103425786,3\n";
    const Transcript read = read_directly(text + "283104765,123804765\n");
    EXPECT_EQ(read.boards().size(), 2 * first_records);
    EXPECT_TRUE(contains(read.puzzles.back().fault, "--goal-column target")) << read.puzzles.back().fault;
}

/// Each cell is right-aligned in `width`, and the blank is `gap`.
std::string with_gap(const Board& board, const Style& style, int width, std::string_view gap) {
    std::string text(style.open);
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
        if (cell > 0) text += cell % board.columns() == 0 ? style.between_rows : style.between_cells;
        text += formatted("{:>{}}", board[cell] == 0 ? std::string(gap) : std::to_string(board[cell]), width);
    }
    return text.append(style.close) += '\n';
}

TEST(Gaps, AGapThatShowsIsTheBlank) {
    struct Way {
        Style style;
        int width;
        std::string_view gap;
    };
    const std::vector<Way> ways{
        {{"", " ", "\n", ""}, 1, " "},
        {{"", " ", "\n", ""}, 2, ""},
        {{"", "", " \n", " "}, 3, ""},
        {{"", ",", "\n", ""}, 0, ""},
        {{"", "\t", "\n", ""}, 0, ""},
        {{"", ",", ",", ""}, 0, ""},
        {{"| ", " | ", " |\n+--+\n| ", " |"}, 2, ""},
        {{"\u2502", "\u2502", "\u2502\n\u2502", "\u2502"}, 2, ""},
        {{"[", ", ", "]\n[", "]"}, 0, "' '"},
        {{"[[", ", ", "], [", "]]"}, 0, "\" \""},
        {{"Board: (", ", ", ", ", ")"}, 0, "''"},
    };
    std::mt19937 random(4);
    for (int round = 0; round < 5000; ++round) {
        const auto& [style, width, gap] = one_of(ways, random);
        const Shape shape = round % 2 == 0 ? Shape{3, 3} : Shape{4, 4};
        const bool sized = round % 3 == 0 && contains(style.between_rows, '\n');
        const std::vector<Board> boards{random_board(shape, random), random_board(shape, random)};
        std::string text;
        for (const Board& board : boards) {
            text += (sized ? formatted("{}\n", shape.rows) : "") + with_gap(board, style, width, gap);
        }
        const Transcript read = read_directly(text);
        ASSERT_EQ(read.boards(), boards) << text << read;
        ASSERT_EQ(read.puzzles.size() + read.remarks.size(), 2) << text << read;
    }
}

TEST(Gaps, ABlankThatIsLeftOutIsNeverGuessed) {
    std::mt19937 random(5);
    for (int round = 0; round < 3000; ++round) {
        const Board board = random_board(round % 2 == 0 ? Shape{3, 3} : Shape{4, 4}, random);
        const std::string_view after = one_of(std::array{" ", ",", "\t", ", "}, random);
        const bool trailing = random() % 2 == 0;
        std::string text;
        for (int cell = 0; cell < board.shape().cells(); ++cell) {
            if (board[cell] != 0) text += formatted("{}{}", board[cell], after);
            if ((cell + 1) % board.columns() != 0) continue;
            text.resize(text.size() - (trailing ? 0 : after.size()));
            text += '\n';
        }
        ASSERT_EQ(read_directly(text).boards(), std::vector<Board>()) << text;
    }
}

/// Fields that change their kind from record to record, so that the first records may mislead.
std::string fickle_file(std::size_t records, std::mt19937& random) {
    const std::vector<Template> forms{
        {Syntax::Table, "a,b\n", "@,&\n"},
        {Syntax::Table, "id,puzzle,solved\n", "$,@,&\n"},
        {Syntax::Table, "input,target\n", "@,&\n"},
        {Syntax::Table, "", "$,@,&\n"},
        {Syntax::Text, "", "before: @ after: &\n"},
        {Syntax::Text, "", "@\t&\n"},
        {Syntax::Json, "", "{\"x\": @, \"target\": &}\n"},
        {Syntax::Json, "", "{\"state\": @, \"next\": &}\n"},
    };
    const Template& form = random() % 2 == 0 ? one_of(forms, random) : one_of(templates, random);
    std::vector<Values> all = random_values(records, {}, true, one_of(styles, random), random);
    for (std::size_t which = 0; which < 2; ++which) {
        const auto odds = 1 + random() % 4;
        for (Values& values : all) {
            if (odds > 1 && random() % odds == 0) {
                values.texts[which] = one_of(std::array{"", "7", "DRD", "123456780", "None"}, random);
            }
        }
    }
    return write_in(form, all);
}

TEST(Routes, APipeCutAnywhereGivesTheFilesAnswersOrARefusal) {
    std::mt19937 random(6);
    int overturned = 0;
    for (int round = 0; round < 3000; ++round) {
        const std::string text = fickle_file(round % 100 == 0 ? 2 * first_records : 1 + random() % 6, random);
        const ReadOptions options{.pairs = round % 4 == 0};
        const Transcript file = transcribe(text, options);
        const Transcript piped = transcribe(text, options, {[&] { return 1 + random() % 60; }, true});
        const bool refused = piped.boards().size() < piped.puzzles.size() || !piped.remarks.empty();
        ASSERT_TRUE(piped == file || refused) << text << file << '\n' << piped;
        overturned += contains(piped.text(), "wrong field") ? 1 : 0;
    }
    EXPECT_GT(overturned, 10);
}

TEST(Routes, ARecordThatOverturnsAPipesPlanNamesTheFlagAndTheRestFollowTheNewPlan) {
    const std::vector<std::string> lines{"input,target\n283104765,4\n", "283104765,123804765\n",
                                         "283104765,123804765\n"};
    std::size_t sent = 0;
    const Transcript piped =
        transcribe(lines[0] + lines[1] + lines[2], {}, {[&] { return lines[sent++ % 3].size(); }, true});
    ASSERT_EQ(piped.puzzles.size(), 3);
    EXPECT_TRUE(contains(piped.puzzles[1].fault, "--goal-column target")) << piped;
    EXPECT_EQ(piped.puzzles[2].goal, Board::snail(3, 3));
}

TEST(Routes, AFileGivesTheSameOnAnyThreads) {
    std::mt19937 random(7);
    const auto path =
        std::filesystem::path(testing::TempDir()) / formatted("routes-{}", std::random_device()());
    int shared = 0;
    for (int round = 0; round < 12; ++round) {
        // Long stretches of one layout, for the kernels, among others that change what is stated.
        std::string text = round % 3 == 0 ? "0,1,2\n" : "";
        while (text.size() < 400'000) {
            const std::array<std::string, 5> parts{fickle_file(50, random), "0,1,2\n3,4,5\n6,7,8\n",
                                                   "2x3\n412503\n", "3x2\n412503\n", "412503\n"};
            const std::string& part = parts[round % 3 == 0 ? 1 : random() % parts.size()];
            for (std::size_t size = 0; size < 30'000; size += part.size()) text += part;
        }
        std::ofstream(path, std::ios::binary) << text;
        const ReadOptions options{.header = round % 3 == 0};
        const Transcript plain = read_directly(text, options);
        for (const int threads : {1, 4}) {
            FileSource source((File(path)));
            const Transcript read = transcribe(source, options, {.threads = threads});
            ASSERT_TRUE(read == plain) << "round " << round << ", threads " << threads;
            shared += read.workers > 1 ? 1 : 0;
        }
    }
    std::filesystem::remove(path);
    EXPECT_GT(shared, 6);
}

}  // namespace
}  // namespace tilebase::detail
