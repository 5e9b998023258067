#include "query/read/reader.hpp"

namespace tilebase::detail {
namespace {

/// A puzzle that has failed keeps its first cause.
void refuse(Puzzle& puzzle, std::string cause) {
    if (puzzle.kind != Puzzle::Kind::Invalid) puzzle.fail(std::move(cause));
}

std::string lack_of(const Puzzle& half) {
    return half.role == Role::Goal ? "this goal has no start" : "this board has no goal";
}

[[gnu::noinline]] void aim_at_stated(std::string_view text, const Spelling& spelling, Puzzle& puzzle) {
    if (puzzle.kind == Puzzle::Kind::Invalid) return;
    puzzle.has_goal = true;
    if (const auto name = parse_goal_name(text)) return puzzle.aim_at(*name);
    Record record{.fault_line = puzzle.line, .stated = {puzzle.board.rows(), puzzle.board.columns()}};
    record.set_board(text, read_cells(text, spelling));
    Puzzle goal;
    read_plain(record, spelling, goal);
    if (goal.kind != Puzzle::Kind::Legal) goal.fail("which a comment or a title states, " + goal.fault);
    puzzle.set_goal(goal);
}

}  // namespace

Pairing::Outcome Pairing::add(Puzzle& puzzle, bool after_gap, bool alone) {
    if (!waits_) {
        if (!puzzle.has_goal && alone) refuse(puzzle, lack_of(puzzle) + "; here a pair takes one line");
        if (puzzle.has_goal || alone) return Outcome::Whole;
        first_ = puzzle;
        waits_ = true;
        return Outcome::Wait;
    }
    if (after_gap || alone || !belongs_with_first(puzzle)) {
        finish(puzzle);
        return Outcome::Alone;
    }
    waits_ = false;
    goals_are_labelled_ |= first_.role == Role::Goal || puzzle.role == Role::Goal;
    if (first_.role == Role::Goal) {
        puzzle.line = first_.line;
        puzzle.set_goal(first_);
    } else {
        first_.set_goal(puzzle);
        puzzle = first_;
    }
    return Outcome::Whole;
}

bool Pairing::finish(Puzzle& puzzle) {
    if (!std::exchange(waits_, false)) return false;
    puzzle = first_;
    refuse(puzzle, lack_of(puzzle) + "; in pairs, boards come in twos");
    return true;
}

bool Pairing::belongs_with_first(const Puzzle& second) const {
    if (second.has_goal) return false;
    const bool is_stray_fault = first_.role == Role::None && first_.kind == Puzzle::Kind::Invalid;
    if (goals_are_labelled_ && is_stray_fault) return false;
    if (first_.role == second.role) return first_.role == Role::None && !goals_are_labelled_;
    return first_.role == Role::Goal || second.role != Role::Start;
}

Reader Reader::follower() const {
    Reader copy(*options_);
    copy.state = state;
    if (planner_) copy.planner_ = planner_->follower();
    return copy;
}

/// Passes the empty lines at the top, and names the dialect.
bool Reader::begin(Cursor& cursor) {
    for (;; cursor.take_line()) {
        cursor.begin_step();
        const auto line = cursor.peek_line();
        if (!line) return false;
        if (options_->lines || line->too_long || !trim(line->text).empty()) break;
    }
    Cursor after = cursor;
    Dialect dialect = name_dialect(after, *options_);
    if (cursor.chunk->starved) return false;
    state.syntax.stated = dialect.stated;
    state.goal = dialect.goal;
    planner_.emplace(std::move(dialect), *options_);
    cursor = after;
    return true;
}

[[gnu::flatten]] bool Reader::read_record(const Cursor& after, Puzzle& puzzle) {
    const Dialect::Syntax syntax = planner_->dialect().syntax;
    const bool needs_fields =
        syntax == Dialect::Syntax::Json ? options_->asks_for_elements() : options_->asks_for_columns();
    if (record_.board() != nullptr && needs_fields) {
        record_.content = Fields{{record_.board()->text}, std::string(1, '\0')};
    }
    if (record_.has_fields()) {
        const auto [schema, plan] = planner_->plan_for(record_, after, state.syntax);
        if (plan == nullptr) return false;
        read_planned(record_, *schema, *plan, syntax == Dialect::Syntax::Table, *options_, puzzle);
    } else {
        read_plain(record_, options_->spelling, puzzle);
    }
    return true;
}

[[gnu::always_inline]] inline void Reader::complete(Puzzle& puzzle) {
    // 1. A board with no goal of its own takes the stated one, or else the default.
    const bool lacks_goal = puzzle.kind != Puzzle::Kind::Invalid && !puzzle.has_goal;
    if (lacks_goal && !state.goal.empty()) {
        aim_at_stated(state.goal, options_->spelling, puzzle);
    } else if (lacks_goal) {
        if (!goal_ || goal_->shape() != puzzle.shape()) goal_ = goal_board(options_->goal, puzzle.shape());
        puzzle.goal = *goal_;
    }
    // 2. A board that is called a goal is refused. If it differs from the goal in force, so are the later
    // boards that have no goal of their own.
    if (puzzle.role == Role::Goal && !options_->pairs) {
        state.goal_is_disputed |= puzzle.kind == Puzzle::Kind::Invalid || puzzle.board != puzzle.goal;
        refuse(puzzle, "this board is called a goal; pass --pairs to use it as one, or remove it");
    } else if (lacks_goal && state.goal_is_disputed) {
        refuse(puzzle, "a record above names another goal; to use that one, start its line with #");
    }
}

bool Reader::next(Cursor& cursor, Puzzle& puzzle) {
    Chunk& chunk = *cursor.chunk;
    chunk.starved = false;
    if (!planner_ && !begin(cursor)) return false;
    for (;;) {
        const std::size_t at = cursor.at;
        const std::uint64_t line = cursor.line;
        const SyntaxState before = state.syntax;
        const auto undo = [&] {
            cursor.at = at;
            cursor.line = line;
            state.syntax = before;
        };
        const Step step = take_step(cursor, planner_->dialect(), *options_, state.syntax, record_);
        if (chunk.starved || (step == Step::Record && !read_record(cursor, puzzle))) {
            undo();
            record_.goal.clear();
            return false;
        }
        if (!record_.goal.empty()) {
            const bool is_own = std::exchange(record_.goal_is_own, false) && step == Step::Record;
            if (is_own && !puzzle.has_goal) aim_at_stated(record_.goal, options_->spelling, puzzle);
            if (!is_own) state.goal = record_.goal;
            state.goal_is_disputed &= is_own;
            record_.goal.clear();
        }
        if (step == Step::Skip) continue;
        if (step == Step::End) return state.pairing.finish(puzzle);
        if (options_->pairs) {
            const bool alone =
                options_->lines || (puzzle.role == Role::None && planner_->pairs_take_one_record());
            const Pairing::Outcome outcome = state.pairing.add(puzzle, record_.after_gap, alone);
            if (outcome == Pairing::Outcome::Wait) continue;
            if (outcome == Pairing::Outcome::Alone) undo();
        }
        complete(puzzle);
        return true;
    }
}

std::optional<Remark> Reader::finish(std::uint64_t puzzles) const {
    const TextState& text = state.syntax.text;
    const JsonState& json = state.syntax.json;
    if (json.depth > 0 && !json.was_broken) {
        return Remark{0, "the JSON ends inside a list, so records may be missing"};
    }
    if (planner_ && puzzles == 0) return Remark{0, "there is no puzzle in this text"};
    const bool count_is_right = text.count == puzzles || (options_->pairs && text.count == 2 * puzzles);
    if (!text.count || count_is_right) return std::nullopt;
    return Remark{text.count_line, formatted("the count says {}, but the file has {}", *text.count,
                                             counted(puzzles, options_->pairs ? "pair" : "board"))};
}

std::vector<Puzzle> read_all(Cursor& cursor, const ReadOptions& options,
                             const std::function<void()>& refill) {
    std::vector<Puzzle> puzzles;
    Reader reader(options);
    for (Puzzle puzzle;; refill()) {
        while (reader.next(cursor, puzzle)) puzzles.push_back(puzzle);
        if (!cursor.chunk->starved) break;
    }
    if (const auto remark = reader.finish(puzzles.size())) {
        puzzles.push_back({.fault = remark->message, .fault_line = remark->line});
    }
    return puzzles;
}

std::vector<Puzzle> read_arguments(std::span<const std::string> texts, const ReadOptions& options) {
    std::vector<Puzzle> puzzles;
    Pairing pairing;
    Record record;
    Puzzle puzzle;
    for (const std::string& text : texts) {
        record.start(&text - texts.data() + 1);
        std::string_view board = text;
        const std::size_t colon = board.find(':');
        if (colon != npos && record.stated.add_field(Side::None, board.substr(0, colon))) {
            board.remove_prefix(colon + 1);
        }
        record.set_board(board, read_cells(board, options.spelling));
        read_plain(record, options.spelling, puzzle);
        if (puzzle.kind != Puzzle::Kind::Invalid) puzzle.aim_at(options.goal);
        const bool waits = options.pairs && pairing.add(puzzle, false, false) != Pairing::Outcome::Whole;
        if (!waits) puzzles.push_back(puzzle);
    }
    if (pairing.finish(puzzle)) puzzles.push_back(puzzle);
    return puzzles;
}

}  // namespace tilebase::detail
