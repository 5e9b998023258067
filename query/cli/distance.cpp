// tilebase: the fewest moves for each puzzle.
#include "query/cli/session.hpp"
#include "query/lookup/kernel.hpp"

namespace tilebase::detail {
namespace {

class Measuring {
public:
    Measuring(const Batch& batch, Desk& desk, Simd simd) : batch_(batch), desk_(desk), simd_(simd) {}

    void run() {
        batch_.visit([&](std::size_t first, std::size_t end) { measure(first, end - first); },
                     [&](const Puzzle& puzzle) { desk_.write_fault(puzzle); },
                     [&](std::span<const Distance> distances) { write(0, distances); });
        desk_.note(legal_, any_solvable_);
    }

private:
    void measure(std::size_t first, std::size_t count) {
        const auto boards = std::span(batch_.boards).subspan(first, count);
        const auto goals = std::span(batch_.goals).subspan(first, count);
        if (const Tablebase& tables = desk_.session.tables();
            !desk_.settings.stats && !tables.may_search(goals)) {
            try {
                std::vector<Distance> distances(count);
                tables.distances(boards, goals, distances);
                return write(first, distances);
            } catch (const TableError&) {
                // Up to the puzzle that meets the damage, the answers stand.
            }
        }
        desk_.find_each(
            goals, 1,
            [&](const Tablebase& tables, std::size_t i) {
                return static_cast<Distance>(tables.distance(boards[i], goals[i]).value_or(unsolvable));
            },
            [&](std::size_t i, Distance distance) {
                if (!desk_.settings.stats) return write(first + i, {&distance, 1});
                desk_.start_row(batch_, first + i, distance);
                desk_.end_row();
            },
            [&](std::size_t i, std::string_view message) {
                any_solvable_ = true;
                desk_.write_unknown(batch_, first + i, message);
            });
    }

    /// `first` is their place in the batch's lists, which text does not need.
    void write(std::size_t first, std::span<const Distance> distances) {
        legal_ += distances.size();
        any_solvable_ =
            any_solvable_ || std::ranges::any_of(distances, [](Distance d) { return d != unsolvable; });
        Output& out = desk_.out;
        if (!desk_.is_text()) {
            for (const Distance distance : distances) desk_.start_row(batch_, first++, distance).end();
        } else if (desk_.prefix.empty() && !batch_.has_large) {
            out.commit(write_distances(out.room(distances.size() * distance_text_size), distances, simd_));
        } else {
            for (const Distance distance : distances) desk_.write_line(std::to_string(distance));
        }
    }

    const Batch& batch_;
    Desk& desk_;
    Simd simd_;
    std::uint64_t legal_ = 0;
    bool any_solvable_ = false;
};

}  // namespace

void run_distance(Session& session) {
    const Task task{.keys = {"distance", "error"},
                    .work = [simd = allowed_simd()](const Batch& batch,
                                                    Desk& desk) { Measuring(batch, desk, simd).run(); },
                    .needs_boards = session.settings().format != Format::Text};
    write_header(session, task.keys);
    work_through_inputs(session, task);
}

}  // namespace tilebase::detail
