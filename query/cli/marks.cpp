#include "query/cli/marks.hpp"

#include "query/cli/show.hpp"

namespace tilebase::detail {
namespace {

std::string sheet_prefix(const Settings& settings, std::size_t sheet) {
    return settings.name_sheets ? name_of(settings.answers[sheet]) + ": " : "";
}

/// `moves 2 and 5 led away`, from the distances of a review; or nothing. After a hundred, it only counts
/// them.
std::string name_mistakes(std::span<const Distance> distances) {
    std::vector<std::string> moves;
    constexpr std::uint64_t most = 100;
    std::uint64_t count = 0;
    bool all_away = true;
    for (std::size_t move = 1; move < distances.size(); ++move) {
        if (distances[move] == unsolvable || distances[move] < distances[move - 1]) continue;
        all_away = all_away && distances[move] > distances[move - 1];
        if (++count <= most) moves.push_back(std::to_string(move));
    }
    if (moves.empty()) return "";
    if (count > most) moves.push_back(with_commas(count - most) + " more");
    std::string text = (moves.size() == 1 ? "move " : "moves ") + moves[0];
    for (std::size_t i = 1; i < moves.size(); ++i) {
        text += (i + 1 == moves.size() ? " and " : ", ") + moves[i];
    }
    return text + (all_away ? " led away" : " came no closer");
}

/// Each job is one sheet's reply to one puzzle.
class Marking {
public:
    Marking(const Batch& batch, Desk& desk, const Sheets& sheets, Scores& scores)
        : batch_(batch),
          desk_(desk),
          settings_(desk.settings),
          sheets_(sheets),
          scores_(scores),
          right_(sheets.count) {
        for (std::size_t sheet = sheets.first; sheet < sheets.first + sheets.count; ++sheet) {
            const std::string name =
                settings_.answers.empty() ? desk.input : name_of(settings_.answers[sheet]);
            names_.push_back(desk.is_text() ? sheet_prefix(settings_, sheet)
                                            : text_value(settings_.format, name));
        }
    }

    void run() {
        batch_.visit(
            [&](std::size_t first, std::size_t end) {
                while (first < end) first += mark_legal(first, end - first);
            },
            [&](const Puzzle& puzzle) {
                take(1);
                if (!replies_[0].read) desk_.complain(puzzle.fault_line, puzzle.fault);
                for (std::size_t sheet = 0; sheet < sheets_.count; ++sheet) write_faulty(puzzle, sheet);
            });
        desk_.out.await_turn();
        for (std::size_t sheet = 0; sheet < sheets_.count; ++sheet) {
            scores_.right[sheets_.first + sheet] += right_[sheet];
        }
        if (sheets_.first == 0) scores_.puzzles += batch_.size();
    }

private:
    /// Returns for how many puzzles there are replies now.
    std::size_t take(std::size_t most) {
        replies_.clear();
        sheets_.take(place_, most, replies_);
        place_ += replies_.size() / sheets_.count;
        return replies_.size() / sheets_.count;
    }

    /// Returns how many it has marked.
    std::size_t mark_legal(std::size_t first, std::size_t most) {
        const auto goals = std::span(batch_.goals).subspan(first, take(most));
        const auto puzzle = [&](std::size_t job) {
            return first + (sheets_.count == 1 ? job : job / sheets_.count);
        };
        const auto sheet = [&](std::size_t job) { return job - (puzzle(job) - first) * sheets_.count; };
        desk_.find_each(
            goals, sheets_.count,
            [&](const Tablebase& tables, std::size_t job) {
                return grade(tables, puzzle(job), replies_[job]);
            },
            [&](std::size_t job, const Grade& graded) {
                write(puzzle(job), sheet(job), replies_[job], graded);
            },
            [&](std::size_t job, std::string_view message) {
                if (desk_.is_text()) {
                    return write_line(batch_.lines[puzzle(job)], sheet(job),
                                      formatted("unknown: {}", message));
                }
                desk_.start_row(batch_, puzzle(job), distance_not_known);
                end_row(sheet(job), "unknown", {}, message);
            });
        for (std::size_t job = 0; job < replies_.size(); ++job) {
            Evidence& evidence = scores_.evidence[sheets_.first + sheet(job)];
            if (evidence.is_full() && sheets_.count == 1) break;
            if (evidence.is_full() || !replies_[job].text) continue;
            const std::size_t i = puzzle(job);
            desk_.out.await_turn();
            evidence.add(batch_.boards[i], batch_.goals[i], batch_.has_goal[i], *replies_[job].text,
                         desk_.session.tables().may_search({&batch_.goals[i], 1}));
        }
        return goals.size();
    }

    [[nodiscard]] Grade grade(const Tablebase& tables, std::size_t i, const Reply& reply) const {
        if (reply.read) {
            Grade graded =
                grade_answer(tables, batch_.boards[i], reply.read->answer, batch_.goals[i], settings_.rubric);
            graded.answer = reply.read->text;
            return graded;
        }
        // With no answer, only a row has a use for the distance.
        if (!reply.text && desk_.is_text()) return {Verdict::Missing};
        return tables.grade(batch_.boards[i], reply.text.value_or("null"), batch_.goals[i], settings_.rubric);
    }

    void write(std::size_t i, std::size_t sheet, const Reply& reply, const Grade& grade) {
        const bool is_right = grade.verdict == Verdict::Right;
        right_[sheet] += is_right ? 1 : 0;
        const std::string_view answer = reply.text.value_or("");
        const bool spilled = answer == spilled_answer;
        if (!desk_.is_text()) {
            const auto& column = settings_.reading.answer_column;
            const std::string error = grade.verdict == Verdict::Missing && column
                                          ? "there is no answer in column " + in_quotes(column->text)
                                      : spilled ? std::string(answer)
                                                : error_of(grade, answer, settings_.rubric);
            desk_.start_row(batch_, i, grade.distance);
            return end_row(sheet, to_string(grade.verdict), grade, error);
        }
        if (!reply.text && !reply.read) return;  // The counts tell of answers that are missing.
        const std::string mistakes = name_mistakes(grade.distances);
        if (is_right && !mistakes.empty()) write_line(batch_.lines[i], sheet, "right, but " + mistakes);
        if (is_right) return;
        const std::string why = spilled ? std::string(answer) : why_wrong(grade, answer, settings_.rubric);
        write_line(batch_.lines[i], sheet, mistakes.empty() ? why : formatted("{}; {}", why, mistakes));
        if (settings_.show) show(batch_.boards[i], batch_.goals[i], grade);
    }

    /// For a puzzle that is not legal. One that has no fault is a trace whose puzzle cannot be read.
    void write_faulty(const Puzzle& puzzle, std::size_t sheet) {
        const auto& [text, whole] = replies_[sheet];
        const Extracted reply =
            whole  ? *whole
            : text ? read_reply(*text, nullptr, nullptr, settings_.rubric, desk_.session.tables().metric())
                   : Extracted{{}, {Answer::Kind::Missing}};
        const Answer& read = reply.answer;
        const bool is_grid = puzzle.kind == Puzzle::Kind::BadTiles;
        const bool is_right = is_grid && read.says_unsolvable();
        const bool is_lost = puzzle.fault.empty();
        const std::string& why = is_lost ? read.remark : puzzle.fault;
        right_[sheet] += is_right ? 1 : 0;
        if (desk_.is_text()) {
            if (is_right || (!text && !whole)) return;
            return write_line(puzzle.line, sheet,
                              (is_lost   ? ""
                               : is_grid ? "wrong distance: the puzzle is unsolvable, since "
                                         : "cannot be graded: ") +
                                  why);
        }
        const Verdict verdict = is_right                                           ? Verdict::Right
                                : is_lost || read.kind == Answer::Kind::Unreadable ? Verdict::Unreadable
                                : read.kind == Answer::Kind::Missing               ? Verdict::Missing
                                                                                   : Verdict::WrongDistance;
        desk_.start_row(puzzle);
        end_row(sheet, is_grid || is_lost ? to_string(verdict) : "invalid",
                {.length = is_right ? std::optional<std::int64_t>(unsolvable) : std::nullopt,
                 .answer = reply.text},
                why);
    }

    void write_line(std::uint64_t line, std::size_t sheet, std::string_view text) {
        desk_.out.write(printable(formatted("{}{}: {}", names_[sheet], desk_.place(line), text)) + "\n");
    }

    void end_row(std::size_t sheet, std::string_view verdict, const Grade& grade, std::string_view error) {
        Rows& row = desk_.rows.raw(names_[sheet])
                        .word(verdict)
                        .number(grade.length)
                        .number(grade.first_mistake)
                        .number(grade.left)
                        .error(error);
        if (settings_.rubric.review) {
            const bool json = settings_.format == Format::Jsonl;
            std::string list = json ? "[" : "";
            for (const Distance distance : grade.distances) {
                list.append(std::to_string(distance)) += json ? ',' : ' ';
            }
            if (!grade.distances.empty()) list.pop_back();
            if (json) list += ']';
            // Digits need no escaping, which would copy them thrice; but a spreadsheet takes `-1 -1` for a
            // formula.
            const bool is_plain = json || !list.starts_with('-');
            grade.distances.empty() ? row.none() : is_plain ? row.raw(list) : row.text(list);
        }
        if (settings_.rubric.extract && grade.answer) row.text(*grade.answer);
        row.end();
    }

    void show(const Board& board, const Board& goal, const Grade& grade) {
        if (grade.distance == unsolvable) {
            return desk_.out.write(explain_unsolvable(board, goal));
        }
        if (grade.distance == distance_not_known) return;  // Nor would a way on be.
        try {
            const Path path = desk_.session.tables().solve(grade.last_right, goal).value();
            const MoveStyle style = settings_.rubric.moves;
            const Metric metric = desk_.session.tables().metric();
            const std::string where =
                grade.first_mistake ? formatted("move {} is the first mistake; from the board before it",
                                                *grade.first_mistake)
                : grade.last_right == board ? "from the start"
                                            : "from where it stops";
            desk_.out.write(path.empty() ? formatted("{}, no move is needed\n", where)
                                         : formatted("{}, an optimal way is {}\n", where,
                                                     write_moves(grade.last_right, path, style, metric)));
            desk_.out.write(draw_steps(grade.last_right, path, style, metric, wants_colour()));
        } catch (const TimedOut&) {
            desk_.out.write("the search for an optimal way ran out of time\n");
        }
    }

    const Batch& batch_;
    Desk& desk_;
    const Settings& settings_;
    const Sheets& sheets_;
    Scores& scores_;
    std::vector<std::string> names_;  // Of the sheets, as the format writes them.
    std::vector<std::uint64_t> right_;
    std::size_t place_ = 0;
    std::vector<Reply> replies_;  // By job.
};

}  // namespace

void mark(const Batch& batch, Desk& desk, const Sheets& sheets, Scores& scores) {
    Marking(batch, desk, sheets, scores).run();
}

Scores::Scores(Session& owner)
    : session(owner),
      keys{"distance", "answers", "verdict", "length", "first_mistake", "left", "error"},
      right(std::max<std::size_t>(owner.settings().answers.size(), 1)) {
    while (evidence.size() < right.size()) evidence.emplace_back(owner.tables().metric());
    if (owner.settings().rubric.review) keys.emplace_back("distances");
    if (owner.settings().rubric.extract) keys.emplace_back("answer");
}

void Scores::compare_counts(std::size_t sheet, std::uint64_t answers) {
    if (answers == puzzles) return;
    session.raise(Status::BadInput);
    session.remark(formatted("{}the counts differ: {}, but {}", sheet_prefix(session.settings(), sheet),
                             counted(puzzles, "puzzle"), counted(answers, "answer")));
}

void Scores::sum_up() {
    const Settings& settings = session.settings();
    if (puzzles == 0 && session.status() == Status::Fine) {
        session.complain(Status::BadInput, "there is no puzzle, so nothing was graded");
    }
    if (std::ranges::min(right) < puzzles) session.raise(Status::BadInput);
    for (std::size_t sheet = 0; sheet < right.size(); ++sheet) {
        if (right[sheet] * 2 >= puzzles) continue;
        const std::string hint =
            evidence[sheet].hint(session.tables(), settings.rubric, settings.effort.threads);
        if (!hint.empty()) session.remark(sheet_prefix(settings, sheet) + hint);
    }
    for (std::size_t sheet = 0; sheet < right.size() && settings.format == Format::Text; ++sheet) {
        session.out().write(
            formatted("{}{} of {} right\n", printable(sheet_prefix(settings, sheet)), right[sheet], puzzles));
    }
}

}  // namespace tilebase::detail
