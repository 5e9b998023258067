// tilebase check: grades somebody's answers.
#include <deque>

#include "query/cli/answer_file.hpp"
#include "query/cli/check_whole.hpp"
#include "query/cli/marker.hpp"

namespace tilebase::detail {
namespace {

using Reply = std::optional<std::string_view>;

/// One batch. A thread touches the scores and the files only in its turn.
class Checking {
public:
    Checking(const Batch& batch, Desk& desk, Scores& scores, std::deque<AnswerFile>& files)
        : batch_(batch), desk_(desk), scores_(scores), files_(files), sheets_(scores.right.size()) {
        for (const std::string& path : desk.session.settings().answers) {
            markers_.emplace_back(desk, name_of(path), desk.session.settings().name_sheets);
        }
        if (markers_.empty()) markers_.emplace_back(desk, desk.input, false);
    }

    void run() {
        if (!files_.empty()) desk_.out.await_turn();
        batch_.visit(
            [&](const auto& listed, std::size_t first, std::size_t end) {
                while (first < end) first += check_legal(listed, first, end);
            },
            [&](const Puzzle& puzzle) {
                desk_.complain(puzzle.fault_line, puzzle.fault);
                take_replies(1);
                for (std::size_t sheet = 0; sheet < sheets_; ++sheet) {
                    markers_[sheet].faulty(puzzle, files_.empty() ? Reply(puzzle.answer) : replies_[sheet]);
                }
            },
            [](std::span<const Distance>) {});

        desk_.out.await_turn();
        scores_.puzzles += batch_.size();
        for (std::size_t sheet = 0; sheet < sheets_; ++sheet) {
            scores_.right[sheet] += markers_[sheet].right;
            if (markers_[sheet].right < batch_.size()) desk_.session.raise(Status::BadInput);
        }
        if (!files_.empty()) return;
        const auto keep_each = [&](const auto& listed) {
            for (std::size_t i = 0; i < listed.boards.size() && !scores_.evidence.is_full(); ++i) {
                keep_evidence(listed, i, listed.answer(i));
            }
        };
        keep_each(batch_.small);
        keep_each(batch_.large);
    }

private:
    /// From each file in turn, for one puzzle and for as many more as are at hand. Returns how many that is.
    std::size_t take_replies(std::size_t most) {
        if (files_.empty()) return most;
        const auto ready = [&] { return std::ranges::all_of(files_, &AnswerFile::ready); };
        if (!ready()) desk_.out.flush();
        replies_.clear();
        do {
            for (AnswerFile& file : files_) replies_.push_back(file.next());
        } while (replies_.size() < most * sheets_ && ready());
        return replies_.size() / sheets_;
    }

    /// Returns how many it has checked.
    template <class AnyBoard>
    std::size_t check_legal(const Listed<AnyBoard>& listed, std::size_t first, std::size_t end) {
        const std::size_t count = take_replies(end - first);
        // Each job is one sheet's reply to one puzzle.
        const auto puzzle = [&](std::size_t job) { return first + (sheets_ == 1 ? job : job / sheets_); };
        const auto marker = [&](std::size_t job) -> Marker& {
            return markers_[job - (puzzle(job) - first) * sheets_];
        };
        const auto reply = [&](std::size_t job) {
            return files_.empty() ? Reply(listed.answer(first + job)) : replies_[job];
        };
        const auto question = [&](std::size_t job) {
            const std::size_t i = puzzle(job);
            return Marker::Question<AnyBoard>{listed.lines[i], listed.boards[i], listed.goals[i]};
        };
        const Settings& settings = desk_.session.settings();
        desk_.find_each(
            desk_.is_slow(listed, first, first + count), 0, count * sheets_,
            [&](const Tablebase& tables, std::size_t job) {
                const auto asked = question(job);
                if (reply(job)) return tables.grade(asked.board, *reply(job), asked.goal, settings.rubric);
                // Only a row has a use for the distance.
                if (settings.format == Format::Text) return GradeOf<AnyBoard>{Verdict::Missing};
                return tables.grade(asked.board, "null", asked.goal, settings.rubric);
            },
            [&](std::size_t job, const GradeOf<AnyBoard>& grade) {
                marker(job).graded(question(job), reply(job), grade);
            },
            [&](std::size_t job, std::string_view message) { marker(job).unknown(question(job), message); });
        for (std::size_t job = 0; job < replies_.size() && !scores_.evidence.is_full(); ++job) {
            keep_evidence(listed, puzzle(job), replies_[job]);
        }
        return count;
    }

    template <class AnyBoard>
    void keep_evidence(const Listed<AnyBoard>& listed, std::size_t i, Reply reply) {
        if (!reply) return;
        scores_.evidence.add(LargeBoard(listed.boards[i]), LargeBoard(listed.goals[i]), listed.has_goal[i],
                             *reply, desk_.is_slow(listed, i, i + 1));
    }

    const Batch& batch_;
    Desk& desk_;
    Scores& scores_;
    std::deque<AnswerFile>& files_;
    std::size_t sheets_;
    std::vector<Marker> markers_;
    std::vector<Reply> replies_;  // By job, if they are from files.
};

/// Answers that are one to a line, or to a record.
void check_records(Scores& scores) {
    Session& session = scores.session;
    std::function<void(std::string_view)> complain;
    if (session.settings().name_sheets) {  // Then a bad file costs no other.
        complain = [&session](std::string_view message) { session.complain(Status::Failure, message); };
    }
    std::deque<AnswerFile> files;
    for (const std::string& path : session.settings().answers) files.emplace_back(path, complain);
    scores.write_header();
    work_through_inputs(
        session, {true, [&](const Batch& batch, Desk& desk) { Checking(batch, desk, scores, files).run(); },
                  !files.empty()});
    for (std::size_t sheet = 0; sheet < files.size(); ++sheet) {
        scores.compare_counts(sheet, files[sheet].count(scores.puzzles));
    }
}

}  // namespace

void run_check(Session& session) {
    const Settings& settings = session.settings();
    Scores scores(session);
    try {
        if (settings.reading.answer_column || !(settings.rubric.trace || settings.rubric.extract)) {
            check_records(scores);
        } else if (settings.answers.empty()) {
            check_traces(scores);
        } else {
            check_whole_answers(scores);
        }
    } catch (const WriteError&) {
        session.raise(Status::BadInput);  // The answers that were never graded are not right.
        throw;
    }
    scores.sum_up();
}

}  // namespace tilebase::detail
