
#include "query/grade/answer.hpp"
#include "query/read/reader.hpp"

namespace tilebase::detail {
namespace {

void begin(const Record& record, Puzzle& puzzle) {
    puzzle.line = record.line;
    puzzle.fault_line = record.fault_line;
    puzzle.role = record.heading;
    puzzle.has_goal = false;
    puzzle.answer.clear();
}

/// False if the cells are no legal board, and the fault is still to be written.
bool set_board(const Cells& read, const Stated& stated, const Spelling& spelling, Puzzle& puzzle) {
    if (stated.leaves_doubt(read, spelling)) {
        puzzle.fail(
            formatted("{0}x{1} may put the height or the width first; for {0} rows pass --size {0}x{1}, and "
                      "for {1} pass --size {1}x{0}",
                      stated.rows, stated.columns));
        return true;
    }
    auto board = stated ? legal_board(stated.shaped(read, spelling), spelling) : legal_board(read, spelling);
    if (!board) return false;
    puzzle.board = std::move(*board);
    puzzle.kind = Puzzle::Kind::Legal;
    return true;
}

/// For cells that are no legal board.
void set_fault(const Cells& cells, const Spelling& spelling, std::string fault, Puzzle& puzzle) {
    const auto grid = grid_of(cells, spelling);
    puzzle.fail(std::move(fault));
    if (!grid) return;
    puzzle.board = *grid;
    puzzle.kind = Puzzle::Kind::BadTiles;
}

/// For a text whose cells, `read`, are no legal board. False, with nothing done, unless it is meant as a
/// large one.
bool set_as_large(std::string_view text, const Cells& read, const Stated& stated, const Spelling& spelling,
                  Puzzle& puzzle) {
    const Shape told = stated.shape();
    const bool told_large =
        told.cells() > compact_cells && !shape_of(read, spelling) && count_words(text) > compact_cells;
    if (!told_large && !is_meant_as_large(text, read, spelling)) return false;
    const auto shape = shape_of(stated.shaped(read, spelling), spelling);
    const Cells cells = read_as_large(text, spelling, shape || !told_large ? shape : told);
    if (!set_board(cells, {}, spelling, puzzle)) {
        set_fault(cells, spelling, explain(cells, spelling) + spelling_advice(text, read, spelling), puzzle);
    }
    return true;
}

/// The short cut, for nine flat cells: whatever is stated, no other shape fits them.
inline bool set_3x3(const Cells& cells, const Spelling& spelling, Puzzle& puzzle) {
    const bool nine_cells = cells.count == 9 && cells.flat() && spelling.expected().cells() == 9;
    if (!nine_cells || !spelling.blank.empty() || !is_legal(cells.values, 9)) return false;
    puzzle.board = Board::unchecked({}, cells.values);
    puzzle.kind = Puzzle::Kind::Legal;
    return true;
}

std::string describe(const Place& place) {
    return place.name.empty() ? formatted("field {}", place.columns[0] + 1) : in_quotes(place.name);
}

/// `text` is empty for a run.
std::string fault_in(std::string_view text, const Cells& cells, const Record& record,
                     const Spelling& spelling) {
    const bool is_missing_value = !bare(text).empty() && is_lost(text) && count_digits(text) <= 1;
    if (is_missing_value || is_empty_group(text)) {
        return formatted("the board is missing: {} stands in its place", in_quotes(bare(text)));
    }
    const std::string advice = spelling_advice(text, cells, spelling);
    return explain(cells, spelling) +
           (advice.empty() && !shape_of(cells, spelling) ? column_advice(record, spelling) : advice);
}

[[gnu::noinline]] void read_any_place(const Place& place, const Record& record, const Schema& schema,
                                      const Spelling& spelling, Puzzle& puzzle) {
    const Stated stated = schema.stated_in(record);
    const Cells cells = cells_at(place, record.texts(), spelling, stated);
    if (set_board(cells, stated, spelling, puzzle)) return;
    const bool is_run = place.columns.size() > 1;
    const std::string_view field = is_run ? "" : text_at(place, record.texts());
    const std::string run = is_run ? text_of_run(place, record.texts()) : "";
    // Advice on columns would name another field than the planned one, unless the record is one line of text.
    const bool one_field = record.texts().size() == 1;
    if (set_as_large(is_run ? run : field, cells, stated, spelling, puzzle)) {
        const bool lacks_advice = puzzle.kind == Puzzle::Kind::Invalid && !contains(puzzle.fault, "pass --");
        if (one_field && lacks_advice) puzzle.fault += column_advice(record, spelling);
        return;
    }
    const Cells shaped = stated.shaped(cells, spelling);
    set_fault(shaped, spelling, fault_in(field, shaped, {.source = one_field ? record.source : ""}, spelling),
              puzzle);
}

[[gnu::flatten]] void read_place(const Place& place, const Record& record, const Schema& schema,
                                 const Spelling& spelling, Puzzle& puzzle) {
    const Texts& texts = record.texts();
    const bool is_run = place.columns.size() > 1;
    if (!set_3x3(is_run ? cells_of_run(place, texts, spelling) : read_cells(text_at(place, texts), spelling),
                 spelling, puzzle)) {
        read_any_place(place, record, schema, spelling, puzzle);
    }
}

[[gnu::noinline]] void read_goal(const Place& place, const Record& record, const Schema& schema,
                                 const ReadOptions& options, Puzzle& puzzle) {
    Puzzle goal{.fault_line = record.line};
    const std::string_view text = text_at(place, record.texts());
    const bool word = place.columns.size() == 1 && puzzle.kind != Puzzle::Kind::Invalid &&
                      (text.empty() || !is_digit(text[0]));
    const auto name = word ? parse_goal_name(bare(text)) : std::nullopt;
    const bool empty = word && is_empty_value(text);
    if (name || (empty && options.goal_given)) {
        puzzle.has_goal = true;
        return puzzle.aim_at(name ? *name : options.goal);
    }
    if (empty) {
        goal.fault = describe(place) + " has no value; for records without one, pass --goal";
    } else {
        read_place(place, record, schema, options.spelling, goal);
    }
    puzzle.set_goal(goal);
}

/// A goal that the record states is not passed over, whatever the first records held there.
[[gnu::noinline]] void refuse_unused_goals(const Record& record, const Schema& schema, const Plan& plan,
                                           bool in_table, const Spelling& spelling, Puzzle& puzzle) {
    for (const std::size_t unused : plan.unused_goals) {
        const Place& place = schema.places[unused];
        const std::string_view text = bare(text_at(place, record.texts()));
        if (place.columns.size() == 1 && text.size() < 4) continue;
        Puzzle goal;
        read_place(place, record, schema, spelling, goal);
        const bool spells_goal = place.said.is_role && (is_scientific(text) || parse_goal_name(text));
        if (goal.kind != Puzzle::Kind::Legal && !spells_goal) continue;
        const std::string flag = flag_for("--goal-column", schema, unused, in_table);
        return puzzle.fail(formatted(
            "{} holds a goal here, but not in most of the first records; pass {}{}--goal-column none",
            describe(place), flag, flag.empty() ? "" : " or "));
    }
}

/// No field stands in for a board that another holds, whole or spoiled, or for a list of them.
[[gnu::noinline]] void refuse_rival(const Record& record, const Schema& schema, const Plan& plan,
                                    const Place& place, bool in_table, const ReadOptions& options,
                                    Puzzle& puzzle) {
    const Spelling& spelling = options.spelling;
    const Place& start = schema.places[*plan.start];
    const std::string run = place.columns.size() > 1 ? text_of_run(place, record.texts()) : "";
    const std::string_view text = run.empty() ? text_at(place, record.texts()) : run;
    const bool is_named = start.said.has_board_word;
    const bool is_list = !is_named && lists_boards(text, spelling);
    if (!is_list && !is_nearly_board(text, spelling)) return;
    const auto board = legal_board(read_board(text, spelling), spelling);
    const bool says_nothing_new =
        board && (board == puzzle.board ||
                  board == (puzzle.has_goal ? puzzle.goal : goal_board(options.goal, puzzle.shape())));
    if (says_nothing_new || (is_named && (!board || !board->is_compact()))) return;
    const std::string flag = flag_for("--column", schema, *plan.start, in_table);
    const std::string_view what = board ? "another board" : is_list ? "a list of boards" : "a spoiled board";
    puzzle.fail(formatted("{} holds {}, so {} may not be the start{}", describe(place), what, describe(start),
                          flag.empty() ? column_advice(record, spelling) : "; if it is, pass " + flag));
}

/// A short cut: most fields have too few digits for any board.
bool may_hold_board(std::string_view text) {
    const auto digits = [](Sixteen bytes) { return bytes - '0' <= 9; };
    return text.size() > 64 ||
           (text.size() >= 8 && std::popcount(bits_where(text, digits)) >= 7 && different_digits(text) >= 7);
}

/// Cells beside a long number that is not called a board may spell one.
[[gnu::noinline]] void refuse_other_runs(const Record& record, const Place& start, const Spelling& spelling,
                                         Puzzle& puzzle) {
    if (start.said.has_board_word || !cells_at(start, record.texts(), spelling).packed) return;
    const std::vector<Board> runs = runs_in(record, spelling);
    const bool is_legal_start = puzzle.kind == Puzzle::Kind::Legal;
    if (runs.empty() || (is_legal_start && std::ranges::count(runs, puzzle.board) != 0)) return;
    puzzle.fail((is_legal_start ? "the packed board and the run of cells beside it could both be the board"
                                : "the board's cells stand among other numbers") +
                column_advice(record, spelling));
}

/// Are the rivals one board, written packed and cell by cell?
bool are_one_board(const Record& record, const Schema& schema, const Plan& plan, const Spelling& spelling) {
    if (plan.rivals.size() != 2 || schema.places[plan.rivals[0]].said.role == Role::Goal) return false;
    const Cells first = cells_at(schema.places[plan.rivals[0]], record.texts(), spelling);
    const Cells second = cells_at(schema.places[plan.rivals[1]], record.texts(), spelling);
    const auto board = legal_small_board(first, spelling);
    return board && first.packed != second.packed && board == legal_board(second, spelling);
}

/// A field too many or too few may have shifted the others.
/// That matters if it could have put another board in the start's place.
[[gnu::noinline]] bool may_be_shifted(const Record& record, const Schema& schema, const Plan& plan,
                                      const Spelling& spelling) {
    const Place& start = schema.places[*plan.start];
    const std::size_t filled = filled_size(record.texts());
    if (schema.places.back().name.empty()) return false;
    if (start.columns.size() > 1) return record.texts().size() < schema.fields || filled > schema.fields;
    if (filled <= schema.fields || start.columns[0] == 0) return false;
    const std::size_t shifted = start.columns[0] + filled - schema.fields;
    return !(plan.goal && schema.places[*plan.goal].columns[0] == shifted) &&
           legal_small_board(read_cells(record.texts()[shifted], spelling), spelling);
}

/// Does the row have spare fields, into which its answer may go on?
bool answer_spills(const Record& record, const Schema& schema) {
    const std::size_t filled = filled_size(record.texts());
    if (schema.answer_is_last) return filled > *schema.answer + 1;
    return filled > schema.fields && !schema.places.back().name.empty() &&
           moves_in_word(bare(record.texts()[*schema.answer + 1])) > 0;
}

[[gnu::noinline]] std::string no_start(const Record& record, const Schema& schema, const Plan& plan,
                                       bool in_table, const ReadOptions& options) {
    const Spelling& spelling = options.spelling;
    if (!plan.rivals.empty()) {
        const Place& first = schema.places[plan.rivals[0]];
        const Place& second = schema.places[plan.rivals[1]];
        if (first.said.role == Role::Goal) {
            const std::string flag = flag_for("--goal-column", schema, plan.rivals[0], in_table);
            return "more than one field holds a goal; " +
                   (flag.empty() ? "rename or remove " + describe(second) : "choose one, as with " + flag);
        }
        return formatted("{} and {} could both be the board{}", describe(first), describe(second),
                         doubt_advice(schema, plan, record, options));
    }
    const std::string_view line = trim(record.source);
    if (line.empty() || record.texts().empty()) {
        return "no field holds a board" + column_advice(record, spelling);
    }
    const bool is_one_value = record.texts().size() == 1 && schema.places.back().name.empty();
    const bool is_spoiled_board = is_lost(line) || is_empty_group(line) || !is_prose(line);
    if (is_one_value && is_spoiled_board) return fault_in(line, read_cells(line, spelling), record, spelling);
    if (!is_prose(line)) {
        return in_quotes(line) + " has no field that holds a board" + column_advice(record, spelling);
    }
    return in_quotes(line) + (options.lines
                                  ? " is no puzzle"
                                  : " is no puzzle; to skip it, start it with # or end it with a colon");
}

void read_start_and_goal(const Record& record, const Schema& schema, const Plan& plan, bool in_table,
                         const ReadOptions& options, Puzzle& puzzle) {
    const Spelling& spelling = options.spelling;
    const Place& start = schema.places[*plan.start];
    read_place(start, record, schema, spelling, puzzle);
    const bool chosen = plan.start == schema.asked;
    const bool flags_give_role = chosen || options.tells_goal();
    if (start.said.role != Role::None && !flags_give_role) puzzle.role = start.said.heading();
    // A run has a separator after each cell.
    const int cells = spelling.expected().cells();
    const bool has_room =
        !in_table && (std::ssize(record.source) >= 3 * cells || std::ssize(record.texts()) > cells);
    if (has_room && !chosen && !plan.goal) refuse_other_runs(record, start, spelling, puzzle);
    if (plan.goal) read_goal(schema.places[*plan.goal], record, schema, options, puzzle);
    if (puzzle.kind == Puzzle::Kind::Legal && !plan.unused_goals.empty()) {
        refuse_unused_goals(record, schema, plan, in_table, spelling, puzzle);
    }
    for (const std::size_t watched : plan.watched) {
        const Place& place = schema.places[watched];
        const bool may_rival = place.columns.size() > 1 || may_hold_board(text_at(place, record.texts()));
        if (may_rival && puzzle.kind == Puzzle::Kind::Legal)
            refuse_rival(record, schema, plan, place, in_table, options, puzzle);
    }
}

}  // namespace

void Puzzle::set_goal(const Puzzle& other) {
    has_goal = true;
    if (other.kind > kind) {
        kind = other.kind;
        fault = "in the goal, " + other.fault;
        fault_line = other.fault_line;
    }
    if (kind == Kind::Invalid) return;
    if (other.shape() != shape()) {
        return fail(
            formatted("the board is {}, but its goal is {}", to_string(shape()), to_string(other.shape())));
    }
    goal = other.board;
}

void read_plain(const Record& record, const Spelling& spelling, Puzzle& puzzle) {
    begin(record, puzzle);
    if (const Fault* fault = record.fault()) return puzzle.fail(fault->cause);
    const auto& [text, cells] = *record.board();
    const Stated& stated = record.stated;
    if (set_board(cells, stated, spelling, puzzle)) return;
    if (set_as_large(text, cells, stated, spelling, puzzle)) return;
    if (!text.empty() && !shape_of(cells, spelling)) {
        const Cells again = stated.read(text, spelling);
        const bool legal = legal_small_board(stated.shaped(again, spelling), spelling).has_value();
        if (legal && set_board(again, stated, spelling, puzzle)) return;
    }
    const Cells shaped = stated.shaped(cells, spelling);
    set_fault(shaped, spelling, fault_in(text, shaped, record, spelling), puzzle);
}

void read_planned(const Record& record, const Schema& schema, const Plan& plan, bool in_table,
                  const ReadOptions& options, Puzzle& puzzle) {
    begin(record, puzzle);
    if (schema.answer && *schema.answer < record.texts().size()) {
        const bool spills =
            in_table && record.texts().size() > *schema.answer + 1 && answer_spills(record, schema);
        puzzle.answer = spills ? spilled_answer : record.texts()[*schema.answer];
    }
    if (!schema.lacks.empty()) {
        const bool lacks_board = (options.column && !schema.asked) || (options.goal_column && !schema.goal);
        if (lacks_board || !options.answer_may_lack) return puzzle.fail(schema.lacks);
        puzzle.answer = "null";
    }
    const Spelling& spelling = options.spelling;
    if (!plan.start && are_one_board(record, schema, plan, spelling)) {
        return read_planned(record, schema, {plan.rivals[0], plan.goal, {}, plan.unused_goals}, in_table,
                            options, puzzle);
    }
    if (!plan.start) {
        puzzle.has_goal = !plan.rivals.empty();
        puzzle.fail(no_start(record, schema, plan, in_table, options));
    } else if (in_table && record.texts().size() != schema.fields &&
               may_be_shifted(record, schema, plan, options.spelling)) {
        puzzle.has_goal = plan.goal.has_value();
        puzzle.fail(formatted("the row has {}, but the header has {}",
                              counted(record.texts().size(), "field"), schema.fields));
    } else {
        read_start_and_goal(record, schema, plan, in_table, options, puzzle);
    }
    const bool is_json = !in_table && record.source.empty();
    if (puzzle.kind == Puzzle::Kind::Invalid && is_json) {
        if (plan.start && holds_many(text_at(schema.places[*plan.start], record.texts()), options.spelling)) {
            puzzle.fault = describe(schema.places[*plan.start]) + " is a list, and no board";
        }
        puzzle.fault += nesting_advice(schema, record, options.spelling);
    }
}

}  // namespace tilebase::detail
