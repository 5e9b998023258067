// tilebase: the fewest moves for each puzzle.
#include "query/cli/distance_text.hpp"
#include "query/cli/inputs.hpp"

namespace tilebase::detail {
namespace {

class Measuring {
public:
    Measuring(const Batch& batch, Desk& desk) : batch_(batch), desk_(desk), tables_(desk.session.tables()) {}

    void run() {
        batch_.visit(
            [&](const auto& listed, std::size_t first, std::size_t end) { measure(listed, first, end); },
            [&](const Puzzle& puzzle) {
                desk_.complain(puzzle.fault_line, puzzle.fault);
                desk_.report.write_fault(desk_.out, puzzle, {});
            },
            [&](std::span<const Distance> distances) { write(0, distances); });
        desk_.note(legal_, any_solvable_);
    }

private:
    void measure(const Listed<Board>& listed, std::size_t first, std::size_t end) {
        const auto goals = std::span(listed.goals).subspan(first, end - first);
        if (!tables_.may_search(goals)) {
            try {
                std::vector<Distance> distances(goals.size());
                tables_.distances(std::span(listed.boards).subspan(first, end - first), goals, distances);
                return write(first, distances);
            } catch (const TableError&) {
                // Up to the puzzle that meets the damage, the answers stand.
            }
        }
        measure_each(listed, first, end);
    }

    void measure(const Listed<LargeBoard>& listed, std::size_t first, std::size_t end) {
        measure_each(listed, first, end);
    }

    template <class AnyBoard>
    void measure_each(const Listed<AnyBoard>& listed, std::size_t first, std::size_t end) {
        Report& report = desk_.report;
        desk_.find_each(
            desk_.is_slow(listed, first, end), first, end,
            [&](const Tablebase& tables, std::size_t i) {
                return tables.distance(listed.boards[i], listed.goals[i]).value_or(unsolvable);
            },
            [&](std::size_t i, int distance) {
                ++legal_;
                any_solvable_ = any_solvable_ || distance != unsolvable;
                report.start_row(desk_.out, listed.lines[i], listed.boards[i], listed.goals[i], distance);
                if (desk_.session.settings().format == Format::Text) {
                    desk_.out.write(std::to_string(distance));
                }
                desk_.out.commit(report.write_end(desk_.out.room(report.room())));
            },
            [&](std::size_t i, std::string_view message) {
                any_solvable_ = true;
                desk_.write_unknown(listed, i, message, {});
            });
    }

    /// `first` is their place among the small ones, which text does not need.
    void write(std::size_t first, std::span<const Distance> distances) {
        legal_ += distances.size();
        any_solvable_ =
            any_solvable_ || std::ranges::any_of(distances, [](Distance d) { return d != unsolvable; });
        Report& report = desk_.report;
        Output& out = desk_.out;
        if (desk_.session.settings().format != Format::Text) {
            for (std::size_t i = first; const Distance distance : distances) {
                char* const row = report.write_start(out.room(report.room()), batch_.small.lines[i],
                                                     batch_.small.boards[i], batch_.small.goals[i], distance);
                out.commit(report.write_end(row));
                ++i;
            }
        } else if (report.prefix().empty()) {
            out.commit(write_distances(out.room(distances.size() * distance_text_size), distances,
                                       desk_.session.settings().simd));
        } else {
            for (const Distance distance : distances) {
                out.commit(write_distance(write_text(out.room(report.room()), report.prefix()), distance));
            }
        }
    }

    const Batch& batch_;
    Desk& desk_;
    const Tablebase& tables_;
    std::uint64_t legal_ = 0;
    bool any_solvable_ = false;
};

}  // namespace

void run_distance(Session& session) {
    const Format format = session.settings().format;
    session.out().write(Report::header(format, {}));
    work_through_inputs(session, {format != Format::Text,
                                  [](const Batch& batch, Desk& desk) { Measuring(batch, desk).run(); }});
}

}  // namespace tilebase::detail
