// tilebase check: grades somebody's answers.
#include <deque>

#include "platform/text.hpp"
#include "query/cli/answer_file.hpp"
#include "query/cli/marker.hpp"
#include "query/cli/suggestion.hpp"
#include "query/input/trace.hpp"
#include "query/output/mark.hpp"

namespace tilebase::detail {
namespace {

using Reply = std::optional<std::string_view>;

/// What outlasts a batch. A thread touches it only in its turn. The answers come in *sheets*: one for each
/// file of them, or else one for all the inputs.
struct Scores {
    explicit Scores(Session& session) : right(std::max<std::size_t>(session.settings().answers.size(), 1)) {
        std::function<void(std::string_view)> complain;
        if (right.size() > 1) {  // Then a bad file costs no other.
            complain = [&session](std::string_view message) { session.complain(Status::Failure, message); };
        }
        for (const std::string& path : session.settings().answers) files.emplace_back(path, complain);
    }

    std::deque<AnswerFile> files;
    std::vector<std::uint64_t> right;  // By sheet.
    std::uint64_t puzzles = 0;
    Evidence evidence;
};

class Checking {
public:
    Checking(const Batch& batch, Desk& desk, Scores& scores)
        : batch_(batch), desk_(desk), scores_(scores), sheets_(scores.right.size()) {
        for (const std::string& path : desk.session.settings().answers) {
            markers_.emplace_back(desk, name_of(path), sheets_ > 1);
        }
        if (markers_.empty()) markers_.emplace_back(desk, desk.input, false);
    }

    void run() {
        if (!scores_.files.empty()) desk_.out.await_turn();
        batch_.visit(
            [&](const auto& listed, std::size_t first, std::size_t end) {
                while (first < end) first += check_legal(listed, first, end);
            },
            [&](const Puzzle& puzzle) {
                desk_.complain(puzzle.fault_line, puzzle.fault);
                take_replies(1);
                for (std::size_t sheet = 0; sheet < sheets_; ++sheet) {
                    markers_[sheet].faulty(puzzle,
                                           scores_.files.empty() ? Reply(puzzle.answer) : replies_[sheet]);
                }
            },
            [](std::span<const Distance>) {});

        desk_.out.await_turn();
        scores_.puzzles += batch_.size();
        for (std::size_t sheet = 0; sheet < sheets_; ++sheet) {
            scores_.right[sheet] += markers_[sheet].right;
            if (markers_[sheet].right < batch_.size()) desk_.session.raise(Status::BadInput);
        }
        for (std::size_t i = 0;
             scores_.files.empty() && i < batch_.small.boards.size() && !scores_.evidence.is_full(); ++i) {
            keep_evidence(batch_.small, i, batch_.small.answer(i));
        }
    }

private:
    /// From each file in turn, for one puzzle and for as many more as are at hand. Returns how many that is.
    std::size_t take_replies(std::size_t most) {
        if (scores_.files.empty()) return most;
        const auto ready = [&] { return std::ranges::all_of(scores_.files, &AnswerFile::ready); };
        if (!ready()) desk_.out.flush();
        replies_.clear();
        do {
            for (AnswerFile& file : scores_.files) replies_.push_back(file.next());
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
            return scores_.files.empty() ? Reply(listed.answer(first + job)) : replies_[job];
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

    void keep_evidence(const Listed<Board>& listed, std::size_t i, Reply reply) {
        if (!reply) return;
        scores_.evidence.add(listed.boards[i], listed.goals[i], listed.has_goal[i], *reply,
                             desk_.is_slow(listed, i, i + 1));
    }
    /// Under another goal, their distances would not be found in the time that a hint is worth.
    static void keep_evidence(const Listed<LargeBoard>&, std::size_t, Reply) {}

    const Batch& batch_;
    Desk& desk_;
    Scores& scores_;
    std::size_t sheets_;
    std::vector<Marker> markers_;
    std::vector<Reply> replies_;  // By job, if they are from files.
};

void check_trace(Session& session, const std::string& path, Scores& scores) {
    const Settings& settings = session.settings();
    FileSource source = open_source(path);
    ++scores.puzzles;
    const Trace trace = read_trace(source, settings.reading.spelling);
    Desk desk{session, name_of(path), Report(settings.format, name_of(path), false)};
    Marker marker(desk, desk.input, false);
    if (!trace.fault.empty()) {
        marker.faulty({.line = trace.line, .fault = trace.fault}, "");
    } else {
        const LargeBoard goal = large_goal(settings.reading.goal, trace.boards[0].shape());
        const Marker::Question<LargeBoard> question{trace.line, trace.boards[0], goal};
        desk.find_each(
            true, 0, 1,
            [&](const Tablebase& tables, std::size_t) {
                return tables.grade(trace.boards, goal, settings.rubric);
            },
            [&](std::size_t, const LargeGrade& grade) { marker.graded(question, "", grade); },
            [&](std::size_t, std::string_view message) { marker.unknown(question, message); });
    }
    desk.out.flush();
    scores.right[0] += marker.right;
    if (marker.right == 0) session.raise(Status::BadInput);
}

void sum_up(Session& session, Scores& scores) {
    const Settings& settings = session.settings();
    const std::size_t sheets = scores.right.size();
    const auto prefix = [&](std::size_t sheet) {
        return sheets > 1 ? name_of(settings.answers[sheet]) + ": " : "";
    };
    for (std::size_t sheet = 0; sheet < scores.files.size(); ++sheet) {
        const std::uint64_t answers = scores.files[sheet].count(scores.puzzles);
        if (answers == scores.puzzles) continue;
        session.raise(Status::BadInput);
        session.remark(formatted("{}the counts differ: {}, but {}", prefix(sheet),
                                 counted(scores.puzzles, "puzzle"), counted(answers, "answer")));
    }
    if (std::ranges::max(scores.right) * 2 < scores.puzzles) {
        const std::string flags =
            scores.evidence.better_flags(session.tables(), settings.rubric, settings.threads);
        if (!flags.empty()) session.remark("most of the answers would be right with" + flags);
    }
    for (std::size_t sheet = 0; sheet < sheets && settings.format == Format::Text; ++sheet) {
        session.out().write(
            formatted("{}{} of {} right\n", printable(prefix(sheet)), scores.right[sheet], scores.puzzles));
    }
}

}  // namespace

void run_check(Session& session) {
    Scores scores(session);
    session.out().write(Report::header(session.settings().format, mark_keys));
    session.out().flush();
    if (session.settings().trace) {
        for_each_file(session, [&](const std::string& path, bool) { check_trace(session, path, scores); });
    } else {
        work_through_inputs(
            session, {true, [&](const Batch& batch, Desk& desk) { Checking(batch, desk, scores).run(); },
                      !scores.files.empty()});
    }
    sum_up(session, scores);
}

}  // namespace tilebase::detail
