#include "query/solve/grade/trace.hpp"

#include "query/solve/grade/pieces.hpp"
#include "query/solve/grade/words.hpp"

namespace tilebase::detail {
namespace {

using Claims = std::vector<const Claim*>;

/// The step that no board allows, unless one move leads from one to the other.
Slide step_between(const LargeBoard& from, const LargeBoard& to) {
    if (from.shape() != to.shape()) return {};
    const int cell = to.blank();
    const int down = cell / from.columns() - from.blank() / from.columns();
    const int right = cell % from.columns() - from.blank() % from.columns();
    if (std::abs(down) + std::abs(right) != 1 || from.swapped(from.blank(), cell) != to) return {};
    return {from[cell], down > 0 ? 0 : right < 0 ? 1 : right > 0 ? 2 : 3};
}

bool one_move_on(const LargeBoard& from, const LargeBoard& to) { return step_between(from, to) != Slide(); }

bool is_marked(const Claim* claim) { return claim->standing == Claim::Standing::Marked; }
bool denies(const Claim* claim) { return claim->answer.says_unsolvable(); }
bool has_a_move(const Claim* claim) { return claim->answer.has_moves(); }
bool is_a_list(const Claim* claim) { return claim->answer.has_moves(2); }

/// A marked list that stands before the steps; but `Moves: U, D, L, R` only tells which there are.
bool is_opening_list(const Claim* claim) {
    const std::vector<Slide>& steps = claim->answer.steps;
    const bool is_legend = steps.size() == 4 && std::ranges::all_of(steps, [&](Slide step) {
                               return step.tile() == 0 && std::ranges::count(steps, step) == 1;
                           });
    return is_marked(claim) && is_a_list(claim) && !is_legend;
}

/// Is it a list of several moves, and in no style that of these steps?
bool contradicts(const Claim& claim, const std::vector<Slide>& steps, Shape shape) {
    const auto agree = [](Slide told, Slide shown) {
        return (told.tile() == 0 || told.tile() == shown.tile()) &&
               (told.way() == Slide::any_way || told.way() == shown.way());
    };
    bool is_list = false;
    for (const MoveStyle style : {MoveStyle::OfBlank, MoveStyle::OfTile, MoveStyle::Number}) {
        const Answer told = read_answer(claim.text, {style, max_large_side});
        if (told.has_moves() && std::ranges::equal(told.steps, steps, agree)) return false;
        is_list = is_list || (told.has_moves(2) && std::ranges::all_of(told.steps, [&](Slide step) {
                                  return step.tile() < shape.cells();
                              }));
    }
    return is_list || is_a_list(&claim);
}

/// One solution, as far as it has been read.
struct Solution {
    std::optional<LargeBoard> goal;
    const LargeBoard* start = nullptr;
    const LargeBoard* last = nullptr;
    std::vector<Slide> steps;
    const ShownBoard* spoiled = nullptr;  ///< The first of its boards that cannot be read.
    Claims opening;
    Claims told;  ///< Since the last step.
    bool start_shown = false;
    bool goal_echoed = false;
    bool tells_each_step = false;  ///< Moves stand between its boards, so no list of them ends it.
    bool backwards = false;

    [[nodiscard]] bool at_goal() const { return last != nullptr && *last == goal; }
    [[nodiscard]] bool reaches(const LargeBoard& board) const {
        return last != nullptr && one_move_on(*last, board);
    }

    /// Moves end it if they could be all of it.
    [[nodiscard]] bool is_told() const {
        if (tells_each_step) return false;
        return std::ranges::any_of(told, is_a_list) ||
               (steps.empty() && goal && reaches(*goal) && std::ranges::any_of(told, has_a_move));
    }
    [[nodiscard]] bool ended() const { return at_goal() || is_told() || std::ranges::any_of(told, denies); }

    void open() {
        std::ranges::copy_if(told, std::back_inserter(opening), is_opening_list);
        told.clear();
    }

    void step_to(const LargeBoard& board) {
        tells_each_step = tells_each_step || std::ranges::any_of(told, has_a_move);
        if (steps.empty()) open();
        told.clear();
        steps.push_back(last != nullptr ? step_between(*last, board) : Slide());
        last = &board;
    }

    /// With no step shown: the last answer that is marked or denies, or else the last of the best standing.
    [[nodiscard]] Answer told_answer() const {
        const auto standing = [](const Claim* claim) {
            return denies(claim) ? Claim::Standing::Marked : claim->standing;
        };
        const Claim* best = *std::ranges::min_element(told.rbegin(), told.rend(), {}, standing);
        if (best->answer.kind != Answer::Kind::Unreadable) return best->answer;
        return {.remark = in_quotes(best->text) + " is neither moves nor \"no solution\""};
    }

    [[nodiscard]] Answer answer() const {
        if (spoiled != nullptr) {
            return {.remark =
                        formatted("the board on line {} cannot be read: {}", spoiled->line, spoiled->fault)};
        }
        if (steps.empty() && !told.empty()) return told_answer();
        Answer shown{Answer::Kind::Moves, std::ssize(steps), steps};
        if (steps.empty() || std::ranges::count(steps, Slide()) != 0) return shown;
        std::vector<Slide> back;
        for (auto step = steps.rbegin(); backwards && step != steps.rend(); ++step)
            back.emplace_back(step->tile(), 3 - step->way());
        for (const Claims& claims : {opening, told}) {
            for (const Claim* claim : claims) {
                if (!contradicts(*claim, steps, start->shape()) ||
                    (backwards && !contradicts(*claim, back, start->shape())))
                    continue;
                return {.remark = formatted("the moves {} are not those that the boards show",
                                            in_quotes(claim->text))};
            }
        }
        return shown;
    }
};

class TraceReader {
public:
    TraceReader(std::string_view text, const Spelling& spelling, std::vector<Shape> shapes, MoveStyle style)
        : pieces_(pieces_of(text, spelling, std::move(shapes), {style, max_large_side})),
          lists_lead_(std::ranges::any_of(pieces_[0].before,
                                          [](const Claim& claim) { return is_opening_list(&claim); })) {}

    [[nodiscard]] bool at_end() const { return here().is_end(); }

    /// The solution of whatever board comes next.
    Trace read(const GoalSpec& goal) {
        Solution solution;
        hear(solution);
        if (is_heading(goal)) pass(solution);
        const std::size_t first = at_;
        const ShownBoard& shown = here().shown;
        solution.open();
        solution.start_shown = true;
        if (shown.board) {
            solution.start = solution.last = &*shown.board;
            solution.goal = large_goal(goal, shown.board->shape());
        } else {
            solution.spoiled = &shown;
        }
        pass(solution);
        follow(solution, goal, {});

        Trace trace{shown.line, shown.board, shown.is_full_grid, solution.answer()};
        if (shown.is_full_grid) trace.answer.remark = shown.fault;
        if (solution.at_goal() && solution.steps.empty() && solution.told.empty() && !says(first, 0)) {
            trace.answer = {.remark = "only the goal is shown, and the text does not say 0 moves"};
        }
        return trace;
    }

    /// The solution of the first of these puzzles.
    Answer read(std::span<const SetPuzzle> puzzles) {
        const auto [board, goal] = puzzles[0];
        const std::span later = puzzles.subspan(1);
        Solution solution{.start = board, .last = board};
        if (board != nullptr) solution.goal = *goal;
        const std::size_t first = at_;
        hear(solution, later);
        const std::optional<LargeBoard>& next = here().shown.board;
        const bool is_own =
            board != nullptr && (!next || *next == *board || *next == *goal || solution.reaches(*next));
        if (solution.told.empty() &&
            (at_end() || (!is_own && starts_one_of(later.first(std::min<std::size_t>(later.size(), 100)))))) {
            return {Answer::Kind::Missing};
        }
        if (!is_own && !std::ranges::any_of(solution.told, denies) &&
            !(board != nullptr && starts_one_of(later.first(later.empty() ? 0 : 1)))) {
            if (at_end()) return solution.told_answer();
            const Trace other = read(goal != nullptr ? GoalSpec(*goal) : GoalSpec(GoalName::Last));
            if (board == nullptr) return other.answer;
            return {Answer::Kind::Moves,
                    std::max<std::int64_t>(other.answer.length, 1),
                    {Slide()},
                    0,
                    formatted("the solution on line {} is of another puzzle", other.line)};
        }
        if (is_own) follow(solution, *goal, later);
        if (solution.steps.size() == 1 && !solution.start_shown && solution.at_goal() && !says(first, 1)) {
            return {.remark = "only the goal is shown"};
        }
        return solution.answer();
    }

private:
    [[nodiscard]] const Piece& here() const { return pieces_[at_]; }

    /// Is the board called the goal, and one, with more to come?
    [[nodiscard]] bool is_heading(const GoalSpec& goal) const {
        const ShownBoard& shown = here().shown;
        if (!shown.called_goal || pieces_[at_ + 1].is_end()) return false;
        return std::ranges::any_of(
            std::array<GoalSpec, 4>{goal, GoalName::Last, GoalName::First, GoalName::Snail},
            [&](const GoalSpec& each) { return shown.board == large_goal(each, shown.board->shape()); });
    }

    [[nodiscard]] bool starts_one_of(std::span<const SetPuzzle> puzzles) const {
        return std::ranges::any_of(puzzles, [&](const SetPuzzle& puzzle) {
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
    void hear(Solution& solution, std::span<const SetPuzzle> later = {}) {
        const std::vector<Claim>& claims = here().before;
        const std::optional<LargeBoard>& next = here().shown.board;
        const bool goes_on =
            next && solution.last != nullptr && (*next == *solution.last || solution.reaches(*next));
        for (bool ended = solution.ended(); heard_ < claims.size(); ++heard_) {
            const Claim* claim = &claims[heard_];
            const bool leads = lists_lead_ && !at_end() && !solution.steps.empty() &&
                               is_opening_list(claim) &&
                               std::none_of(claim + 1, claims.data() + claims.size(),
                                            [](const Claim& each) { return is_opening_list(&each); });
            const bool lacks_its_board =
                !later.empty() &&
                (solution.steps.empty() ? !solution.start_shown && !goes_on && !solution.told.empty()
                                        : denies(claim));
            if (ended && (leads || lacks_its_board)) return;
            solution.told.push_back(claim);
            ended = ended || denies(claim) || (solution.steps.empty() && has_a_move(claim));
        }
    }

    void pass(Solution& solution, std::span<const SetPuzzle> later = {}) {
        ++at_;
        heard_ = 0;
        hear(solution, later);
    }

    [[nodiscard]] bool is_followed() const {
        const Piece& next = pieces_[at_ + 1];
        return !next.is_end() || std::ranges::any_of(next.before, [](const Claim& claim) {
            return has_a_move(&claim) || denies(&claim);
        });
    }

    /// Is the present board, which is the goal, shown only as such?
    [[nodiscard]] bool is_echo(const Solution& solution) const {
        const bool is_near = solution.reaches(*solution.goal);
        if (!solution.steps.empty()) return false;
        if (solution.is_told() && !is_near) return true;
        return !solution.goal_echoed && (here().shown.called_goal || !is_near) && is_followed() &&
               !std::ranges::any_of(solution.told, denies);
    }

    /// The start again, after an answer and before another, with no step to follow.
    [[nodiscard]] bool starts_again(const Solution& solution) const {
        const Piece& next = pieces_[at_ + 1];
        return solution.steps.empty() && solution.start_shown && !solution.at_goal() && solution.ended() &&
               !next.before.empty() && !(next.shown.board && solution.reaches(*next.shown.board));
    }

    /// Reads from the goal, which is the present board, back to a puzzle that is known; if the boards go
    /// there.
    bool follow_backwards(Solution& solution, std::span<const SetPuzzle> later) {
        std::vector<const LargeBoard*> boards{&*solution.goal};
        const ShownBoard* spoiled = nullptr;
        std::size_t end = at_ + 1;
        for (; !pieces_[end].is_end() && *boards.back() != *solution.start; ++end) {
            const ShownBoard& shown = pieces_[end].shown;
            if (!shown.board && spoiled == nullptr) spoiled = &shown;
            if (!shown.board || *shown.board == *boards.back()) continue;
            if (shown.board == solution.goal) break;
            boards.push_back(&*shown.board);
        }
        if (boards.size() < 2 || (spoiled == nullptr && !one_move_on(*boards[0], *boards[1]))) return false;
        // The goal and one more board may as well be an echo and the first board of a way forward.
        const bool is_plain = !solution.start_shown && !here().shown.called_goal;
        const bool shows_start = *boards.back() == *solution.start;
        if (!(shows_start ? boards.size() > 2 || is_plain : is_plain && solution.reaches(*boards.back())))
            return false;

        if (shows_start) boards.pop_back();
        for (auto board = boards.rbegin(); board != boards.rend(); ++board) solution.step_to(**board);
        solution.spoiled = solution.spoiled != nullptr ? solution.spoiled : spoiled;
        solution.backwards = solution.start_shown = true;
        at_ = end - 1;
        pass(solution, later);
        while (here().shown.board == *solution.start && !starts_one_of(later.first(later.empty() ? 0 : 1)))
            pass(solution, later);
        return true;
    }

    /// Does the present board belong to the next puzzle?
    [[nodiscard]] bool is_of_next(const Solution& solution, std::span<const SetPuzzle> later) const {
        if (later.empty() || later[0].board == nullptr) return false;
        const LargeBoard& board = *here().shown.board;
        const bool is_begun = solution.start_shown || !solution.steps.empty();
        if (solution.ended() && (is_begun || board != *solution.last)) {
            return board == *later[0].board ||
                   (!solution.start_shown && solution.at_goal() && board != solution.goal &&
                    one_move_on(*later[0].board, board));
        }
        return board == *later[0].board && board != *solution.last && board != solution.goal &&
               !solution.reaches(board);
    }

    /// Takes boards until one starts another solution. `later` are the puzzles after this one, if they are
    /// known.
    void follow(Solution& solution, const GoalSpec& goal, std::span<const SetPuzzle> later) {
        const bool is_set = !solution.start_shown;
        for (; !at_end() && heard_ == here().before.size(); pass(solution, later)) {
            const ShownBoard& shown = here().shown;
            if (!shown.board) {
                if (solution.ended() && (solution.start_shown || !solution.steps.empty())) return;
                if (solution.spoiled == nullptr) solution.spoiled = &shown;
                continue;
            }
            const LargeBoard& board = *shown.board;
            if (!solution.goal) solution.goal = large_goal(goal, board.shape());
            if (is_of_next(solution, later)) return;
            if (solution.last != nullptr && board == *solution.last) {
                if (starts_again(solution)) return;
                if (solution.steps.empty() && !std::exchange(solution.start_shown, true)) solution.open();
                continue;
            }
            if (board == solution.goal && solution.steps.empty()) {
                if (is_set && !solution.ended() && follow_backwards(solution, later)) return;
                if (is_echo(solution)) {
                    solution.goal_echoed = true;
                    continue;
                }
            }
            if (solution.ended() && !solution.reaches(board)) return;
            solution.step_to(board);
        }
    }

    std::vector<Piece> pieces_;
    bool lists_lead_;  // A list of moves stands before the first board, so those between solutions are the
                       // next one's.
    std::size_t at_ = 0;
    std::size_t heard_ = 0;  // How many of the claims before the present board have been taken.
};

}  // namespace

std::vector<Trace> read_traces(std::string_view text, const Spelling& spelling, const GoalSpec& goal,
                               MoveStyle style) {
    TraceReader reader(text, spelling, {}, style);
    std::vector<Trace> traces;
    while (!reader.at_end()) traces.push_back(reader.read(goal));
    if (traces.empty()) {
        traces.push_back({.is_invalid = true,
                          .answer{.remark = "there is no puzzle in this text; a blank must be written, as 0, "
                                            "_ or what --blank says"}});
    }
    return traces;
}

std::vector<Answer> read_traces_of(std::span<const SetPuzzle> puzzles, std::string_view text,
                                   const Spelling& spelling, MoveStyle style) {
    std::vector<Shape> shapes;
    GoalSpec goal = GoalName::Last;
    for (const SetPuzzle& puzzle : puzzles) {
        if (puzzle.board == nullptr) continue;
        if (std::ranges::count(shapes, puzzle.board->shape()) == 0) shapes.push_back(puzzle.board->shape());
        goal = *puzzle.goal;
    }
    TraceReader reader(text, spelling, std::move(shapes), style);
    std::vector<Answer> answers;
    for (; !puzzles.empty(); puzzles = puzzles.subspan(1)) answers.push_back(reader.read(puzzles));
    while (!reader.at_end()) answers.push_back(reader.read(goal).answer);
    return answers;
}

Answer answer_of_boards(std::span<const LargeBoard> boards) {
    if (boards.empty()) throw Error("a trace starts with its puzzle, but this one has no board");
    Answer answer{Answer::Kind::Moves, std::ssize(boards) - 1};
    for (std::size_t i = 1; i < boards.size(); ++i)
        answer.steps.push_back(step_between(boards[i - 1], boards[i]));
    return answer;
}

}  // namespace tilebase::detail
