// tilebase: the fewest moves for each puzzle.
#include <atomic>
#include <cstring>

#include "query/batch/batch.hpp"
#include "query/cli/report.hpp"

namespace tilebase::detail {
namespace {

/// A distance and its line end, to be copied as one word whatever its size.
struct AnswerText {
    std::array<char, 3> bytes;
    std::uint8_t size;
};

/// By the distance's byte.
constexpr auto answer_texts = [] {
    std::array<AnswerText, 256> texts{};
    const auto digit = [](int value) { return static_cast<char>('0' + value); };
    for (int d = 0; d < depth_limit; ++d) {
        texts[d] =
            d < 10 ? AnswerText{{digit(d), '\n'}, 2} : AnswerText{{digit(d / 10), digit(d % 10), '\n'}, 3};
    }
    texts[static_cast<std::uint8_t>(Distance::Unsolvable)] = {{'-', '1', '\n'}, 3};
    return texts;
}();

char* write_answer(char* out, Distance distance) {
    const AnswerText text = answer_texts[static_cast<std::uint8_t>(distance)];
    std::memcpy(out, &text, sizeof text);
    return out + text.size;
}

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
        char* out = text.room(run.answers.size() * (prefix.size() + sizeof(AnswerText)));
        if (prefix.empty()) {
#pragma GCC unroll 8
            for (const Distance distance : run.answers) out = write_answer(out, distance);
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
                report_.write_start(out, record.line, record.board, BoardText(lookup.goal()), distance));
        }
        session_.out().commit(out);
    }

    void render_rows(const Run& run, TextBuffer& text) const {
        const Layout& layout = run.kernel.layout();
        const BoardText goal(run.kernel.lookup().goal());
        for (std::size_t i = 0; i < run.answers.size(); ++i) {
            const Board board = layout.board(run.bytes + i * layout.size());
            char* out = text.room(report_.room());
            text.commit(report_.write_end(
                report_.write_start(out, run.line + i * layout.line_ends(), board, goal, run.answers[i])));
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
