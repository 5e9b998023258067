// The reader's rules, on random files with boards of any size. Single examples are in tests/corpus.jsonl.
#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "tests/support/dialects.hpp"
#include "tests/support/records.hpp"
#include "tests/support/transcript.hpp"

namespace tilebase::detail {
namespace {

using Readings = std::vector<std::string>;

Shape random_shape(std::mt19937& random) { return random() % 3 == 0 ? Shape{4, 4} : Shape{3, 3}; }

Readings answers_for(const std::vector<Values>& records) {
    Readings answers;
    for (const Values& values : records) answers.push_back(answer_for(values.board, values.goal));
    return answers;
}

/// A missing value, a word, or the board with a wrong sign in it or a cell too few.
std::string spoiled(const Style& style, const Board& board, std::mt19937& random) {
    constexpr std::array others{"#N/A", "#REF!", "None", "nan", "\"\"", "", "timeout"};
    const std::size_t kind = random() % (others.size() + 3);
    if (kind < others.size()) return others[kind];
    std::string text = write_in(style, board);
    const std::size_t last = text.size() - style.close.size() - 1;
    if (kind == others.size() && style.between_cells.empty()) return text.substr(0, last);
    if (kind == others.size()) return text.substr(0, text.rfind(style.between_cells)) += style.close;
    const std::size_t digit = text.find(static_cast<char>('2' + random() % 7));
    text[digit] = kind == others.size() + 1 ? '?' : '1';
    return text;
}

/// Where the 0 is that is no part of a 10.
std::size_t blank_in(const std::string& text, const Style& style) {
    const std::size_t first = text.find('0');
    return first > 0 && text[first - 1] == '1' && !style.between_cells.empty() ? text.rfind('0') : first;
}

TEST(ReaderRules, SpoilingOneValueChangesThatAnswerAndNoOther) {
    std::mt19937 random(1);
    for (int round = 0; round < 100; ++round) {
        for (const Template& form : templates) {
            const Style& style = pick_from(styles, random);
            const std::size_t count = round % 100 == 99 ? 2 * first_records : 2 + random() % 5;
            std::vector<Values> records =
                random_values(count, random_shape(random), form.has_goal(), style, random);
            const std::size_t row = random() % count;
            const std::size_t which = form.has_goal() ? random() % 2 : 0;
            const std::string value =
                spoiled(style, which == 0 ? records[row].board : records[row].goal, random);
            // An empty line is no record, nor does a tab at the edge of a first line show a field.
            const bool alone = contains("\n" + form.record, which == 0 ? "\n@\n" : "\n&\n");
            if (value.empty() && (alone || (row == 0 && form.record.starts_with("@\t")))) continue;
            records[row].texts[which] = value;

            const std::string text = write_in(form, records);
            const Transcript read = read_directly(text, {.pairs = form.pairs});
            Readings expected = answers_for(records);
            const Readings found = read.answers();
            expected[row] = row < found.size() && found[row] == "bad tiles" ? "bad tiles" : "invalid";
            ASSERT_EQ(found, expected) << text << read;
        }
    }
}

TEST(ReaderRules, SpoilingOneCellChangesThatAnswerAndNoOther) {
    std::mt19937 random(2);
    constexpr std::array values{"#N/A", "#REF!", "None", "nan", "?", "q"};
    for (int round = 0; round < 30; ++round) {
        for (const Writing& dialect : dialects) {
            const std::vector<Board> boards = random_boards(2 + random() % 4, random);
            const std::size_t row = random() % boards.size();
            Writing bad{"", dialect.record, "", false};
            std::size_t at = bad.record.find('@');
            for (auto cell = random() % 9; cell > 0; --cell) at = bad.record.find('@', at + 1);
            const std::string value = contains(bad.record, "@@") ? "?" : pick_from(values, random);
            bad.record.replace(at, 1, "\1@");

            std::string text = dialect.head;
            for (std::size_t i = 0; i < boards.size(); ++i) {
                text += fill_in(i == row ? bad.record : dialect.record, boards[i], i);
            }
            text.replace(text.find('\1'), 2, value);
            text += dialect.tail;
            const Transcript read = read_directly(text);
            std::vector<Board> others = boards;
            others.erase(others.begin() + static_cast<std::ptrdiff_t>(row));
            ASSERT_EQ(read.boards(), others) << text << read;
            ASSERT_EQ(read.puzzles.size(), boards.size()) << text << read;
            ASSERT_EQ(read.answers()[row], "invalid") << text << read;
        }
    }
}

TEST(ReaderRules, SpoilingOneCellOfAGridOrOfARunOfColumnsChangesThatAnswerAndNoOther) {
    using enum Template::Syntax;
    const auto names = [](std::string_view stem, Shape shape) {
        std::string all;
        for (int cell = 1; cell <= shape.cells(); ++cell) all += formatted(",{}{}", stem, cell);
        return all;
    };
    constexpr Style grid{"", " ", "\n", ""};
    constexpr std::array values{"#N/A", "#REF!", "None", "nan", "?", "q"};
    std::mt19937 random(5);
    for (int round = 0; round < 2000; ++round) {
        const Shape shape = random_shape(random);
        const std::vector<std::pair<Template, Style>> forms{
            {{Text, "", "@\n"}, grid},
            {{Text, "", "@\n\n&\n\n", "", "", true}, grid},
            {{Text, "", "Start:\n@\nGoal:\n&\n", "", "", true}, grid},
            {{Text, "", formatted("{}\n@\n", shape.rows)}, grid},
            {{Text, "", "@\n"}, {"[[", ", ", "],\n [", "]]"}},
            {{Text, "id" + names("c", shape) + "\n", "$,@\n"}, styles[3]},
            {{Text, "id" + names("start_", shape) + names("goal_", shape) + "\n", "$,@,&\n"}, styles[3]},
        };
        const auto& [form, style] = pick_from(forms, random);
        std::vector<Values> records = random_values(2 + random() % 3, shape, form.has_goal(), style, random);
        const std::size_t row = random() % records.size();
        std::string& board = records[row].texts[form.has_goal() ? random() % 2 : 0];
        board.replace(blank_in(board, style), 1, pick_from(values, random));

        const std::string text = write_in(form, records);
        const Transcript read = read_directly(text, {.pairs = form.pairs});
        Readings expected = answers_for(records);
        expected[row] = "invalid";
        ASSERT_EQ(read.answers(), expected) << text << read;
    }
}

/// The options with each flag that a message suggests.
std::vector<std::pair<std::string, ReadOptions>> suggestions(const std::string& message) {
    std::vector<std::pair<std::string, ReadOptions>> all;
    std::istringstream words(message);
    for (std::string flag, value; words >> flag;) {
        if (!flag.starts_with("--") || flag.starts_with("--goal-column")) continue;
        flag = trim(flag, ";,");
        if (flag == "--size" || flag == "--blank" || flag == "--column") words >> value;
        value = trim(trim(value, ";"), "'");
        ReadOptions options;
        if (flag == "--size") {
            options.spelling.shape = parse_shape(value);
        } else if (flag == "--blank") {
            options.spelling.blank = value;
        } else if (flag == "--column") {
            const auto number = [](const std::string& text) {
                return parse_decimal<std::size_t>(text).value_or(0);
            };
            const std::size_t dash = value.find('-');
            options.column = {value, number(value.substr(0, dash)), number(value.substr(dash + 1))};
        } else {
            options.spelling.pad_zero = flag == "--pad-zero";
            options.pairs = flag == "--pairs";
            options.goal_given = flag == "--goal";
        }
        all.emplace_back(flag, options);
    }
    return all;
}

/// Files that need a flag: their boards have another shape or blank, have lost a zero, or stand among others.
std::string needy_file(std::mt19937& random) {
    using enum Template::Syntax;
    static const std::vector<Template> doubtful{
        {Text, "", "@ &\n"},
        {Text, "", "$,@\n"},
        {Text, "", "Start: @\nGoal: &\n"},
        {Text, "", "$ @ 31\n"},
        {Text, "", "before: @ after: &\n"},
        {Table, "", "$,@,&\n"},
        {Table, "initial,final\n", "@,&\n"},
        {Table, "a b;a b\n", "@;&\n"},
        {Json, "", "{\"a\": {\"board\": @}, \"b\": &}\n"},
        {Json, "", "{\"1\": @, \"2\": &}\n"},
    };
    const std::size_t need = random() % 5;
    const Template& form = pick_from(need == 0 ? doubtful : templates, random);
    if (form.pairs) return needy_file(random);
    const Shape shape = need == 1 ? pick_from(small_shapes, random) : random_shape(random);
    const Style& style = need == 2 ? styles[0] : pick_from(styles, random);
    std::vector<Values> records = random_values(1 + random() % 3, shape, true, style, random);
    const std::string blank =
        pick_from(std::array<std::string, 4>{"?", "o", "-", formatted("{}", shape.cells())}, random);
    for (Values& values : records) {
        std::string& text = values.texts[0];
        if (need == 2) text = write_in(style, values.board.swapped(0, values.board.blank())).substr(1);
        if (need == 3) text.replace(blank_in(text, style), 1, blank);
        if (need == 4) values.texts[1] = "";
    }
    return write_in(form, records);
}

TEST(ReaderRules, AFlagThatAMessageSuggestsReadsALegalBoard) {
    std::mt19937 random(3);
    std::map<std::string, int> tried;
    for (int round = 0; round < 4000; ++round) {
        const std::string text = needy_file(random);
        for (const Puzzle& puzzle : read_directly(text).puzzles) {
            for (const auto& [flag, options] : suggestions(puzzle.fault)) {
                ++tried[flag];
                const Transcript read = read_directly(text, options);
                const auto again =
                    std::ranges::find_if(read.puzzles.rbegin(), read.puzzles.rend(),
                                         [&](const Puzzle& p) { return p.line <= puzzle.line; });
                ASSERT_NE(again, read.puzzles.rend()) << text << puzzle.fault;
                // The advice was about the start, whatever is wrong with the goal.
                ASSERT_TRUE(again->kind == Puzzle::Kind::Legal ||
                            (flag != "--goal" && again->fault.starts_with("in the goal")))
                    << text << puzzle.fault << '\n'
                    << read;
            }
        }
    }
    for (const char* flag : {"--size", "--blank", "--pad-zero", "--column", "--pairs", "--goal"}) {
        EXPECT_GT(tried[flag], 50) << flag;
    }
}

/// The same fields as labels, as CSV and as JSON. Each is a name and what stands for its value.
std::array<Template, 3> in_each_syntax(const std::vector<std::pair<std::string, std::string>>& fields) {
    using enum Template::Syntax;
    std::array<Template, 3> forms{{{Text, "", ""}, {Table, "", ""}, {Json, "", "{"}}};
    for (const auto& field : fields) {
        const auto& [name, value] = field;
        const bool last = &field == &fields.back();
        forms[0].record += formatted("{}: {}{}", name, value, last ? "\n" : ", ");
        forms[1].head += name + (last ? "\n" : ",");
        forms[1].record += value + (last ? "\n" : ",");
        forms[2].record += formatted(R"("{}": {}{})", name, is_letter(value[0]) ? '"' + value + '"' : value,
                                     last ? "}\n" : ", ");
    }
    return forms;
}

TEST(ReaderRules, TheSameRecordsAsLabelsCsvAndJsonGiveTheSameReadings) {
    std::mt19937 random(4);
    constexpr std::array starts{"puzzle", "board", "start", "initial_state", "Question", "scramble"};
    constexpr std::array goals{"goal", "target", "goal_state", "Goal", "final"};
    const std::vector<std::pair<std::string, std::string>> extras{{"id", "$"},
                                                                  {"level", "hard"},
                                                                  {"time", "0.12345678"},
                                                                  {"moves_to_goal", "12"},
                                                                  {"student", "20260011$"},
                                                                  {"solved", "123456780"}};
    for (int round = 0; round < 1500; ++round) {
        std::vector<std::pair<std::string, std::string>> fields{{pick_from(starts, random), "@"}};
        const bool with_goals = random() % 2 == 0;
        if (with_goals) fields.emplace_back(pick_from(goals, random), "&");
        std::ranges::sample(extras, std::back_inserter(fields), static_cast<int>(1 + random() % 3), random);
        std::ranges::shuffle(fields, random);

        const Style& style = pick_from(styles, random);
        std::vector<Values> records =
            random_values(2 + random() % 4, random_shape(random), with_goals, style, random);
        Values& bad = records[1 + random() % (records.size() - 1)];
        if (round % 2 == 0) bad.texts[random() % 2] = spoiled(style, bad.board, random);

        const ReadOptions options{.pairs = with_goals && round % 3 == 0};
        const auto forms = in_each_syntax(fields);
        const std::string table = write_in(forms[1], records);
        const Transcript expected = read_directly(table, options);
        ASSERT_TRUE(options.pairs || expected.puzzles.size() == records.size()) << table << expected;
        for (const Template& form : {forms[0], forms[2]}) {
            const std::string text = write_in(form, records);
            const Transcript read = read_directly(text, options);
            ASSERT_EQ(read.answers(), expected.answers()) << table << expected << text << read;
        }
    }
}

using Syntax = Template::Syntax;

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

const std::vector<Shape> stated_shapes{{2, 2}, {2, 3}, {3, 2}, {2, 4}, {3, 3}, {2, 5},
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
    for (int round = 0; round < 2000; ++round) {
        const Template& form = pick_from(forms, random);
        const Shape shape = pick_from(stated_shapes, random);
        const auto records =
            random_values(1 + random() % 3, shape, form.has_goal(), pick_from(flat_styles, random), random);
        const std::string text = with_shape(write_in(form, records), shape);
        const Transcript read = read_directly(text, {.pairs = form.pairs});
        // Small boards in free text may be refused, since they look like much else.
        const bool may_refuse = form.syntax == Syntax::Text && shape.cells() < 16;
        if (may_refuse && read.boards().size() < read.puzzles.size()) {
            for (const Board& board : read.boards()) ASSERT_EQ(board.shape(), shape) << text << read;
        } else {
            ASSERT_EQ(read.answers(), answers_for(records)) << text << read;
        }
    }
}

TEST(Stated, SemicolonsInBracketsPartRows) {
    std::mt19937 random(2);
    for (int round = 0; round < 2000; ++round) {
        const Template& form = pick_from(templates, random);
        if (contains(form.head + form.record, ';') || contains(form.record, "[$")) continue;
        const Style style{"[", " ", "; ", "]"};
        auto records = random_values(2, pick_from(stated_shapes, random), form.has_goal(), style, random);
        for (Values& values : records) {
            for (std::string& text : values.texts) text.insert(0, form.syntax == Syntax::Json ? " " : "");
        }
        const std::string text = write_in(form, records);
        const Transcript read = read_directly(text, {.pairs = form.pairs});
        ASSERT_EQ(read.answers(), answers_for(records)) << text << read;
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
        const Template& form = pick_from(forms, random);
        const Shape shape = pick_from(std::array<Shape, 3>{{{2, 8}, {8, 2}, {4, 4}}}, random);
        const auto records = random_values(2, shape, false, pick_from(flat_styles, random), random);
        const std::string text = with_shape(write_in(form, records), shape);
        ASSERT_EQ(read_directly(text, {.spelling = {shape}}).answers(), answers_for(records)) << text;
        const Transcript read = read_directly(text);
        ASSERT_EQ(read.answers(),
                  shape.rows == 4 ? answers_for(records) : std::vector<std::string>(2, "invalid"))
            << text << read;
        ASSERT_TRUE(shape.rows == 4 || contains(read.puzzles[0].fault, "--size " + to_string(shape))) << read;
    }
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
    for (int round = 0; round < 2000; ++round) {
        const auto& [style, width, gap] = pick_from(ways, random);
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
        const std::string_view after = pick_from(std::array{" ", ",", "\t", ", "}, random);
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

struct LargeFile {
    std::vector<Values> records;
    std::vector<std::string> expected;
};

std::string write_large(const Style& style, const Board& board) {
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
        const Board last = Board::blank_last(shape.rows, shape.columns);
        const Board board = random() % 2 == 0 ? random_board(shape, random) : wandered(last, 3, random);
        const Board goal = with_goals ? random_board(shape, random) : last;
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
    for (int round = 0; round < 16; ++round) {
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
    for (int round = 0; round < 500; ++round) {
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
    for (int round = 0; round < 100; ++round) {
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

TEST(LargeReader, AFirstRowThatIsALegalBoardIsStillARow) {
    const Board board = Board::blank_first(9, 9).swapped(0, 1);
    const std::string expected = board.to_string() + " to " + Board::blank_last(9, 9).to_string();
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
