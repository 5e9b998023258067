// tilebase: the fewest moves for each puzzle.
#include <atomic>

#include "query/batch/answer_text.hpp"
#include "query/batch/batch.hpp"
#include "query/cli/report.hpp"

namespace tilebase::detail {
namespace {

class Distances final : public Sink {
public:
    explicit Distances(Session& session)
        : session_(session),
          text_(session.settings().format == Format::Text),
          report_(session, false),
          batch_(*this, session.settings().threads, session.settings().simd) {}

    void answer(Input& input) {
        report_.begin_input(input);
        Lines* const lines = input.lines();
        for (Record record;;) {
            if (lines != nullptr) batch_.mark(*lines);
            if (!input.next(record)) return;
            if (record.kind != Record::Kind::Puzzle) {
                report_.write_fault(record);
                continue;
            }
            const Lookup& lookup = session_.lookup(record);
            answer(record, lookup);
            if (const std::uint64_t repeats = lines != nullptr ? batch_.follow(*lines, record, lookup) : 0) {
                input.reader().repeated(repeats);
                hint_.note(repeats, batch_solvable_);
            }
        }
    }

    void finish() { hint_.give(session_); }

    void render(const Run& run, TextBuffer& text) const override {
        const auto solvable = [](Distance distance) { return distance != Distance::Unsolvable; };
        if (!batch_solvable_ && std::ranges::any_of(run.answers, solvable)) batch_solvable_ = true;
        if (!text_) return render_rows(run, text);

        const std::string_view prefix = report_.prefix();
        char* out = text.room(run.answers.size() * (prefix.size() + answer_text_size));
        if (prefix.empty()) {
            out = run.kernel.write(out, run.answers);
        } else {
            for (const Distance distance : run.answers) out = write_answer(write_text(out, prefix), distance);
        }
        text.commit(out);
    }

    void write(std::string_view text) override { session_.out().write(text); }

private:
    void answer(const Record& record, const Lookup& lookup) {
        const Distance distance = lookup.distance(record.board);
        hint_.note(1, distance != Distance::Unsolvable);
        char* out = session_.out().room(report_.room());
        if (text_) {
            out = write_answer(write_text(out, report_.prefix()), distance);
        } else {
            out = report_.write_end(
                report_.write_start(out, record.line, record.board, lookup.goal(), distance));
        }
        session_.out().commit(out);
    }

    void render_rows(const Run& run, TextBuffer& text) const {
        const Layout& layout = run.kernel.layout();
        const Board& goal = run.kernel.lookup().goal();
        for (std::size_t i = 0; i < run.answers.size(); ++i) {
            const Board board = layout.board(run.bytes + i * layout.size());
            char* out = text.room(report_.room());
            text.commit(report_.write_end(
                report_.write_start(out, run.line + i * run.lines_each, board, goal, run.answers[i])));
        }
    }

    Session& session_;
    bool text_;
    Report report_;
    Batch batch_;
    GoalHint hint_;
    mutable std::atomic<bool> batch_solvable_ = false;
};

}  // namespace

void run_distance(Session& session) {
    Distances distances(session);
    for_each_input(session, [&](Input& input) { distances.answer(input); });
    distances.finish();
}

}  // namespace tilebase::detail
