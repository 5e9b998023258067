// tilebase estimate: the textbook's heuristics for each puzzle.
#include "query/cli/session.hpp"

namespace tilebase::detail {
namespace {

void write_estimates(const Batch& batch, Desk& desk) {
    std::vector<Estimates> all(batch.boards.size());
    estimate(batch.boards, batch.goals, all);
    const auto write = [&](std::size_t i, std::size_t end) {
        for (; i < end; ++i) {
            const auto [misplaced, manhattan, conflicts] = all[i];
            desk.is_text() ? desk.write_line(formatted("{} {} {}", misplaced, manhattan, conflicts))
                           : desk.start_row(batch, i, misplaced).number(manhattan).number(conflicts).end();
        }
    };
    const auto refuse = [&](Puzzle puzzle) {
        puzzle.kind =
            Puzzle::Kind::Invalid;  // A grid with a wrong tile has a distance of -1, but no estimate.
        desk.write_fault(puzzle);
    };
    batch.visit(write, refuse);
}

}  // namespace

void run_estimate(Session& session) {
    const Task task{{"misplaced", "manhattan", "linear_conflict", "error"}, write_estimates};
    write_header(session, task.keys);
    work_through_inputs(session, task);
}

}  // namespace tilebase::detail
