// Writing boards as people do.
#pragma once

#include <array>
#include <random>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "tests/support/boards.hpp"

namespace tilebase::detail {

/// In `record`, `@` is the next cell and `$` the record's number.
struct Writing {
    std::string head;
    std::string record;
    std::string tail = {};
    bool any_blank = true;
};

inline const std::vector<Writing> dialects{
    {"", "@@@@@@@@@\n"},
    {"", "@ @ @ @ @ @ @ @ @\n"},
    {"", "@,@,@,@,@,@,@,@,@\n"},
    {"", "@;@;@;@;@;@;@;@;@\n"},
    {"", "@\t@\t@\t@\t@\t@\t@\t@\t@\n"},
    {"", "@\u00A0@\u00A0@ @ @ @ @ @ @\n"},
    {"", "(@, @, @, @, @, @, @, @, @)\n"},
    {"", "@ @ @/@ @ @/@ @ @\n"},
    {"", "@@@_@@@_@@@\n"},
    {"", "@@@ @@@ @@@\n"},
    {"", "\"@@@@@@@@@\"\n"},
    {"", "@@@\n@@@\n@@@\n"},
    {"", "@ @ @\n@ @ @\n@ @ @\n"},
    {"Week 3\n\n", " @  @  @ \n @  @  @ \n @  @  @ \n\n"},
    {"", "3\n@ @ @\n@ @ @\n@ @ @\n"},
    {"", "# a comment\n3x3\n@ @ @ # 1\n@ @ @\n@ @ @\n"},
    {"", "/////\n@ @ @\n@ @ @\n@ @ @\n"},
    {"",
     "+---+---+---+\n| @ | @ | @ |\n+---+---+---+\n| @ | @ | @ |\n+---+---+---+\n| @ | @ | @ "
     "|\n+---+---+---+\n\n"},
    {"", "[[@ @ @]\n [@ @ @]\n [@ @ @]]\n"},
    {"", "array([[@, @, @],\n       [@, @, @],\n       [@, @, @]])\n"},
    {"", "Board: @ @ @ @ @ @ @ @ @ Cost: 7\n"},
    {"", "Case $:\n@ @ @\n@ @ @\n@ @ @\n"},
    {"", "$,@@@@@@@@@,hard\n"},
    {"", "@.0,@.0,@.0,@.0,@.0,@.0,@.0,@.0,@.0\n", "", false},
    {"puzzle,note\n", "@@@@@@@@@,none\n"},
    {"id,puzzle,note\n", "$,@@@@@@@@@,n$\n"},
    {"id; board\n", "$; \"@ @ @/@ @ @/@ @ @\"\n"},
    {"Scenario,Depth\n", "\"[@, @, @, @, @, @, @, @, @]\",$\n"},
    {"| id | board |\n|---|---|\n", "| $ | @@@@@@@@@ |\n"},
    {"a,b,c,d,e,f,g,h,i\n", "@,@,@,@,@,@,@,@,@\n"},
    {",c1,c2,c3,c4,c5,c6,c7,c8,c9\n", "$,@,@,@,@,@,@,@,@,@\n"},
    {"id,grid\n", "$,\"@ @ @\n@ @ @\n@ @ @\"\n"},
    {"", "[@, @, @, @, @, @, @, @, @]\n", "", false},
    {"", "[[@,@,@],[@,@,@],[@,@,@]]\n", "", false},
    {"", "{\"goal\": \"012345678\", \"start\": \"@@@@@@@@@\"}\n"},
    {"", "{\"id\": $, \"board\": \"@ @ @\\/@ @ @\\/@ @ @\"}\n"},
    {"[\n", " {\n  \"board\": [@,@,@,@,@,@,@,@,@]\n },\n", "]\n", false},
};

inline std::string fill_in(const std::string& pattern, const Board& board, std::size_t number,
                           char blank = '0', std::string_view line_end = "\n") {
    std::string text;
    int cell = 0;
    for (const char& c : pattern) {
        if (c == '@') {
            const int tile = board[cell++ % 9];
            text += tile == 0 ? blank : static_cast<char>('0' + tile);
        } else if (c == '$') {
            text += formatted("{}", number * 7);
        } else {
            text += c == '\n' ? line_end : std::string_view(&c, 1);
        }
    }
    return text;
}

/// With a random line end, spelling of the blank and byte order mark.
inline std::string write_in(const Writing& dialect, const std::vector<Board>& boards, std::mt19937& random) {
    const char blank = dialect.any_blank ? "00xXbE_*."[random() % 9] : '0';
    const std::string_view line_end = std::array{"\n", "\r\n", "\r"}[random() % 3];
    std::string text = random() % 4 == 0 ? "\uFEFF" : "";
    text += fill_in(dialect.head, boards[0], 0, blank, line_end);
    for (std::size_t i = 0; i < boards.size(); ++i) {
        text += fill_in(dialect.record, boards[i], i, blank, line_end);
    }
    return text + fill_in(dialect.tail, boards[0], 0, blank, line_end);
}

inline std::vector<Board> random_boards(std::size_t count, std::mt19937& random) {
    std::vector<Board> boards(count);
    for (Board& board : boards) board = random_board({}, random);
    return boards;
}

/// Overwrites bytes at random with others that mean something to a reader.
inline void spoil(std::string& text, int times, std::mt19937& random) {
    constexpr std::string_view bytes = "0123456789x \n\r,;\"#[]{}:?\xFF";
    for (int i = 0; i < times; ++i) text[random() % text.size()] = bytes[random() % bytes.size()];
}

}  // namespace tilebase::detail
