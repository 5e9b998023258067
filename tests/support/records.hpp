// Random files whose records are known value by value, so that one value can be spoiled.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "tests/support/boards.hpp"

namespace tilebase::detail {

template <class Range>
const auto& pick_from(const Range& range, std::mt19937& random) {
    return range[random() % range.size()];
}

/// In `record`, `@` is the start, `&` the goal and `$` the record's number.
struct Template {
    enum class Syntax { Text, Table, Json };

    Syntax syntax;
    std::string head;
    std::string record;
    std::string between = {};
    std::string tail = {};
    bool pairs = false;

    [[nodiscard]] bool has_goal() const { return contains(record, '&'); }
};

inline const std::vector<Template> templates = [] {
    using enum Template::Syntax;
    return std::vector<Template>{
        {Text, "", "@\n"},
        {Text, "Week 3\n\n", "@\n"},
        {Text, "puzzle\n", "@\n"},
        {Text, "", "Case $:\n@\n"},
        {Text, "", "Board: @\n"},
        {Text, "", "Puzzle $: @\n"},
        {Text, "", "id=$ board=@ cost=7\n"},
        {Text, "", "$\t@\thard\n"},
        {Text, "", "@\t10$\n"},
        {Text, "", "start: @, goal: &\n"},
        {Text, "", "Goal = &; Start = @\n"},
        {Text, "", "@\n&\n", "", "", true},
        {Text, "", "@\t&\n", "", "", true},
        {Text, "", "Start: @\nGoal: &\n\n", "", "", true},
        {Table, "", "$,@,hard\n"},
        {Table, "puzzle,note\n", "@,none\n"},
        {Table, "id,board\n", "$,@\n"},
        {Table, "Results of week 3\n\nid;Scenario;depth\n", "20260011$;@;7\n"},
        {Table, "| id | board |\n|---|---|\n", "| $ | @ |\n"},
        {Table, "puzzle,goal\n", "@,&\n"},
        {Table, "n\ttarget\tinitial\ttime\n", "$\t&\t@\t0.12345678\n"},
        {Table, ",start_state,goal_state\n", "$,@,&\n"},
        {Table, "from,to\n", "@,&\n", "", "", true},
        {Json, "", "{\"id\": $, \"board\": @}\n"},
        {Json, "", "{\"start\": @, \"goal\": &, \"t\": NaN}\n"},
        {Json, "", "{\"task\": {\"target\": &, \"init\": @}, \"n\": $}\n"},
        {Json, "[", R"({"puzzle": @, "goal": &})", ", ", "]"},
        {Json, "[\n", " {\n  \"board\": @\n }", ",\n", "\n]\n"},
        {Json, R"({"name": "week 3", "puzzles": [)", R"({"id": $, "state": @})", ", ", "]}\n"},
        {Json, "", "[$, @, \"easy\"]\n"},
    };
}();

/// One way to write a board on a line.
struct Style {
    std::string_view open;
    std::string_view between_cells;
    std::string_view between_rows;
    std::string_view close;
};

inline constexpr std::array<Style, 6> styles{{
    {"", "", "", ""},
    {"", " ", " ", ""},
    {"", " ", "/", ""},
    {"", ",", ",", ""},
    {"[", ", ", ", ", "]"},
    {"[[", ",", "],[", "]]"},
}};

inline std::string write_in(const Style& style, const Board& board) {
    std::string text(style.open);
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
        if (cell > 0) text += cell % board.columns() == 0 ? style.between_rows : style.between_cells;
        text += style.between_cells.empty() ? formatted("{:X}", board[cell]) : formatted("{}", board[cell]);
    }
    return text += style.close;
}

/// One record's puzzle, and the texts that stand for it.
struct Values {
    Board board;
    Board goal;
    std::array<std::string, 2> texts;
};

inline std::vector<Values> random_values(std::size_t count, Shape shape, bool with_goals, const Style& style,
                                         std::mt19937& random) {
    std::vector<Values> all(count);
    for (auto& [board, goal, texts] : all) {
        board = random_board(shape, random);
        goal = with_goals ? random_board(shape, random) : Board::blank_last(shape.rows, shape.columns);
        texts = {write_in(style, board), write_in(style, goal)};
    }
    return all;
}

/// In quotes where the syntax needs them, as a program would write it.
inline std::string as_field(const std::string& text, Template::Syntax syntax) {
    if (syntax == Template::Syntax::Text || text == "\"\"") return text;
    if (syntax == Template::Syntax::Table) return contains(text, ',') ? '"' + text + '"' : text;
    if (text == "None" || text == "nan") return text == "None" ? "null" : "NaN";
    const bool array = text.starts_with('[') && text.ends_with(']') && !contains(text, '?');
    return array ? text : '"' + text + '"';
}

inline std::string write_in(const Template& form, const std::vector<Values>& records) {
    std::string text = form.head;
    for (std::size_t i = 0; i < records.size(); ++i) {
        if (i > 0) text += form.between;
        for (const char c : form.record) {
            text += c == '@' || c == '&' ? as_field(records[i].texts[c == '&' ? 1 : 0], form.syntax)
                    : c == '$'           ? formatted("{}", i + 1)
                                         : std::string(1, c);
        }
    }
    return text + form.tail;
}

}  // namespace tilebase::detail
