// The reader's rules, on random files.
#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "tests/support/dialects.hpp"
#include "tests/support/records.hpp"
#include "tests/support/transcript.hpp"

namespace tilebase::detail {
namespace {

using Readings = std::vector<std::string>;

template <class Range>
const auto& any_of(const Range& range, std::mt19937& random) {
    return range[random() % range.size()];
}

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
    for (int round = 0; round < 300; ++round) {
        for (const Template& form : templates) {
            const Style& style = any_of(styles, random);
            const std::size_t count = round % 100 == 99 ? 2 * first_records : 2 + random() % 5;
            std::vector<Values> records =
                random_values(count, random_shape(random), form.has_goal(), style, random);
            const std::size_t row = random() % count;
            const std::size_t which = form.has_goal() ? random() % 2 : 0;
            const std::string value =
                spoiled(style, which == 0 ? records[row].board : records[row].goal, random);
            // An empty line is no record, nor does a tab at the edge of a first line show a field. A word
            // that opens the first line is a title.
            const bool alone = contains("\n" + form.record, which == 0 ? "\n@\n" : "\n&\n");
            const bool opens = row == 0 && which == 0 && (alone || form.record[0] == '@') &&
                               form.syntax == Template::Syntax::Text;
            if (value.empty() && (alone || (row == 0 && form.record.starts_with("@\t")))) continue;
            if (value == "timeout" && opens) continue;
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
    for (int round = 0; round < 60; ++round) {
        for (const Writing& dialect : dialects) {
            const std::vector<Board> boards = random_boards(2 + random() % 4, random);
            const std::size_t row = random() % boards.size();
            Writing bad{"", dialect.record, "", false};
            std::size_t at = bad.record.find('@');
            for (auto cell = random() % 9; cell > 0; --cell) at = bad.record.find('@', at + 1);
            const std::string value = contains(bad.record, "@@") ? "?" : any_of(values, random);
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
        const auto& [form, style] = any_of(forms, random);
        std::vector<Values> records = random_values(2 + random() % 3, shape, form.has_goal(), style, random);
        const std::size_t row = random() % records.size();
        std::string& board = records[row].texts[form.has_goal() ? random() % 2 : 0];
        board.replace(blank_in(board, style), 1, any_of(values, random));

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
        if (!flag.starts_with("--")) continue;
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
    const Template& form = any_of(need == 0 ? doubtful : templates, random);
    if (form.pairs) return needy_file(random);
    const Shape shape = need == 1 ? any_of(small_shapes, random) : random_shape(random);
    const Style& style = need == 2 ? styles[0] : any_of(styles, random);
    std::vector<Values> records = random_values(1 + random() % 3, shape, true, style, random);
    const std::string blank =
        any_of(std::array<std::string, 4>{"?", "o", "-", formatted("{}", shape.cells())}, random);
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
    for (int round = 0; round < 3000; ++round) {
        std::vector<std::pair<std::string, std::string>> fields{{any_of(starts, random), "@"}};
        const bool with_goals = random() % 2 == 0;
        if (with_goals) fields.emplace_back(any_of(goals, random), "&");
        std::ranges::sample(extras, std::back_inserter(fields), static_cast<int>(1 + random() % 3), random);
        std::ranges::shuffle(fields, random);

        const Style& style = any_of(styles, random);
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

}  // namespace
}  // namespace tilebase::detail
