// tilebase check: finds the answers to grade, in records, in lines of files, or in whole files.
#include <deque>

#include "query/cli/marks.hpp"
#include "query/grade/grade.hpp"

namespace tilebase::detail {
namespace {

/// A regular file that is open only while it is read, since a class may have more files than can be open.
class ReopenedSource final : public Source {
public:
    explicit ReopenedSource(std::string path) : path_(std::move(path)) {}

    std::size_t read(std::span<char> into) override {
        const File file(path_);
        if (file.size() < offset_) throw FileError(path_, "the file shrank while it was being read");
        const std::size_t got = file.read_at(offset_, into);
        offset_ += got;
        return got;
    }
    [[nodiscard]] bool ready(int /*milliseconds*/) const override { return true; }

private:
    std::string path_;
    std::uint64_t offset_ = 0;
};

/// A file of answers that cannot be read ends the run, unless it is one of a class: then it costs no other.
/// Its fault is no FileError, which would be the puzzles'.
void fail_sheet(Session& session, const std::string& message) {
    if (!session.settings().name_sheets) throw Error(message);
    session.complain(Status::Failure, message);
}

/// Calls `read`, and returns whether that met no such fault.
template <class Read>
bool try_sheet(Session& session, const std::string& path, const Read& read) {
    try {
        read();
        return true;
    } catch (const FileError& error) {
        fail_sheet(session, error.what());
    } catch (const NotText& error) {
        fail_sheet(session, formatted("{}: {}", name_of(path), error.what()));
    }
    return false;
}

/// A file of answers, one a line. It ends at a fault.
class AnswerFile {
public:
    AnswerFile(Session& session, const std::string& path) : session_(session), path_(path) {
        try_sheet(session, path, [&] {
            source_ = std::make_unique<FileSource>(open_source(path));
            const bool may_reopen = path != "-" && source_->regular_file() != nullptr;
            if (may_reopen && session.settings().name_sheets) {
                source_ = std::make_unique<ReopenedSource>(path);
            }
            cursor_ = buffer_.emplace(*source_, answer_limit).cursor();
        });
    }

    /// Is the next line, or the end, at hand? Then taking it does not wait, and leaves the earlier ones good.
    [[nodiscard]] bool ready() const {
        if (!buffer_) return true;
        cursor_.begin_step();
        const auto line = cursor_.peek_line();
        return line ? !line->too_long : cursor_.chunk->ended;
    }

    /// Nothing at the end.
    std::optional<std::string_view> next() {
        std::optional<std::string_view> line;
        if (buffer_ && !try_sheet(session_, path_, [&] { line = read(); })) buffer_.reset();
        return line;
    }

    /// Reads to the end. Returns the number of answers, less the empty lines after the first `needed`.
    std::uint64_t count(std::uint64_t needed) {
        std::uint64_t total = std::min(needed, taken_);
        while (const auto answer = next()) {
            if (!trim(*answer).empty()) total = taken_;
        }
        return total;
    }

private:
    std::optional<std::string_view> read() {
        for (;; buffer_->refill(cursor_)) {
            cursor_.begin_step();
            const auto line = cursor_.take_line();
            if (line && line->too_long) {
                throw FileError(formatted("{}:{}", name_of(path_), cursor_.line),
                                over_the_limit("line", answer_limit));
            }
            taken_ += line ? 1 : 0;
            if (line) return line->text;
            if (cursor_.chunk->ended) return std::nullopt;
        }
    }

    Session& session_;
    std::string path_;
    std::unique_ptr<Source> source_;
    std::optional<Buffer> buffer_;
    Cursor cursor_;
    std::uint64_t taken_ = 0;
};

/// Each answer is in its puzzle's record, or on a line of each file of answers.
void check_lines(Session& session, Scores& scores) {
    std::deque<AnswerFile> files;
    for (const std::string& path : session.settings().answers) files.emplace_back(session, path);
    const auto work = [&](const Batch& batch, Desk& desk) {
        const auto from_records = [&](std::size_t place, std::size_t most, std::vector<Reply>& replies) {
            while (replies.size() < most) replies.push_back({batch.answer(place++)});
        };
        const auto from_files = [&](std::size_t, std::size_t most, std::vector<Reply>& replies) {
            const auto ready = [&] { return std::ranges::all_of(files, &AnswerFile::ready); };
            desk.out.await_turn();
            if (!ready()) desk.out.flush();
            do {
                for (AnswerFile& file : files) replies.push_back({file.next()});
            } while (replies.size() < most * files.size() && ready());
        };
        mark(batch, desk, files.empty() ? Sheets{0, 1, from_records} : Sheets{0, files.size(), from_files},
             scores);
    };
    write_header(session, scores.keys);
    work_through_inputs(session, {scores.keys, work, !files.empty()});
    for (std::size_t sheet = 0; sheet < files.size(); ++sheet) {
        scores.compare_counts(sheet, files[sheet].count(scores.puzzles));
    }
}

using Text = std::shared_ptr<const std::string>;

Text read_text(const std::string& path) {
    constexpr std::size_t text_limit = std::size_t{256} << 20;
    FileSource source = open_source(path);
    auto text = read_whole(source, text_limit);
    if (!text) throw FileError(name_of(path), over_the_limit("file", text_limit));
    return std::make_shared<const std::string>(std::move(*text));
}

void mark_whole(const std::string& input, const Batch& batch, std::size_t sheet, const Extracted* read,
                Scores& scores) {
    Desk desk(scores.session, input, scores.keys);
    const auto take = [&](std::size_t place, std::size_t most, std::vector<Reply>& replies) {
        while (replies.size() < most) replies.push_back({{}, read + place++});
    };
    mark(batch, desk, {sheet, 1, take}, scores);
    desk.out.flush();
}

/// An input that is a trace shows its own puzzles.
void check_trace(Scores& scores, const std::string& path) {
    const Settings& settings = scores.session.settings();
    const Text text = [&] {
        try {
            return read_text(path);
        } catch (const NotText&) {
            ++scores.puzzles;  // It is somebody's work, and not right.
            throw;
        }
    }();
    const auto read = [&settings, text, metric = scores.session.tables().metric()](const GoalSpec& goal,
                                                                                   MoveStyle style) {
        return read_traces(*text, settings.reading.spelling, goal, style, metric);
    };
    Batch batch;
    std::vector<Extracted> replies;
    for (Trace& trace : read(settings.reading.goal, settings.rubric.moves)) {
        Puzzle puzzle{.kind = trace.puzzle ? Puzzle::Kind::Legal : Puzzle::Kind::Invalid,
                      .line = trace.line,
                      .board = trace.puzzle.value_or(Board()),
                      .fault = trace.is_invalid ? trace.answer.remark : ""};
        if (trace.puzzle) puzzle.aim_at(settings.reading.goal);
        batch.add(puzzle, true);
        replies.push_back({{}, std::move(trace.answer)});
    }
    mark_whole(name_of(path), batch, 0, replies.data(), scores);

    const auto reread = [&settings, read](std::optional<GoalName> name, const Rubric& rubric,
                                          const Evidence::Hear& hear) {
        const GoalSpec goal = name ? *name : settings.reading.goal;
        for (const Trace& trace : read(goal, rubric.moves)) {
            if (trace.puzzle) hear(*trace.puzzle, goal_board(goal, trace.puzzle->shape()), trace.answer);
        }
    };
    scores.evidence[0].add(reread, replies.size(), text->size(), false);
}

/// The puzzles of all the inputs: each batch, with its input's name.
using Exam = std::vector<std::pair<std::string, Batch>>;

Exam read_exam(Session& session) {
    Exam exam;
    const auto work = [&](const Batch& batch, Desk& desk) {
        desk.out.await_turn();
        if (session.settings().rubric.extract && exam.size() + batch.size() > 1) {
            throw UsageError(
                "with --extract, a file of answers is one reply to one puzzle; for several puzzles, give a "
                "reply in each record with --answer-column, or print the boards and use --trace");
        }
        batch.visit([](std::size_t, std::size_t) {},
                    [&](const Puzzle& puzzle) { desk.complain(puzzle.fault_line, puzzle.fault); });
        if (batch.size() > 0) exam.emplace_back(desk.input, batch);
    };
    work_through_inputs(session, {{}, work, true});
    return exam;
}

/// One for each puzzle, and then those that are left over. `name` is of the goal of puzzles that have none of
/// their own, and `hear` is told of the legal ones.
std::vector<Extracted> replies_in(std::string_view text, const Exam& exam, const Session& session,
                                  const Rubric& rubric, std::optional<GoalName> name = {},
                                  const Evidence::Hear& hear = {}) {
    std::deque<Board> goals;
    std::vector<SetPuzzle> set;
    for (const auto& part : exam) {
        const Batch& batch = part.second;
        const auto add_legal = [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i) {
                const Board& goal = batch.goals[i];
                set.push_back({&batch.boards[i], name && !batch.has_goal[i]
                                                     ? &goals.emplace_back(goal_board(*name, goal.shape()))
                                                     : &goal});
            }
        };
        batch.visit(add_legal, [&](const Puzzle&) { set.emplace_back(); });
    }
    const Metric metric = session.tables().metric();
    std::vector<Extracted> replies;
    if (rubric.extract) {
        const SetPuzzle only = set.empty() ? SetPuzzle{} : set[0];
        replies.push_back(read_reply(text, only.board, only.goal, rubric, metric));
    } else {
        for (Answer& answer :
             read_traces_of(set, text, session.settings().reading.spelling, rubric.moves, metric)) {
            replies.push_back({{}, std::move(answer)});
        }
    }
    for (std::size_t i = 0; hear && i < set.size(); ++i) {
        if (set[i].board != nullptr) hear(*set[i].board, *set[i].goal, replies[i].answer);
    }
    return replies;
}

/// The inputs have the puzzles, and each file of answers is a trace or a reply.
void check_whole_answers(Session& session, Scores& scores) {
    const Settings& settings = session.settings();
    const auto exam = std::make_shared<const Exam>(read_exam(session));
    write_header(session, scores.keys);
    for (std::size_t sheet = 0; sheet < settings.answers.size(); ++sheet) {
        Text text = std::make_shared<const std::string>();
        try_sheet(session, settings.answers[sheet], [&] { text = read_text(settings.answers[sheet]); });
        const std::vector<Extracted> replies = replies_in(*text, *exam, session, settings.rubric);
        for (const Extracted* next = replies.data(); const auto& [input, batch] : *exam) {
            mark_whole(input, batch, sheet, std::exchange(next, next + batch.size()), scores);
        }
        if (replies.size() > scores.puzzles) scores.compare_counts(sheet, replies.size());
        const auto reread = [&session, exam, text](std::optional<GoalName> name, const Rubric& rubric,
                                                   const Evidence::Hear& hear) {
            replies_in(*text, *exam, session, rubric, name, hear);
        };
        scores.evidence[sheet].add(reread, scores.puzzles, text->size(), false);
    }
}

}  // namespace

void run_check(Session& session) {
    const Settings& settings = session.settings();
    Scores scores(session);
    try {
        if (settings.reading.answer_column || !(settings.rubric.trace || settings.rubric.extract)) {
            check_lines(session, scores);
        } else if (settings.answers.empty()) {
            write_header(session, scores.keys);
            for_each_file(session, [&](const std::string& path, bool) { check_trace(scores, path); });
        } else {
            check_whole_answers(session, scores);
        }
    } catch (const WriteError&) {
        session.raise(Status::BadInput);  // The answers that were never graded are not right.
        throw;
    }
    scores.sum_up();
}

}  // namespace tilebase::detail
