// tilebase solve: optimal moves, or short ones, for each puzzle.
#include "core/metric.hpp"
#include "core/text.hpp"
#include "query/cli/inputs.hpp"
#include "query/cli/show.hpp"

namespace tilebase::detail {
namespace {

constexpr std::array<std::string_view, 1> keys{"moves"};
constexpr std::array<std::string_view, 2> quick_keys{"length", "moves"};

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
        batch_.visit(
            [&](const auto& listed, std::size_t first, std::size_t end) {
                settings_.quick_level ? solve_quickly(listed, first, end) : solve(listed, first, end);
            },
            [&](const Puzzle& puzzle) { write_fault(puzzle); }, [](std::span<const Distance>) {});
        desk_.note(batch_.small.boards.size() + batch_.large.boards.size(), any_solvable_);
    }

private:
    void write_fault(const Puzzle& puzzle) {
        desk_.complain(puzzle.fault_line, puzzle.fault);
        if (!settings_.quick_level) return desk_.report.write_fault(out_, puzzle, keys);
        if (puzzle.kind == Puzzle::Kind::Invalid || settings_.format == Format::Text) {
            return desk_.report.write_fault(out_, puzzle, quick_keys);
        }
        desk_.report.start_fault(out_, puzzle);
        write_length(unsolvable);
        desk_.report.end_row(out_, keys, puzzle.fault);
    }

    template <class AnyBoard>
    void solve(const Listed<AnyBoard>& listed, std::size_t first, std::size_t end) {
        const bool slow = desk_.is_slow(listed, first, end);
        const auto give_up = [&](std::size_t i, std::string_view message) {
            any_solvable_ = true;
            desk_.write_unknown(listed, i, message, keys);
        };
        const auto write_all = [&](std::size_t i, std::span<const Path> paths) {
            const int distance = paths.empty() ? unsolvable : count_moves(paths[0], metric_);
            desk_.report.start_row(out_, listed.lines[i], listed.boards[i], listed.goals[i], distance);
            write_paths(listed.boards[i], listed.goals[i], paths);
        };
        const auto find_first = [&](const Tablebase& tables, std::size_t i) {
            return tables.solve(listed.boards[i], listed.goals[i]);
        };
        const auto write_first = [&](std::size_t i, const std::optional<Path>& path) {
            write_all(i, path ? std::span(&*path, 1) : std::span<const Path>());
        };
        if (!settings_.all) return desk_.find_each(slow, first, end, find_first, write_first, give_up);

        const auto find_all = [&](const Tablebase& tables, std::size_t i) {
            std::vector<Path> paths;
            for (Solutions all = tables.solutions(listed.boards[i], listed.goals[i]);
                 auto path = all.next();) {
                paths.push_back(std::move(*path));
            }
            return paths;
        };
        desk_.find_each(slow, first, end, find_all, write_all, give_up);
    }

    template <class AnyBoard>
    void solve_quickly(const Listed<AnyBoard>& listed, std::size_t first, std::size_t end) {
        const bool slow =
            std::ranges::any_of(std::span(listed.boards).subspan(first, end - first),
                                [](const AnyBoard& board) { return board.shape().cells() > small_cells; });
        const auto find = [&](const Tablebase& tables, std::size_t i) {
            return tables.quick_solve(LargeBoard(listed.boards[i]), LargeBoard(listed.goals[i]),
                                      *settings_.quick_level);
        };
        const auto write = [&](std::size_t i, const std::optional<QuickSolution>& found) {
            const LargeBoard board(listed.boards[i]);
            const LargeBoard goal(listed.goals[i]);
            const int length = found ? count_moves(found->moves, metric_) : unsolvable;
            desk_.report.start_row(out_, listed.lines[i], board, goal, found ? found->at_least : unsolvable);
            write_length(length);
            std::string bounds;
            if (found && settings_.format == Format::Text && to_terminal_) {
                bounds = formatted("  ({}; {})", counted(length, "move"),
                                   length == found->at_least
                                       ? "the fewest"
                                       : formatted("at least {} are needed", with_commas(found->at_least)));
            }
            write_paths(board, goal, found ? std::span(&found->moves, 1) : std::span<const Path>(), bounds);
        };
        desk_.find_each(slow, first, end, find, write,
                        [](std::size_t, std::string_view) {});  // It never gives up.
    }

    void write_length(int length) {
        if (settings_.format == Format::Csv) out_.write(formatted(",{}", length));
        if (settings_.format == Format::Jsonl) out_.write(formatted(R"(,"length":{})", length));
    }

    void write_path(const Board& from, const Path& path) {
        if (metric_ == Metric::Multi) return write_path(LargeBoard(from), path);
        out_.commit(
            detail::write_path(out_.room(path.size() * move_text_size), from, path, settings_.rubric.moves));
    }
    void write_path(const LargeBoard& from, const Path& path) {
        out_.write(write_moves(from, path, settings_.rubric.moves, metric_));
    }

    /// The rest of a row. No paths, for a puzzle that cannot be solved.
    template <class AnyBoard>
    void write_paths(const AnyBoard& board, const AnyBoard& goal, std::span<const Path> paths,
                     std::string_view remark = "") {
        std::vector<Path> scrambles;
        if (settings_.reverse) {
            std::ranges::transform(paths, std::back_inserter(scrambles), reversed);
            paths = scrambles;
        }
        const AnyBoard& from = settings_.reverse ? goal : board;
        any_solvable_ = any_solvable_ || !paths.empty();
        out_.write(paths.empty() ? field_.unsolvable : field_.open);
        for (const Path& path : paths) {
            write_path(from, path);
            out_.write(&path == &paths.back() ? field_.close : field_.between);
        }
        out_.write(remark);
        out_.commit(desk_.report.write_end(out_.room(desk_.report.room())));
        if (!settings_.show) return;
        if (paths.empty() && to_terminal_) {
            out_.write(explain_unsolvable(LargeBoard(board), LargeBoard(goal)));
        }
        for (const Path& path : paths) {
            out_.write(draw_steps(LargeBoard(from), path, settings_.rubric.moves, metric_, wants_colour()));
        }
    }

    const Batch& batch_;
    Desk& desk_;
    Output& out_;
    const Settings& settings_;
    Metric metric_ = desk_.session.tables().metric();
    MovesField field_ = moves_field(settings_.format, settings_.all);
    bool to_terminal_ = (settings_.show || settings_.quick_level) && File::standard_output().is_terminal();
    bool any_solvable_ = false;
};

}  // namespace

void run_solve(Session& session) {
    const bool quick = session.settings().quick_level.has_value();
    const std::string_view distance_key = quick ? "at_least" : "distance";
    session.out().write(Report::header(session.settings().format,
                                       quick ? std::span<const std::string_view>(quick_keys) : keys,
                                       distance_key));
    if (session.settings().show && File::standard_output().is_terminal()) {
        session.out().write(legend(session.settings().rubric.moves));
    }
    work_through_inputs(session, {true, [](const Batch& batch, Desk& desk) { Solving(batch, desk).run(); },
                                  false, distance_key});
}

}  // namespace tilebase::detail
