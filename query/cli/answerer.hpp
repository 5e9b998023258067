#pragma once

#include <atomic>

#include "query/batch/batch.hpp"
#include "query/cli/report.hpp"

namespace tilebase::detail {

/// A command that prints one line for each record. It takes the batch path wherever that applies.
class Answerer : public Sink {
public:
    /// With more than one thread, `render` must be overridden.
    Answerer(Session& session, bool with_moves, int threads)
        : session_(session), report_(session, with_moves), batch_(*this, threads, session.settings().simd) {}

    void answer_all();

    /// Calls `answer` for each record.
    void render(const Run& run, TextBuffer& text) override;
    void write(std::string_view text) override { session_.out().write(text); }

protected:
    /// Prints the line for a legal board, and returns its distance.
    virtual Distance answer(std::uint64_t line, const Board& board, const Lookup& lookup) = 0;

    /// Threads may share this.
    void note(std::span<const Distance> answers) {
        const auto solvable = [](Distance distance) { return distance != Distance::Unsolvable; };
        if (!any_solvable_ && std::ranges::any_of(answers, solvable)) any_solvable_ = true;
    }

    [[nodiscard]] const Settings& settings() const { return session_.settings(); }
    [[nodiscard]] Output& out() const { return session_.out(); }
    [[nodiscard]] const Report& report() const { return report_; }

private:
    void answer_input(Input& input);

    Session& session_;
    Report report_;
    Batch batch_;
    std::uint64_t puzzles_ = 0;
    std::atomic<bool> any_solvable_ = false;
};

}  // namespace tilebase::detail
