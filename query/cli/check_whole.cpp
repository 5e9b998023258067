#include "query/cli/check_whole.hpp"

#include <deque>

#include "core/text.hpp"
#include "query/cli/marker.hpp"
#include "query/grade/trace.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t text_limit = std::size_t{256} << 20;

using Text = std::shared_ptr<const std::string>;

Text read_text(const std::string& path) {
    FileSource source = open_source(path);
    auto text = read_whole(source, text_limit);
    if (!text) throw FileError(name_of(path), over_the_limit("file", text_limit));
    return std::make_shared<const std::string>(std::move(*text));
}

Desk desk_for(Session& session, const std::string& input) {
    return {session, input, Report(session.settings().format, input, false)};
}

/// Grades the replies on all threads, and writes what is to be said of each, in order. A legal puzzle's
/// boards are the large ones, whatever its size.
void mark(Desk& desk, Marker& marker, std::span<const Puzzle> puzzles, std::span<const Extracted> replies) {
    const Rubric& rubric = desk.session.settings().rubric;
    const auto question = [&](std::size_t i) {
        return Marker::Question<LargeBoard>{puzzles[i].line, *puzzles[i].large_board, *puzzles[i].large_goal};
    };
    const auto is_legal = [&](std::size_t i) { return puzzles[i].kind == Puzzle::Kind::Legal; };
    const bool slow = std::ranges::any_of(
        puzzles, [](const Puzzle& puzzle) { return puzzle.shape().cells() > small_cells; });
    desk.find_each(
        slow, 0, puzzles.size(),
        [&](const Tablebase& tables, std::size_t i) {
            if (!is_legal(i)) return LargeGrade();
            LargeGrade grade =
                tables.grade_read(question(i).board, replies[i].answer, question(i).goal, rubric);
            grade.answer = replies[i].text;
            return grade;
        },
        [&](std::size_t i, const LargeGrade& grade) {
            if (is_legal(i)) return marker.graded(question(i), "", grade);
            if (puzzles[i].fault.empty()) return marker.unreadable(puzzles[i].line, replies[i].answer.remark);
            marker.faulty(puzzles[i], replies[i], true);
        },
        [&](std::size_t i, std::string_view message) { marker.unknown(question(i), message); });
    desk.out.flush();
}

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
    std::vector<Puzzle> puzzles;
    std::vector<Extracted> replies;
    for (Trace& trace : read(settings.reading.goal, settings.rubric.moves)) {
        Puzzle& puzzle =
            puzzles.emplace_back(Puzzle{.line = trace.line, .large_board = std::move(trace.puzzle)});
        if (trace.is_invalid) puzzle.fault = trace.answer.remark;
        if (puzzle.large_board) {
            puzzle.kind = Puzzle::Kind::Legal;
            puzzle.large_goal = large_goal(settings.reading.goal, puzzle.shape());
        }
        replies.push_back({{}, std::move(trace.answer)});
    }
    Desk desk = desk_for(scores.session, name_of(path));
    Marker marker(desk, desk.input, false);
    mark(desk, marker, puzzles, replies);
    scores.puzzles += puzzles.size();
    scores.right[0] += marker.right;

    const auto reread = [&settings, read](std::optional<GoalName> name, const Rubric& rubric,
                                          const Evidence::Hear& hear) {
        const GoalSpec goal = name ? *name : settings.reading.goal;
        for (const Trace& trace : read(goal, rubric.moves)) {
            if (trace.puzzle) hear(*trace.puzzle, large_goal(goal, trace.puzzle->shape()), trace.answer);
        }
    };
    scores.evidence.add(reread, puzzles.size(), text->size(), false);
}

/// The puzzles of all the inputs.
struct Exam {
    struct Part {
        std::string input;
        std::size_t size;
    };

    std::vector<Puzzle> puzzles;
    std::vector<Part> parts;
    Metric metric = Metric::Single;
};

Exam read_exam(Session& session) {
    Exam exam;
    exam.metric = session.tables().metric();
    const auto work = [&](const Batch& batch, Desk& desk) {
        desk.out.await_turn();
        if (session.settings().rubric.extract && exam.puzzles.size() + batch.size() > 1) {
            throw UsageError(
                "with --extract, a file of answers is one reply to one puzzle; for several puzzles, give a "
                "reply in "
                "each record with --answer-column, or print the boards and use --trace");
        }
        batch.visit(
            [&](const auto& listed, std::size_t first, std::size_t end) {
                for (std::size_t i = first; i < end; ++i) {
                    exam.puzzles.push_back({.kind = Puzzle::Kind::Legal,
                                            .line = listed.lines[i],
                                            .has_goal = listed.has_goal[i],
                                            .large_board = LargeBoard(listed.boards[i]),
                                            .large_goal = LargeBoard(listed.goals[i])});
                }
            },
            [&](const Puzzle& puzzle) {
                desk.complain(puzzle.fault_line, puzzle.fault);
                exam.puzzles.push_back(puzzle);
            },
            [](std::span<const Distance>) {});
        exam.parts.push_back({desk.input, batch.size()});
    };
    work_through_inputs(session, {true, work, true});
    return exam;
}

/// One for each puzzle, and then those that are left over. `name` is of the goal of puzzles that have none of
/// their own, and `hear` is told of the legal ones.
std::vector<Extracted> replies_in(std::string_view text, const Exam& exam, const Spelling& spelling,
                                  const Rubric& rubric, std::optional<GoalName> name = {},
                                  const Evidence::Hear& hear = {}) {
    std::deque<LargeBoard> goals;
    std::vector<SetPuzzle> set;
    for (const Puzzle& puzzle : exam.puzzles) {
        const bool legal = puzzle.kind == Puzzle::Kind::Legal;
        const bool renamed = legal && name && !puzzle.has_goal;
        set.push_back(!legal ? SetPuzzle{}
                             : SetPuzzle{&*puzzle.large_board,
                                         renamed ? &goals.emplace_back(large_goal(*name, puzzle.shape()))
                                                 : &*puzzle.large_goal});
    }
    std::vector<Extracted> replies;
    if (rubric.extract) {
        const SetPuzzle only = set.empty() ? SetPuzzle{} : set[0];
        replies.push_back(read_reply(text, only.board, only.goal, rubric, exam.metric));
    } else {
        for (Answer& answer : read_traces_of(set, text, spelling, rubric.moves, exam.metric)) {
            replies.push_back({{}, std::move(answer)});
        }
    }
    for (std::size_t i = 0; hear && i < set.size(); ++i) {
        if (set[i].board != nullptr) hear(*set[i].board, *set[i].goal, replies[i].answer);
    }
    return replies;
}

/// Empty for one of several that cannot be read, since that costs no other.
Text read_sheet(Session& session, const std::string& path) {
    std::string message;
    try {
        return read_text(path);
    } catch (const FileError& error) {
        message = error.what();
    } catch (const NotText& error) {
        message = formatted("{}: {}", name_of(path), error.what());
    }
    if (!session.settings().name_sheets) throw Error(message);
    session.complain(Status::Failure, message);
    return std::make_shared<const std::string>();
}

}  // namespace

void check_traces(Scores& scores) {
    scores.write_header();
    for_each_file(scores.session, [&](const std::string& path, bool) { check_trace(scores, path); });
}

void check_whole_answers(Scores& scores) {
    Session& session = scores.session;
    const Settings& settings = session.settings();
    const Spelling& spelling = settings.reading.spelling;
    const auto exam = std::make_shared<const Exam>(read_exam(session));
    scores.puzzles = exam->puzzles.size();
    scores.write_header();
    for (std::size_t sheet = 0; sheet < settings.answers.size(); ++sheet) {
        const Text text = read_sheet(session, settings.answers[sheet]);
        const std::vector<Extracted> replies = replies_in(*text, *exam, spelling, settings.rubric);
        for (std::size_t first = 0; const auto& [input, size] : exam->parts) {
            Desk desk = desk_for(session, input);
            Marker marker(desk, name_of(settings.answers[sheet]), settings.name_sheets);
            mark(desk, marker, std::span(exam->puzzles).subspan(first, size),
                 std::span(replies).subspan(first, size));
            scores.right[sheet] += marker.right;
            first += size;
        }
        if (replies.size() > scores.puzzles) scores.compare_counts(sheet, replies.size());
        const auto reread = [&spelling, exam, text](std::optional<GoalName> name, const Rubric& rubric,
                                                    const Evidence::Hear& hear) {
            replies_in(*text, *exam, spelling, rubric, name, hear);
        };
        scores.evidence.add(reread, scores.puzzles, text->size(), false);
    }
}

}  // namespace tilebase::detail
