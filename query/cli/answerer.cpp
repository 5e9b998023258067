#include "query/cli/answerer.hpp"

namespace tilebase::detail {

void Answerer::answer_all() {
    for_each_input(session_, [this](Input& input) { answer_input(input); });
    if (puzzles_ >= 10 && !any_solvable_) {
        session_.hint(
            "none of these puzzles can reach the goal; for another, pass --goal, as in --goal snail");
    }
}

void Answerer::answer_input(Input& input) {
    report_.begin_input(input);
    Lines* const lines = input.lines();
    for (Record record;;) {
        if (lines != nullptr) batch_.mark(*lines);
        if (!input.next(record)) return;
        if (record.kind != Record::Kind::Puzzle) {
            report_.write_fault(record);
            continue;
        }
        const Lookup& lookup = session_.lookup(record);
        note(std::array{answer(record.line, record.board, lookup)});
        const std::uint64_t repeats = lines != nullptr ? batch_.follow(*lines, record, lookup) : 0;
        if (repeats != 0) input.reader().repeated(repeats);
        puzzles_ += 1 + repeats;
    }
}

void Answerer::render(const Run& run, TextBuffer& /*text*/) {
    note(run.answers);
    for (std::size_t i = 0; i < run.answers.size(); ++i) {
        answer(run.line_of(i), run.board(i), run.kernel.lookup());
    }
}

}  // namespace tilebase::detail
