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
        : batch_(batch),
          desk_(desk),
          out_(desk.out),
          settings_(desk.session.settings()),
          tables_(desk.session.tables()) {}

    void answer() {
        batch_.visit(
            [&](std::size_t first, std::size_t end) {
                for (; first < end; ++first)
                    answer(batch_.lines[first], batch_.boards[first], batch_.goals[first]);
            },
            [&](const Puzzle& puzzle) {
                desk_.complain(puzzle.fault_line, puzzle.fault);
                desk_.report.write_fault(out_, puzzle, keys);
            },
            [](std::span<const Distance>) {});
        desk_.note(batch_.boards.size(), any_solvable_);
    }

private:
    void answer(std::uint64_t line, const Board& board, const Board& goal) {
        const auto path = tables_.solve(board, goal);
        const Report& report = desk_.report;
        const auto distance = path ? static_cast<Distance>(path->size()) : unsolvable;
        out_.commit(report.write_start(out_.room(report.room()), line, board, goal, distance));
        out_.write(path ? field_.open : field_.unsolvable);
        if (path) {
            any_solvable_ = true;
            std::string_view before;
            for_each_path(board, goal, *path, [&](const Path& moves) {
                char* const row = out_.room(field_.between.size() + moves.size() * move_text_size);
                out_.commit(write_path(write_text(row, std::exchange(before, field_.between)), board, moves,
                                       settings_.moves));
            });
            out_.write(field_.close);
        }
        out_.commit(report.write_end(out_.room(report.room())));
        if (!path || !settings_.show) return;
        for_each_path(board, goal, *path, [&](const Path& moves) {
            out_.write(draw_steps(board, moves, settings_.moves, wants_colour()));
        });
    }

    template <class Visit>
    void for_each_path(const Board& board, const Board& goal, const Path& first, const Visit& visit) const {
        if (!settings_.all) return visit(first);
        for (Solutions solutions = tables_.solutions(board, goal); const auto path = solutions.next();)
            visit(*path);
    }

    const Batch& batch_;
    Desk& desk_;
    Output& out_;
    const Settings& settings_;
    const Tablebase& tables_;
    MovesField field_ = moves_field(settings_.format, settings_.all);
    bool any_solvable_ = false;
};

}  // namespace

void run_solve(Session& session) {
    session.out().write(Report::header(session.settings().format, keys));
    answer_inputs(session, {true, [](const Batch& batch, Desk& desk) { Solving(batch, desk).answer(); }});
}

}  // namespace tilebase::detail
