// tilebase solve: optimal moves, or short ones, for each puzzle.
#include "core/moves.hpp"
#include "query/cli/session.hpp"
#include "query/cli/show.hpp"

namespace tilebase::detail {
namespace {

class Solving {
public:
    Solving(const Batch& batch, Desk& desk) : batch_(batch), desk_(desk), settings_(desk.settings) {}

    void run() {
        batch_.visit([&](std::size_t first, std::size_t end) { solve(first, end - first); },
                     [&](const Puzzle& puzzle) { desk_.write_fault(puzzle); });
        desk_.note(batch_.boards.size(), any_solvable_);
    }

private:
    struct Solved {
        std::optional<Path> first;  // Nothing if it cannot be solved.
        std::vector<Path> others{};
        std::optional<int> at_least{};
    };

    void solve(std::size_t first, std::size_t count) {
        desk_.find_each(
            std::span(batch_.goals).subspan(first, count), 1,
            [&](const Tablebase& tables, std::size_t i) {
                return find(tables, batch_.boards[first + i], batch_.goals[first + i]);
            },
            [&](std::size_t i, const Solved& solved) { write(first + i, solved); },
            [&](std::size_t i, std::string_view message) {
                any_solvable_ = true;
                desk_.write_unknown(batch_, first + i, message);
            });
    }

    [[nodiscard]] Solved find(const Tablebase& tables, const Board& board, const Board& goal) const {
        if (settings_.quick_level) {
            auto quick = tables.quick_solve(board, goal, *settings_.quick_level);
            return quick ? Solved{std::move(quick->moves), {}, quick->at_least}
                         : Solved{.at_least = unsolvable};
        }
        if (!settings_.all) return {tables.solve(board, goal)};
        Solutions all = tables.solutions(board, goal);
        Solved solved{all.next()};
        while (auto path = all.next()) solved.others.push_back(std::move(*path));
        return solved;
    }

    void write(std::size_t i, const Solved& solved) {
        const Board& board = batch_.boards[i];
        const bool solvable = solved.first.has_value();
        const int length = solvable ? count_moves(*solved.first, metric_) : unsolvable;
        const bool json = settings_.format == Format::Jsonl;
        any_solvable_ = any_solvable_ || solvable;
        const auto written = [&](const Path& path) {
            return write_solution(board, path, settings_.rubric.moves, metric_, settings_.reverse);
        };
        std::string moves = solvable ? written(*solved.first) : "";
        for (const Path& path : solved.others) (moves += json ? R"(",")" : ",") += written(path);
        if (desk_.is_text()) {
            if (to_terminal_ && solved.at_least) moves += bounds(length, *solved.at_least);
            desk_.write_line(solvable ? std::string_view(moves) : "-1");
            if (settings_.show) show(board, batch_.goals[i], solved);
            return;
        }
        Rows& row = desk_.start_row(batch_, i, solved.at_least.value_or(length));
        if (solved.at_least) row.number(length);
        if (solvable) {
            settings_.all ? row.raw(json ? "[\"" + moves + "\"]" : '"' + moves + '"') : row.word(moves);
        }
        desk_.end_row();
    }

    static std::string bounds(int length, int at_least) {
        return formatted(
            "  ({}; {})", counted(length, "move"),
            length == at_least ? "the fewest" : formatted("at least {} are needed", with_commas(at_least)));
    }

    void show(const Board& board, const Board& goal, const Solved& solved) {
        const auto draw = [&](const Path& path) {
            const bool back = settings_.reverse;
            desk_.out.write(draw_steps(back ? goal : board, back ? reversed(path) : path,
                                       settings_.rubric.moves, metric_, wants_colour()));
        };
        if (solved.first) draw(*solved.first);
        if (!solved.first && to_terminal_) desk_.out.write(explain_unsolvable(board, goal));
        std::ranges::for_each(solved.others, draw);
    }

    const Batch& batch_;
    Desk& desk_;
    const Settings& settings_;
    Metric metric_ = desk_.session.tables().metric();
    bool to_terminal_ = (settings_.show || settings_.quick_level) && File::standard_output().is_terminal();
    bool any_solvable_ = false;
};

}  // namespace

void run_solve(Session& session) {
    const Settings& settings = session.settings();
    const Keys keys = settings.quick_level ? Keys{"at_least", "length", "moves", "error"}
                                           : Keys{"distance", "moves", "error"};
    if (settings.show && File::standard_output().is_terminal()) {
        session.out().write(legend(settings.rubric.moves));
    }
    write_header(session, keys);
    work_through_inputs(session, {keys, [](const Batch& batch, Desk& desk) { Solving(batch, desk).run(); }});
}

}  // namespace tilebase::detail
