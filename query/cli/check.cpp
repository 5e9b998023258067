// tilebase check: grades somebody's answers.
#include "core/text.hpp"
#include "query/cli/inputs.hpp"
#include "query/lib/grade.hpp"

namespace tilebase::detail {
namespace {

/// The file of answers, one a line. Its faults end the grading, so none leaves here as a FileError.
class Answers {
public:
    Answers(Session& session, const std::string& path)
        : path_(name_of(path)), source_(open_source(session, path)), lines_(source_) {}

    std::optional<std::string> next() {
        try {
            const auto line = lines_.peek();
            if (!line) return std::nullopt;
            if (line->too_long) {
                throw Error(concat(path_, ":", lines_.number(), ": ", over_the_limit("line")));
            }
            std::string answer(line->text);
            lines_.take(*line);
            return answer;
        } catch (const FileError& error) {
            throw Error(error.what());
        } catch (const NotText& error) {
            throw Error(concat(path_, ": ", error.what()));
        }
    }

    /// Reads to the end. Returns the number of answers, less the empty lines after the first `needed`.
    std::uint64_t count(std::uint64_t needed) {
        std::uint64_t total = std::min(needed, lines_.number() - 1);
        while (const auto answer = next()) {
            if (!trim(*answer).empty()) total = lines_.number() - 1;
        }
        return total;
    }

private:
    std::string path_;
    FileSource source_;
    Lines lines_;
};

class Checker {
public:
    explicit Checker(Session& session) : session_(session), settings_(session.settings()) {
        if (settings_.answers) answers_.emplace(session, *settings_.answers);
    }

    void check(Input& input) {
        if (answers_ && session_.status() == Status::Failure) {
            throw Error("after a file that could not be read, the answers cannot be matched to the puzzles");
        }
        for (Record record; input.next(record);) {
            ++puzzles_;
            if (answers_) {
                auto answer = answers_->next();
                if (!answer) continue;
                record.answer = std::move(*answer);
            }
            if (const auto fault = grade_record(record)) {
                session_.raise(Status::BadInput);
                session_.out().write(printable(concat(input.place(record.line), ": ", *fault)) + "\n");
            } else {
                ++right_;
            }
        }
    }

    void finish() {
        if (const std::uint64_t answers = answers_ ? answers_->count(puzzles_) : puzzles_;
            answers != puzzles_) {
            session_.raise(Status::BadInput);
            session_.remark(concat("the counts differ: ", counted(puzzles_, "puzzle"), ", but ",
                                   counted(answers, "answer")));
        }
        if (right_ * 2 < puzzles_) suggest_flags();
        session_.out().write(concat(right_, " of ", puzzles_, " right\n"));
    }

private:
    std::optional<std::string> grade_record(const Record& record) {
        if (record.kind == Record::Kind::Invalid) return "cannot be graded: " + record.message;
        if (record.kind == Record::Kind::BadTiles) {
            if (says_unsolvable(record.answer)) return std::nullopt;
            return "wrong distance: the puzzle is unsolvable, since " + record.message;
        }
        if (evidence_.size() < 1000 && record.answer.size() < 1000) evidence_.push_back(record);
        return grade(session_.lookup(record), record.board, record.answer, settings_.moves);
    }

    /// How many of the first answers would be right under this goal, or the one in force, and this style.
    [[nodiscard]] std::size_t right_under(std::optional<GoalName> name, MoveStyle style) const {
        try {
            return std::ranges::count_if(evidence_, [&](const Record& record) {
                const Shape shape = record.board.shape;
                const Board goal = record.goal ? *record.goal
                                   : name      ? goal_board(*name, shape)
                                               : session_.goal(shape);
                return !grade(session_.catalog().lookup(goal), record.board, record.answer, style);
            });
        } catch (const TableError&) {
            return 0;  // There is no table for that goal.
        }
    }

    /// Of flags that do equally well, the fewest win.
    void suggest_flags() {
        std::size_t best = std::max(evidence_.size() / 2, right_under(std::nullopt, settings_.moves));
        std::string flags;
        for (const std::string_view goal :
             {std::string_view(), goal_names[0], goal_names[1], goal_names[2]}) {
            const int current = static_cast<int>(settings_.moves);
            for (const int style : {current, (current + 1) % 3, (current + 2) % 3}) {
                const std::size_t right = right_under(parse_goal_name(goal), static_cast<MoveStyle>(style));
                if (right <= best) continue;
                best = right;
                flags = concat(goal.empty() ? "" : " --goal ", goal,
                               style == current ? "" : concat(" --moves ", move_style_names[style]));
            }
        }
        if (!flags.empty()) session_.remark("most of the answers would be right with" + flags);
    }

    Session& session_;
    const Settings& settings_;
    std::optional<Answers> answers_;
    std::uint64_t puzzles_ = 0;
    std::uint64_t right_ = 0;
    std::vector<Record> evidence_;  // The first records, with their answers.
};

}  // namespace

void run_check(Session& session) {
    Checker checker(session);
    for_each_input(session, [&](Input& input) { checker.check(input); });
    checker.finish();
}

}  // namespace tilebase::detail
