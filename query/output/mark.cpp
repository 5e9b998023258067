#include "query/output/mark.hpp"

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

std::string truth(Distance distance) {
    return distance == unsolvable ? "the puzzle is unsolvable" : "the best is " + counted(distance, "move");
}

}  // namespace

std::string why_wrong(const Grade& grade, std::string_view answer, MoveStyle style) {
    switch (grade.verdict) {
        case Verdict::WrongDistance:
            return formatted("wrong distance: the answer is {}, but {}", *grade.length,
                             truth(grade.distance));
        case Verdict::Longer:
            return formatted("{} longer than the best, which is {}",
                             counted(*grade.length - grade.distance, "move"), grade.distance);
        case Verdict::Unfinished:
            return formatted("stops short of the goal, at {}; {}", to_string(grade.reached),
                             truth(grade.distance));
        case Verdict::Illegal:
            return formatted("illegal move {}, from {}", grade.played + 1, to_string(grade.reached));
        case Verdict::NoMoves:
            return formatted("no moves: the answer is only the distance {}", *grade.length);
        default:
            return in_quotes(answer) +
                   (style == MoveStyle::Number ? " is no list of tiles" : " is neither a distance nor moves");
    }
}

void write_mark(Output& out, Format format, std::string_view answers, std::string_view verdict,
                const Grade& grade) {
    const bool json = format == Format::Jsonl;
    char* row = out.room(answers.size() + 160);
    const auto write_number = [&](std::string_view key, std::optional<std::int64_t> number) {
        row = json ? write_text(row, key) : write_text(row, ",");
        row = number ? std::to_chars(row, row + 20, *number).ptr : json ? write_text(row, "null") : row;
    };
    row = write_text(write_text(row, json ? R"(,"answers":)" : ","), answers);
    row = write_text(write_text(row, json ? R"(,"verdict":")" : ","), verdict);
    write_number(R"(","length":)", grade.length);
    write_number(R"(,"first_mistake":)", grade.first_mistake);
    write_number(R"(,"left":)", grade.left);
    out.commit(row);
}

}  // namespace tilebase::detail
