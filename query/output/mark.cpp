#include "query/output/mark.hpp"

#include <charconv>

namespace tilebase::detail {

void write_mark(Output& out, Format format, std::string_view answers, std::string_view verdict,
                const Mark& mark) {
    const bool json = format == Format::Jsonl;
    char* row = out.room(answers.size() + 160);
    const auto write_number = [&](std::string_view key, std::optional<std::int64_t> number) {
        row = json ? write_text(row, key) : write_text(row, ",");
        row = number ? std::to_chars(row, row + 20, *number).ptr : json ? write_text(row, "null") : row;
    };
    row = write_text(write_text(row, json ? R"(,"answers":)" : ","), answers);
    row = write_text(write_text(row, json ? R"(,"verdict":")" : ","), verdict);
    write_number(R"(","length":)", mark.length);
    write_number(R"(,"first_mistake":)", mark.first_mistake);
    write_number(R"(,"left":)", mark.left);
    out.commit(row);
}

}  // namespace tilebase::detail
