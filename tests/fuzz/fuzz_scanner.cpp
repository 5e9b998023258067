// Any text must give the same answers with either kind of line end and for any board, and an answer to each
// puzzle that is set. The first byte chooses the options.
#include <cstdlib>

#include "query/grade/grade.hpp"
#include "tilebase/tilebase.hpp"

namespace {

using namespace tilebase;
using namespace tilebase::detail;

void require(bool holds) {
    if (!holds) std::abort();
}

bool same(const Answer& one, const Answer& other) {
    return one.kind == other.kind && one.length == other.length && one.steps == other.steps;
}

/// Moves that are right must be as many as it says, and as the best.
void check_grade(const Board& board, std::string_view text, Rubric rubric) {
    static const Tablebase tables;
    rubric.review = true;
    const Grade grade = tables.grade(board, text, {}, rubric);
    if (grade.verdict != Verdict::Right || !grade.left) return;
    require(grade.played == grade.distance && grade.length == grade.played &&
            std::ssize(grade.distances) == grade.distance + 1 && grade.distances.back() == 0);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const auto style = static_cast<MoveStyle>(data[0] % 3);
    const Spelling spelling{
        std::array<std::optional<Shape>, 4>{{{}, {}, Shape{2, 3}, Shape{5, 5}}}[data[0] >> 2 & 3],
        std::array{"", "", "9", "-"}[data[0] >> 4 & 3]};
    const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
    std::string other;
    for (const char c : text) other += c == '\n' && text.find('\r') == std::string_view::npos ? '\r' : c;

    const Board goal;
    const std::array boards{Board::parse("103425786"), Board::parse("123456708"), goal};
    check_grade(boards[0], text, {.moves = style});
    const Extracted found = extract(text, {style});
    check_grade(boards[0], text, {.moves = style, .extract = true});
    require(same(found.answer, extract(other, {style}).answer));
    // Whether the turns of a game agree may depend on how far a count such as `R9` is spelled out.
    const Extracted for_large = extract(text, {style, max_side});
    require(!found.text || !for_large.text || found.text == for_large.text);

    const std::vector<Trace> traces = read_traces(text, spelling, GoalName::Last, style);
    require(std::ranges::equal(traces, read_traces(other, spelling, GoalName::Last, style), same,
                               &Trace::answer, &Trace::answer));
    const std::array<SetPuzzle, 4> puzzles{
        {{boards.data(), &goal}, {}, {&boards[1], &goal}, {&boards[2], &goal}}};
    const std::vector<Answer> answers =
        read_traces_of(std::span(puzzles).subspan(data[0] >> 6), text, spelling, style);
    require(answers.size() >= puzzles.size() - (data[0] >> 6));
    check_grade(boards[0], text, {.moves = style, .trace = true, .blank = std::string(spelling.blank)});
    return 0;
}
