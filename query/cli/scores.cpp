#include "query/cli/scores.hpp"

#include "core/text.hpp"
#include "query/cli/inputs.hpp"
#include "query/cli/mark.hpp"

namespace tilebase::detail {
namespace {

std::string sheet_prefix(const Settings& settings, std::size_t sheet) {
    return settings.name_sheets ? name_of(settings.answers[sheet]) + ": " : "";
}

}  // namespace

Scores::Scores(Session& owner)
    : session(owner),
      right(std::max<std::size_t>(owner.settings().answers.size(), 1)),
      evidence(owner.tables().metric()) {}

void Scores::write_header() {
    const Settings& settings = session.settings();
    session.out().write(
        Report::header(settings.format, mark_keys, "distance", last_mark_keys(settings.rubric)));
    session.out().flush();
}

void Scores::compare_counts(std::size_t sheet, std::uint64_t answers) {
    if (answers == puzzles) return;
    session.raise(Status::BadInput);
    session.remark(formatted("{}the counts differ: {}, but {}", sheet_prefix(session.settings(), sheet),
                             counted(puzzles, "puzzle"), counted(answers, "answer")));
}

void Scores::sum_up() {
    const Settings& settings = session.settings();
    if (puzzles == 0 && session.status() == Status::Fine) {
        session.complain(Status::BadInput, "there is no puzzle, so nothing was graded");
    }
    if (std::ranges::min(right) < puzzles) session.raise(Status::BadInput);
    if (std::ranges::max(right) * 2 < puzzles) {
        const std::string hint = evidence.hint(session.tables(), settings.rubric, settings.threads);
        if (!hint.empty()) session.remark(hint);
    }
    for (std::size_t sheet = 0; sheet < right.size() && settings.format == Format::Text; ++sheet) {
        session.out().write(
            formatted("{}{} of {} right\n", printable(sheet_prefix(settings, sheet)), right[sheet], puzzles));
    }
}

}  // namespace tilebase::detail
