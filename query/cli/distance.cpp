// tilebase: the fewest moves for each puzzle.
#include "query/cli/inputs.hpp"
#include "query/output/distance_text.hpp"

namespace tilebase::detail {
namespace {

class Measuring {
public:
    Measuring(const Batch& batch, Desk& desk) : batch_(batch), desk_(desk), tables_(desk.session.tables()) {}

    void run() {
        batch_.visit([&](std::size_t first, std::size_t end) { measure_legal(first, end); },
                     [&](const Puzzle& puzzle) {
                         desk_.complain(puzzle.fault_line, puzzle.fault);
                         desk_.report.write_fault(desk_.out, puzzle, {});
                     },
                     [&](std::span<const Distance> distances) { write(0, distances); });
        desk_.note(legal_, any_solvable_);
    }

private:
    void measure_legal(std::size_t first, std::size_t end) {
        const auto goals = std::span(batch_.goals).subspan(first, end - first);
        if (!tables_.may_search(goals)) {
            try {
                std::vector<Distance> distances(goals.size());
                tables_.distances(std::span(batch_.boards).subspan(first, end - first), goals, distances);
                return write(first, distances);
            } catch (const TableError&) {
                // Up to the puzzle that meets the damage, the answers stand.
            }
        }
        desk_.find_each(
            goals, first, end,
            [&](const Tablebase& tables, std::size_t i) {
                return static_cast<Distance>(
                    tables.distance(batch_.boards[i], batch_.goals[i]).value_or(unsolvable));
            },
            [&](std::size_t i, Distance distance) {
                write(i, {&distance, 1});
            },
            [&](std::size_t i, std::string_view message) {
                any_solvable_ = true;
                desk_.write_unknown(batch_, i, message, {});
            });
    }

    /// `first` is their place in the batch, which text does not need.
    void write(std::size_t first, std::span<const Distance> distances) {
        legal_ += distances.size();
        any_solvable_ =
            any_solvable_ || std::ranges::any_of(distances, [](Distance d) { return d != unsolvable; });
        Report& report = desk_.report;
        Output& out = desk_.out;
        if (desk_.session.settings().format != Format::Text) {
            for (std::size_t i = first; const Distance distance : distances) {
                char* const row = report.write_start(out.room(report.room()), batch_.lines[i],
                                                     batch_.boards[i], batch_.goals[i], distance);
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
