// Solutions that are printed board by board, among any other text.
#include "core/moves.hpp"
#include "query/grade/agreement.hpp"
#include "query/grade/boards.hpp"
#include "query/grade/grade.hpp"
#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

/// A whole output is cut into these: a board, and what is said before it.
struct Piece {
    ShownBoard shown;
    /// What is said since the last board: moves, "no solution", or any other marked answer.
    std::vector<Claim> before;
    std::string_view text_before;
    bool starts_path = false;  ///< The last board ends a line that holds a path.

    [[nodiscard]] bool is_end() const { return shown.line == 0; }
};

std::vector<Claim> said_in(std::string_view text, Notation notation) {
    std::vector<Claim> said;
    visit_claims(text, notation, Among::Boards, [&](Claim& claim) {
        const bool is_meant = claim.standing != Claim::Standing::Bare || !claim.answer.remark.empty();
        const bool is_spoiled =
            is_meant && claim.answer.kind == Answer::Kind::Unreadable && !claim.text.empty();
        // A count on the line of its label is heard later, as a mention.
        const bool is_under_label = claim.is_marked() && claim.whole.find_first_of("\r\n") != npos;
        const bool is_distance =
            claim.answer.is_count() && (claim.says_answer || (is_under_label && Label(claim.whole).is_count));
        if (claim.answer.says_unsolvable() && is_supposed(claim, text)) return false;
        if (claim.answer.is_solution() || is_spoiled || is_distance) said.push_back(std::move(claim));
        return false;
    });
    std::ranges::reverse(said);
    // Beside a list of tiles, a lone number is a figure.
    if (notation.style == MoveStyle::Number &&
        std::ranges::any_of(said, [](const Claim& claim) { return claim.answer.has_moves(2); })) {
        std::erase_if(
            said, [](const Claim& claim) { return claim.answer.has_moves() && !claim.answer.has_moves(2); });
    }
    return said;
}

/// Does an arrow or a comma end the first line of the text, or start the next?
bool is_joined(std::string_view text) {
    const std::string_view line = trim(take_line_of(text));
    return std::ranges::any_of(
        std::array{",", "->", "=>", "\u2192", "\u21D2", "\u2193"}, [&](std::string_view sign) {
            return line.ends_with(sign) || trim(stripped(text), "-=").starts_with(trim(sign, "-="));
        });
}

/// The last of them has no board.
std::vector<Piece> pieces_of(std::string_view text, const Spelling& spelling, std::vector<Shape> shapes,
                             Notation notation) {
    std::vector<ShownBoard> boards = boards_in(text, spelling, std::move(shapes), notation.style);
    boards.push_back({text.substr(text.size())});
    std::vector<Piece> pieces;
    pieces.reserve(boards.size());
    const char* end = text.data();
    for (std::size_t i = 0; i < boards.size(); ++i) {
        ShownBoard& shown = boards[i];
        // A goal that stands beside a board is no step.
        const auto is_beside = [&](std::size_t other) {
            return other < boards.size() && boards[other].line == shown.line &&
                   !Label(boards[other].label).calls_goal;
        };
        const bool is_beside_a_board = shown.board && (is_beside(i - 1) || is_beside(i + 1));
        if (is_beside_a_board && Label(shown.label).calls_goal) continue;
        const std::string_view before(end, shown.text.data());
        end = text_end(shown.text);
        const ShownBoard* last = pieces.size() >= 2 ? &pieces.back().shown : nullptr;
        const bool ends_row =
            last != nullptr && pieces.end()[-2].shown.line == last->line && shown.line != last->line;
        const bool starts_path =
            ends_row && shown.board != last->board && !is_joined(from_to(last->text, shown.text));
        pieces.push_back({std::move(shown), said_in(before, notation), before, starts_path});
    }
    return pieces;
}

/// Does the text say that it takes so many moves?
bool says_length(std::string_view text, int length) {
    Lexer words(text);
    for (std::string_view last, word; !(word = words.take()).empty(); last = word) {
        // `Step 0` only numbers a board, unless there is a move to number.
        const bool counts = (meaning_of(word) & Meaning::Unit) != 0 && whole_number(last) == length;
        const bool numbers = (meaning_of(last) & Meaning::Unit) != 0 && whole_number(word) == length;
        if (counts || (numbers && length > 0)) return true;
    }
    return visit_claims(text, {}, Among::Boards, [&](const Claim& claim) {
        const bool is_of_moves = claim.is_marked() || Label(claim.whole).says_moves;
        const bool has_length = !claim.text.empty() && (claim.answer.is_count() || claim.answer.has_moves(0));
        return is_of_moves && has_length && claim.answer.length == length;
    });
}

/// One that no board allows, unless a move leads from one to the other.
Slide slide_between(const Board& from, const Board& to, Metric metric) {
    if (from.shape() != to.shape() || from[to.blank()] == 0) return {};
    const Slide step(from[to.blank()], Slide::any_way);
    Board reached = from;
    if (play_steps(reached, {&step, 1}, metric) == 0 || reached != to) return {};
    const int change = to.blank() - from.blank();
    return {step.tile(), change >= from.columns() ? 0 : change <= -from.columns() ? 3 : change < 0 ? 1 : 2};
}

bool one_move_on(const Board& from, const Board& to, Metric metric) {
    return slide_between(from, to, metric) != Slide();
}

/// Moves that may stand before the steps; but `Moves: U, D, L, R` only tells which there are.
bool is_opening_list(const Claim& claim) {
    const std::vector<Slide>& steps = claim.answer.steps;
    if (!claim.answer.has_moves() || is_choice(steps, false, 0)) return false;
    const bool has_ways = steps[0].way() != Slide::any_way;
    return claim.is_marked() ? has_ways || steps.size() > 1 : has_ways && steps.size() > 1;
}

/// One solution of a trace, as far as it has been read.
class ShownSolution {
public:
    explicit ShownSolution(Metric metric) : metric_(metric) {}

    std::optional<Board> goal{};
    const Board* start = nullptr;
    const Board* last = nullptr;
    const ShownBoard* spoiled = nullptr;  ///< The first of its boards that cannot be read.
    bool start_shown = false;
    bool backwards = false;

    [[nodiscard]] std::size_t steps() const { return steps_.size(); }
    [[nodiscard]] bool at_goal() const { return last != nullptr && *last == goal; }
    [[nodiscard]] bool reaches(const Board& board) const {
        return last != nullptr && one_move_on(*last, board, metric_);
    }

    // Of what has been said since the last step.
    [[nodiscard]] bool is_silent() const {
        return at_goal() ? !told_.move && !told_.denial : told_.best == nullptr;
    }
    [[nodiscard]] bool is_denied() const { return told_.denial; }
    [[nodiscard]] bool has_a_move() const { return told_.move; }

    /// Has it moves that could be all of it?
    [[nodiscard]] bool is_told() const {
        const bool needs_one_move = steps_.empty() && goal && reaches(*goal);
        const bool could_be_all = told_.list || (told_.move && needs_one_move);
        return !tells_each_step_ && could_be_all;
    }

    [[nodiscard]] bool is_begun() const { return start_shown || steps() > 0; }
    [[nodiscard]] bool ended() const { return at_goal() || is_told() || is_denied(); }

    void hear(const Claim& claim) {
        if (claim.answer.is_count()) return;
        const auto rank = [](const Claim& one) {
            return one.answer.says_unsolvable() || one.is_marked() ? Claim::Standing::Strong : one.standing;
        };
        if (told_.best == nullptr || rank(claim) <= rank(*told_.best)) told_.best = &claim;
        told_.denial = told_.denial || claim.answer.says_unsolvable();
        told_.move = told_.move || claim.answer.has_moves();
        told_.list = told_.list || claim.answer.has_moves(2);
    }

    void keep(std::string_view text, std::span<const Claim> claims = {}) {
        passages_.push_back({text, claims, std::ssize(steps_)});
    }

    /// What has been said so far stands above its start.
    void open() {
        for (Passage& passage : passages_) passage.at = -1;
        denied_above_ = std::exchange(told_, {}).denial;
        start_shown = true;
    }

    void step_to(const Board& board) {
        tells_each_step_ = tells_each_step_ || told_.move;
        told_ = {};
        steps_.push_back(last != nullptr ? slide_between(*last, board, metric_) : Slide());
        last = &board;
    }

    /// It is of no use afterwards.
    Account account() {
        Account made{answer(), start, std::ssize(steps_), backwards, false, std::move(passages_)};
        std::optional<Board> reached = start != nullptr ? std::optional(*start) : std::nullopt;
        const bool is_legal =
            reached && play_steps(*reached, made.answer.steps, metric_) == std::ssize(made.answer.steps);
        made.may_be_right = made.answer.says_unsolvable() || (is_legal && reached == goal);
        return made;
    }

private:
    struct Told {
        const Claim* best =
            nullptr;  ///< The last that is marked or denies, or else the last of the best standing.
        bool denial = false;
        bool move = false;
        bool list = false;
    };

    [[nodiscard]] Answer answer() const {
        if (spoiled != nullptr) {
            return {.remark =
                        formatted("the board on line {} cannot be read: {}", spoiled->line, spoiled->fault)};
        }
        if (steps_.empty() && !is_silent()) {
            const Answer& told = told_.best->answer;
            if (told.kind != Answer::Kind::Unreadable || !told.remark.empty()) return told;
            return {.remark = in_quotes(told_.best->text) + " is neither moves nor \"no solution\""};
        }
        if (steps_.empty() && denied_above_) return {Answer::Kind::Distance, unsolvable};
        return {Answer::Kind::Moves, std::ssize(steps_), steps_};
    }

    Metric metric_;
    std::vector<Slide> steps_;
    std::vector<Passage> passages_;
    Told told_;
    bool denied_above_ = false;
    bool tells_each_step_ = false;  // Moves stand between its boards, so no list of them ends it.
};

class TraceReader {
public:
    TraceReader(std::string_view text, const Spelling& spelling, std::vector<Shape> shapes, MoveStyle style,
                Metric metric)
        : metric_(metric),
          pieces_(pieces_of(text, spelling, std::move(shapes), {style, max_side, metric})),
          lists_lead_(std::ranges::any_of(pieces_[0].before, is_opening_list)) {}

    [[nodiscard]] bool at_end() const { return here().is_end(); }
    [[nodiscard]] bool has_a_board() const {
        return std::ranges::any_of(pieces_, [](const Piece& piece) { return piece.shown.board.has_value(); });
    }

    /// The solution of whatever board comes next, and that board.
    std::pair<Account, const ShownBoard*> read(const GoalSpec& goal) {
        ShownSolution solution(metric_);
        hear(solution);
        if (is_heading(goal)) pass(solution);
        const std::size_t first = at_;
        const ShownBoard& shown = here().shown;
        solution.open();
        if (shown.board) {
            solution.start = solution.last = &*shown.board;
            solution.goal = goal_board(goal, shown.board->shape());
        } else {
            solution.spoiled = &shown;
        }
        pass(solution);
        follow(solution, goal, {});

        const bool shows_only_goal = solution.at_goal() && solution.steps() == 0 && solution.is_silent();
        Account account = solution.account();
        if (shown.is_full_grid) account.answer.remark = shown.fault;
        if (shows_only_goal && !says(first, 0)) {
            account.answer = {.remark = "only the goal is shown, and the text does not say 0 moves"};
        }
        return {std::move(account), &shown};
    }

    /// The solution of the first of these puzzles.
    Account read(std::span<const SetPuzzle> puzzles) {
        const auto [board, goal] = puzzles[0];
        const std::span later = puzzles.subspan(1);
        ShownSolution solution(metric_);
        solution.start = solution.last = board;
        if (board != nullptr) solution.goal = *goal;
        const std::size_t first = at_;
        hear(solution, later);
        const std::optional<Board>& next = here().shown.board;
        const bool is_own =
            board != nullptr && (!next || *next == *board || *next == *goal || solution.reaches(*next));
        const bool is_passed_over = at_end() || (!is_own && starts_one_of(later, 100));
        if (solution.is_silent() && is_passed_over) return {{Answer::Kind::Missing}};
        const bool is_answered = solution.is_denied() || (board != nullptr && starts_one_of(later, 1));
        if (!is_own && !is_answered) {
            if (at_end()) return solution.account();
            auto [other, shown] = read(goal != nullptr ? GoalSpec(*goal) : GoalSpec(GoalName::Last));
            if (board == nullptr) return std::move(other);
            return {{Answer::Kind::Moves,
                     std::max<std::int64_t>(other.answer.length, 1),
                     {Slide()},
                     0,
                     formatted("the solution on line {} is of another puzzle", shown->line)}};
        }
        if (is_own) follow(solution, *goal, later);
        const bool shows_only_goal = solution.steps() == 1 && !solution.start_shown && solution.at_goal();
        if (shows_only_goal && !says(first, 1)) return {{.remark = "only the goal is shown"}};
        return solution.account();
    }

private:
    [[nodiscard]] const Piece& here() const { return pieces_[at_]; }

    /// Is the board said to be the goal, and one, with more to come?
    [[nodiscard]] bool is_heading(const GoalSpec& goal) const {
        const ShownBoard& shown = here().shown;
        const bool is_said_to_be_goal = shown.board && Label(shown.label).says_goal;
        if (!is_said_to_be_goal || pieces_[at_ + 1].is_end()) return false;
        return std::ranges::any_of(
            std::array<GoalSpec, 4>{goal, GoalName::Last, GoalName::First, GoalName::Snail},
            [&](const GoalSpec& each) { return shown.board == goal_board(each, shown.board->shape()); });
    }

    /// Is the present board one of the first `count` puzzles?
    [[nodiscard]] bool starts_one_of(std::span<const SetPuzzle> puzzles, std::size_t count) const {
        return std::ranges::any_of(puzzles.first(std::min(count, puzzles.size())),
                                   [&](const SetPuzzle& puzzle) {
                                       return puzzle.board != nullptr && *puzzle.board == here().shown.board;
                                   });
    }

    /// Does the text from that piece on give this length?
    [[nodiscard]] bool says(std::size_t first, int length) const {
        return std::ranges::any_of(
            std::span(pieces_).subspan(first, at_ + 1 - first),
            [&](const Piece& piece) { return says_length(piece.text_before, length); });
    }

    /// Takes what is said before the present board, up to what belongs to the next solution.
    void hear(ShownSolution& solution, std::span<const SetPuzzle> later = {}) {
        const std::vector<Claim>& claims = here().before;
        const std::optional<Board>& next = here().shown.board;
        const bool goes_on =
            next && solution.last != nullptr && (*next == *solution.last || solution.reaches(*next));
        const bool may_lead = lists_lead_ && !at_end() && (solution.steps() > 0 || solution.is_denied());
        const auto leading =
            may_lead ? std::find_if(claims.rbegin(), claims.rend(), is_opening_list) : claims.rend();
        const std::size_t first = heard_;
        for (; heard_ < claims.size(); ++heard_) {
            const Claim& claim = claims[heard_];
            const bool leads = leading != claims.rend() && &claim == &*leading;
            // The next puzzle's answer may come with no board.
            const bool is_next = solution.steps() > 0
                                     ? claim.answer.says_unsolvable()
                                     : !solution.start_shown && !goes_on && !solution.is_silent();
            const bool ended = solution.ended() || (solution.steps() == 0 && solution.has_a_move());
            const bool belongs_to_next = leads || (is_next && !later.empty());
            if (ended && belongs_to_next && !claim.answer.is_count()) break;
            solution.hear(claim);
        }
        const std::string_view text = here().text_before;
        const char* from = std::max(text.data(), heard_to_);
        heard_to_ = heard_ < claims.size() ? std::max(from, claims[heard_].whole.data()) : text_end(text);
        solution.keep({from, heard_to_}, std::span(claims).subspan(first, heard_ - first));
    }

    void pass(ShownSolution& solution, std::span<const SetPuzzle> later = {}) {
        ++at_;
        heard_ = 0;
        hear(solution, later);
    }

    [[nodiscard]] bool is_followed() const {
        const Piece& next = pieces_[at_ + 1];
        return !next.is_end() || std::ranges::any_of(next.before, [](const Claim& claim) {
            return claim.answer.is_solution();
        });
    }

    /// Is the present board, which is the goal, shown only as such?
    [[nodiscard]] bool is_echo(const ShownSolution& solution) const {
        if (solution.reaches(*solution.goal)) {
            return Label(here().shown.label).calls_goal && !solution.has_a_move();
        }
        const bool has_more = solution.is_told() || (is_followed() && !solution.is_denied());
        return has_more || Label(here().shown.label).calls_goal;
    }

    /// The start again, after an answer and before another, with no step to follow.
    [[nodiscard]] bool starts_again(const ShownSolution& solution) const {
        const Piece& next = pieces_[at_ + 1];
        const bool shows_only_start = solution.steps() == 0 && solution.start_shown && !solution.at_goal();
        const bool is_between_answers = solution.ended() && !next.before.empty();
        const bool step_follows = next.shown.board && solution.reaches(*next.shown.board);
        return shows_only_start && is_between_answers && !step_follows;
    }

    /// Reads from the goal, which is the present board, back to a puzzle that is known; if the boards go
    /// there.
    bool follow_backwards(ShownSolution& solution, std::span<const SetPuzzle> later) {
        std::vector<const Board*> boards{&*solution.goal};
        const ShownBoard* spoiled = nullptr;
        std::size_t end = at_ + 1;
        for (; !pieces_[end].is_end() && *boards.back() != *solution.start; ++end) {
            const ShownBoard& shown = pieces_[end].shown;
            if (!shown.board && spoiled == nullptr) spoiled = &shown;
            if (!shown.board || *shown.board == *boards.back()) continue;
            if (shown.board == solution.goal) break;
            boards.push_back(&*shown.board);
        }
        const bool leaves_goal =
            boards.size() >= 2 && (spoiled != nullptr || one_move_on(*boards[0], *boards[1], metric_));
        if (!leaves_goal) return false;
        // The goal and one more board may as well be an echo and the first board of a way forward.
        const bool is_plain = !solution.start_shown && !Label(here().shown.label).calls_goal;
        const bool shows_start = *boards.back() == *solution.start;
        const bool leads_back =
            shows_start ? boards.size() > 2 || is_plain : is_plain && solution.reaches(*boards.back());
        if (!leads_back) return false;

        if (shows_start) boards.pop_back();
        for (; !boards.empty(); boards.pop_back()) solution.step_to(*boards.back());
        solution.spoiled = solution.spoiled != nullptr ? solution.spoiled : spoiled;
        solution.backwards = solution.start_shown = true;
        at_ = end - 1;
        pass(solution, later);
        while (here().shown.board == *solution.start && !starts_one_of(later, 1)) pass(solution, later);
        return true;
    }

    /// Does the present board belong to the next puzzle?
    [[nodiscard]] bool is_of_next(const ShownSolution& solution, std::span<const SetPuzzle> later) const {
        if (later.empty() || later[0].board == nullptr) return false;
        const Board& board = *here().shown.board;
        const bool is_next_start = board == *later[0].board;
        const bool is_over = solution.ended() && (solution.is_begun() || board != *solution.last);
        if (is_over) {
            const bool leaves_out_starts = !solution.start_shown && solution.at_goal();
            const bool is_next_step = board != solution.goal && one_move_on(*later[0].board, board, metric_);
            return is_next_start || (leaves_out_starts && is_next_step);
        }
        if (!is_next_start) return false;
        const bool may_be_own = board == *solution.last || board == solution.goal || solution.reaches(board);
        return !may_be_own;
    }

    /// Takes boards until one starts another solution. `later` are the puzzles after this one, if they are
    /// known.
    void follow(ShownSolution& solution, const GoalSpec& goal, std::span<const SetPuzzle> later) {
        const bool is_set = !solution.start_shown;
        const auto is_at_board = [&] { return !at_end() && heard_ == here().before.size(); };
        while (is_at_board() && take(solution, goal, is_set, later)) pass(solution, later);
    }

    /// Takes the present board. False if it starts another solution, or if this one is over.
    bool take(ShownSolution& solution, const GoalSpec& goal, bool is_set, std::span<const SetPuzzle> later) {
        const ShownBoard& shown = here().shown;
        if (here().starts_path && solution.steps() > 0) return false;
        if (!shown.board) {
            if (solution.ended() && solution.is_begun()) return false;
            if (solution.spoiled == nullptr) solution.spoiled = &shown;
            return true;
        }
        const Board& board = *shown.board;
        if (!solution.goal) solution.goal = goal_board(goal, board.shape());
        if (is_of_next(solution, later)) return false;
        if (solution.last != nullptr && board == *solution.last) {
            if (starts_again(solution)) return false;
            if (!solution.is_begun()) solution.open();
            return true;
        }
        if (board == solution.goal && solution.steps() == 0) {
            const bool may_run_backwards = is_set && !solution.ended();
            if (may_run_backwards && follow_backwards(solution, later)) return false;
            if (is_echo(solution)) return true;
        }
        if (solution.ended() && !solution.reaches(board)) return false;
        if (shown.in_rows) solution.keep(shown.text);  // Its move may stand beside its rows.
        solution.step_to(board);
        return true;
    }

    Metric metric_;
    std::vector<Piece> pieces_;
    // A list of moves stands before the first board, so those between solutions are the next one's.
    bool lists_lead_;
    std::size_t at_ = 0;
    std::size_t heard_ = 0;  // How many of the claims before the present board have been taken,
    const char* heard_to_ = pieces_[0].text_before.data();  // and how much of the text.
};

/// The lines that hold only an answer. It may have a label that numbers it, or says what it is.
std::vector<Answer> answers_by_line(std::string_view text, Notation notation, std::size_t most) {
    std::vector<Answer> answers;
    for (std::string_view rest = text; !rest.empty() && answers.size() <= most;) {
        const std::string_view line = take_line_of(rest);
        if (open_brackets(line) > 0) continue;  // Its list goes on below.
        const std::size_t end = label_end(line);
        const std::string_view label = line.substr(0, end);
        const bool is_own_label =
            end != npos && (std::ranges::any_of(label, is_digit) || Label(label).names_answer());
        const bool may_be_bare = end == npos && may_be_an_answer(line, notation.style);
        Answer answer = is_own_label || may_be_bare ? read_answer(line, notation) : Answer{};
        if (answer.says_unsolvable() && is_supposed({Claim::Standing::Bare, line, line, answer}, text)) {
            continue;
        }
        if (answer.says_something() || !answer.remark.empty()) answers.push_back(std::move(answer));
    }
    return answers;
}

}  // namespace

std::vector<Trace> read_traces(std::string_view text, const Spelling& spelling, const GoalSpec& goal,
                               MoveStyle style, Metric metric) {
    std::string room;
    TraceReader reader(without_colours(text, room), spelling, {}, style, metric);
    std::vector<Trace> traces;
    std::vector<Account> accounts;
    while (!reader.at_end()) {
        auto [account, shown] = reader.read(goal);
        accounts.push_back(std::move(account));
        traces.push_back({shown->line, shown->board, shown->is_full_grid, {}});
    }
    for (std::size_t i = 0; Answer & answer : agreed_answers(std::move(accounts), metric)) {
        traces[i++].answer = std::move(answer);
    }
    if (traces.empty()) {
        traces.push_back({.is_invalid = true,
                          .answer{.remark = "there is no puzzle in this text; a blank must be written, as 0, "
                                            "_ or what --blank says"}});
    }
    return traces;
}

std::vector<Answer> read_traces_of(std::span<const SetPuzzle> puzzles, std::string_view text,
                                   const Spelling& spelling, MoveStyle style, Metric metric) {
    std::vector<Shape> shapes;
    GoalSpec goal = GoalName::Last;
    for (const SetPuzzle& puzzle : puzzles) {
        if (puzzle.board == nullptr) continue;
        if (std::ranges::count(shapes, puzzle.board->shape()) == 0) shapes.push_back(puzzle.board->shape());
        goal = *puzzle.goal;
    }
    std::string room;
    text = without_colours(text, room);
    TraceReader reader(text, spelling, std::move(shapes), style, metric);
    if (!reader.has_a_board()) {
        std::vector<Answer> lines = answers_by_line(text, {style, max_side, metric}, puzzles.size());
        if (lines.size() == puzzles.size()) return lines;
    }
    std::vector<Account> accounts;
    for (; !puzzles.empty(); puzzles = puzzles.subspan(1)) accounts.push_back(reader.read(puzzles));
    while (!reader.at_end()) accounts.push_back(reader.read(goal).first);
    return agreed_answers(std::move(accounts), metric);
}

Answer answer_of_boards(std::span<const Board> boards, Metric metric) {
    if (boards.empty()) throw Error("a trace starts with its puzzle, but this one has no board");
    Answer answer{Answer::Kind::Moves, std::ssize(boards) - 1};
    for (std::size_t i = 1; i < boards.size(); ++i) {
        answer.steps.push_back(slide_between(boards[i - 1], boards[i], metric));
    }
    return answer;
}

}  // namespace tilebase::detail
