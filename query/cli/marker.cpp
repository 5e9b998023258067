#include "query/cli/marker.hpp"

#include "core/text.hpp"
#include "query/cli/show.hpp"
#include "query/grade/grade.hpp"

namespace tilebase::detail {

Marker::Marker(Desk& desk, const std::string& answers, bool one_of_several)
    : desk_(desk), settings_(desk.session.settings()), text_(settings_.format == Format::Text) {
    if (!text_) answers_ = text_value(settings_.format, answers);
    if (text_ && one_of_several) answers_ = answers + ": ";
}

template <class AnyBoard>
void Marker::graded(const Question<AnyBoard>& question, std::optional<std::string_view> answer,
                    const GradeOf<AnyBoard>& grade) {
    const bool is_right = answer && grade.verdict == Verdict::Right;
    right += is_right ? 1 : 0;
    const bool spilled = answer == spilled_answer;
    const auto why = [&] {
        return spilled ? std::string(spilled_answer) : why_wrong(grade, *answer, settings_.rubric);
    };
    if (text_) {
        if (!answer || (is_right && grade.distances.empty())) {
            return;  // The counts tell of answers that are missing.
        }
        const std::string mistakes = name_mistakes(grade.distances);
        if (is_right && !mistakes.empty()) write_line(question.line, "right, but " + mistakes);
        if (is_right) return;
        write_line(question.line, mistakes.empty() ? why() : formatted("{}; {}", why(), mistakes));
        if (settings_.show) show(question, grade);
        return;
    }
    desk_.report.start_row(desk_.out, question.line, question.board, question.goal, grade.distance);
    const auto& column = settings_.reading.answer_column;
    const std::string error = grade.verdict == Verdict::Missing && column
                                  ? "there is no answer in column " + in_quotes(column->text)
                              : spilled ? why()
                                        : error_of(grade, answer.value_or(""), settings_.rubric);
    end_row(to_string(grade.verdict), {grade.length, grade.first_mistake, grade.left}, error, grade.distances,
            grade.answer);
}

template <class AnyBoard>
void Marker::unknown(const Question<AnyBoard>& question, std::string_view message) {
    if (text_) return write_line(question.line, formatted("unknown: {}", message));
    desk_.report.start_row(desk_.out, question.line, question.board, question.goal, distance_not_known);
    end_row("unknown", {}, message);
}

void Marker::faulty(const Puzzle& puzzle, std::optional<std::string_view> answer) {
    const Extracted reply =
        answer ? read_reply(*answer, nullptr, nullptr, settings_.rubric, desk_.session.tables().metric())
               : Extracted{{}, {Answer::Kind::Missing}};
    faulty(puzzle, reply, answer.has_value());
}

void Marker::faulty(const Puzzle& puzzle, const Extracted& reply, bool answered) {
    const bool invalid = puzzle.kind == Puzzle::Kind::Invalid;
    const Answer& read = reply.answer;
    const bool is_right = !invalid && read.says_unsolvable();
    right += is_right ? 1 : 0;
    if (text_) {
        if (is_right || !answered) return;
        return write_line(puzzle.line, (invalid ? "cannot be graded: "
                                                : "wrong distance: the puzzle is unsolvable, since ") +
                                           puzzle.fault);
    }
    desk_.report.start_fault(desk_.out, puzzle);
    if (is_right) {
        return end_row(to_string(Verdict::Right), {.length = unsolvable}, puzzle.fault, {}, reply.text);
    }
    const Verdict verdict = read.kind == Answer::Kind::Missing      ? Verdict::Missing
                            : read.kind == Answer::Kind::Unreadable ? Verdict::Unreadable
                                                                    : Verdict::WrongDistance;
    end_row(invalid ? "invalid" : to_string(verdict), {}, puzzle.fault, {}, reply.text);
}

void Marker::unreadable(std::uint64_t line, const std::string& why) {
    if (text_) return write_line(line, why);
    desk_.report.start_fault(desk_.out, {.line = line});
    end_row(to_string(Verdict::Unreadable), {}, why);
}

void Marker::write_line(std::uint64_t line, std::string_view text) {
    desk_.out.write(printable(formatted("{}{}: {}", answers_, desk_.place(line), text)) + "\n");
}

void Marker::end_row(std::string_view verdict, const Mark& mark, std::string_view error,
                     std::span<const Distance> distances, const std::optional<std::string>& answer) {
    write_mark(desk_.out, settings_.format, answers_, verdict, mark);
    desk_.report.end_row(desk_.out, {}, error,
                         last_mark_fields(settings_.format, settings_.rubric, distances, answer));
}

template <class AnyBoard>
void Marker::show(const Question<AnyBoard>& question, const GradeOf<AnyBoard>& grade) {
    if (grade.distance == unsolvable) {
        return desk_.out.write(explain_unsolvable(LargeBoard(question.board), LargeBoard(question.goal)));
    }
    if (grade.distance == distance_not_known) return;  // Nor would a way on be.
    try {
        const Path path = desk_.session.tables().solve(grade.last_right, question.goal).value();
        const MoveStyle style = settings_.rubric.moves;
        const Metric metric = desk_.session.tables().metric();
        const std::string where =
            grade.first_mistake
                ? formatted("move {} is the first mistake; from the board before it", *grade.first_mistake)
            : grade.last_right == question.board ? "from the start"
                                                 : "from where it stops";
        desk_.out.write(path.empty() ? formatted("{}, no move is needed\n", where)
                                     : formatted("{}, an optimal way is {}\n", where,
                                                 write_moves(grade.last_right, path, style, metric)));
        desk_.out.write(draw_steps(LargeBoard(grade.last_right), path, style, metric, wants_colour()));
    } catch (const TimedOut&) {
        desk_.out.write("the search for an optimal way ran out of time\n");
    }
}

template void Marker::graded(const Question<Board>&, std::optional<std::string_view>, const Grade&);
template void Marker::graded(const Question<LargeBoard>&, std::optional<std::string_view>, const LargeGrade&);
template void Marker::unknown(const Question<Board>&, std::string_view);
template void Marker::unknown(const Question<LargeBoard>&, std::string_view);

}  // namespace tilebase::detail
