// tilebase solve: optimal moves for each puzzle.
#include "query/cli/inputs.hpp"
#include "query/output/show.hpp"

namespace tilebase::detail {
namespace {

constexpr std::array<std::string_view, 1> keys{"moves"};

/// What a format puts around the moves.
struct MovesField {
    std::string_view open, between, close, unsolvable;
};

MovesField moves_field(Format format, bool all) {
    if (format == Format::Text) return {"", ",", "", "-1"};
    if (format == Format::Csv) return {all ? ",\"" : ",", ",", all ? "\"" : "", ","};
    return {all ? R"(,"moves":[")" : R"(,"moves":")", R"(",")", all ? "\"]" : "\"", R"(,"moves":null)"};
}

class Solving {
public:
    Solving(const Batch& batch, Desk& desk)
        : batch_(batch), desk_(desk), out_(desk.out), settings_(desk.session.settings()) {}

    void run() {
        batch_.visit([&](std::size_t first, std::size_t end) { solve_legal(first, end); },
                     [&](const Puzzle& puzzle) {
                         desk_.complain(puzzle.fault_line, puzzle.fault);
                         desk_.report.write_fault(out_, puzzle, keys);
                     },
                     [](std::span<const Distance>) {});
        desk_.note(batch_.boards.size(), any_solvable_);
    }

private:
    void solve_legal(std::size_t first, std::size_t end) {
        const auto goals = std::span(batch_.goals).subspan(first, end - first);
        const auto give_up = [&](std::size_t i, std::string_view message) {
            any_solvable_ = true;
            desk_.write_unknown(batch_, i, message, keys);
        };
        const auto find_first = [&](const Tablebase& tables, std::size_t i) {
            return tables.solve(batch_.boards[i], batch_.goals[i]);
        };
        const auto write_first = [&](std::size_t i, const std::optional<Path>& path) {
            write(i, path ? std::span(&*path, 1) : std::span<const Path>());
        };
        if (!settings_.all) return desk_.find_each(goals, first, end, find_first, write_first, give_up);

        const auto find_all = [&](const Tablebase& tables, std::size_t i) {
            std::vector<Path> paths;
            for (Solutions all = tables.solutions(batch_.boards[i], batch_.goals[i]);
                 auto path = all.next();) {
                paths.push_back(std::move(*path));
            }
            return paths;
        };
        desk_.find_each(
            goals, first, end, find_all, [&](std::size_t i, std::span<const Path> paths) { write(i, paths); },
            give_up);
    }

    /// No paths, for a puzzle that cannot be solved.
    void write(std::size_t i, std::span<const Path> paths) {
        Report& report = desk_.report;
        const Board& board = batch_.boards[i];
        any_solvable_ = any_solvable_ || !paths.empty();
        const auto distance = paths.empty() ? unsolvable : static_cast<Distance>(paths[0].size());
        char* row =
            report.write_start(out_.room(report.room()), batch_.lines[i], board, batch_.goals[i], distance);
        out_.commit(write_text(row, paths.empty() ? field_.unsolvable : field_.open));
        for (const Path& path : paths) {
            row = write_path(out_.room(path.size() * move_text_size + field_.between.size()), board, path,
                             settings_.rubric.moves);
            out_.commit(write_text(row, &path == &paths.back() ? field_.close : field_.between));
        }
        out_.commit(report.write_end(out_.room(report.room())));
        if (!settings_.show) return;
        if (paths.empty() && File::standard_output().is_terminal()) {
            out_.write(explain_unsolvable(board, batch_.goals[i]));
        }
        for (const Path& path : paths) {
            out_.write(draw_steps(board, path, settings_.rubric.moves, wants_colour()));
        }
    }

    const Batch& batch_;
    Desk& desk_;
    Output& out_;
    const Settings& settings_;
    MovesField field_ = moves_field(settings_.format, settings_.all);
    bool any_solvable_ = false;
};

}  // namespace

void run_solve(Session& session) {
    session.out().write(Report::header(session.settings().format, keys));
    if (session.settings().show && File::standard_output().is_terminal()) {
        session.out().write(legend(session.settings().rubric.moves));
    }
    work_through_inputs(session, {true, [](const Batch& batch, Desk& desk) { Solving(batch, desk).run(); }});
}

}  // namespace tilebase::detail
