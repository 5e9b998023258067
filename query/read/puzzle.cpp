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

/// The short cut, for nine flat cells: whatever is stated, no other shape fits them.
inline bool set_3x3(const Tiles& tiles, const Spelling& spelling, Puzzle& puzzle) {
    if (spelling.expected().cells() != 9 || !spelling.blank.empty() || !is_legal(tiles, 9)) return false;
    puzzle.board = Board::unchecked({}, tiles);
    puzzle.kind = Puzzle::Kind::Legal;
    return true;
}

std::string describe(const Place& place) {
    return place.name.empty() ? formatted("field {}", place.columns[0] + 1) : in_quotes(place.name);
}

/// For a text whose cells, `read`, are no legal board. If it is meant as a large one, it may yet be legal.
/// Advice on columns is sought in `whole`.
void set_spoiled(std::string_view text, const Cells& read, const Stated& stated, const Record& whole,
                 const Spelling& spelling, Puzzle& puzzle) {
    if (!bare(text).empty() && is_lost(text) && count_digits(text) <= 3) {
        const std::string value = in_quotes(bare(text.substr(0, find_line_end(text))));
        return puzzle.fail("the board is missing: " + value + " stands in its place");
    }
    const Cells shaped = stated.shaped(read, spelling);
    const auto shape = shape_of(shaped, spelling);
    const bool told_large = stated.shape().cells() > compact_cells && !shape_of(read, spelling) &&
                            count_words(text) > compact_cells;
    const bool large = told_large || is_meant_as_large(text, read, spelling);
    const auto large_shape = told_large && !shape ? stated.shape() : shape;
    const Cells cells = large ? read_as_large(text, spelling, large_shape) : shaped;
    if (large && set_board(cells, {}, spelling, puzzle)) return;
    const std::string advice = spelling_advice(text, shaped, spelling);
    const bool may_be_misplaced = advice.empty() && !shape_of(cells, spelling);
    puzzle.fail(explain(cells, spelling) + (may_be_misplaced ? column_advice(whole, spelling) : advice));
    const auto grid = grid_shape(cells, spelling);
    if (!grid || (cells.large && !mostly_differ(cells.all()))) return;
    puzzle.board = Board::unchecked(*grid, tiles_of(cells, spelling));
    puzzle.kind = Puzzle::Kind::BadTiles;
}

/// A record, and the plan by which it becomes `puzzle`.
struct Planned {
    const Record& record;
    const Schema& schema;
    const Plan& plan;
    bool in_table;
    const ReadOptions& options;
    Puzzle& puzzle;
    const Spelling& spelling = options.spelling;
    const Texts& texts = record.texts();

    [[nodiscard]] const Place& start() const { return schema.places[*plan.start]; }

    [[gnu::noinline]] void read_any_place(const Place& place, Puzzle& into) const {
        Cells cells = cells_at(place, texts, spelling);
        if (cells.count == 9 && cells.flat() && set_3x3(cells.values, spelling, into)) return;
        const Stated stated = schema.stated_in(record);
        if (stated) cells = cells_at(place, texts, spelling, stated);
        if (set_board(cells, stated, spelling, into)) return;
        // Advice on columns would name another field than the planned one, unless that has room for a board.
        const bool may_advise = texts.size() == 1 || (cells.count > compact_cells && cells.flat());
        const Record whole{.source = may_advise ? record.source : ""};
        set_spoiled(text_of_run(place, texts), cells, stated, whole, spelling, into);
    }

    void read_place(const Place& place, Puzzle& into) const {
        const std::string_view text = text_at(place, texts);
        if (text.size() != 9 || place.is_run()) return read_any_place(place, into);
        constexpr Sixteen nine{255, 255, 255, 255, 255, 255, 255, 255, 255};
        const Sixteen digits = (load_sixteen(text) - '0') & nine;
        if (!set_3x3(std::bit_cast<Tiles>(digits), spelling, into)) read_any_place(place, into);
    }

    [[gnu::noinline]] void read_goal(const Place& place) const {
        Puzzle goal{.fault_line = record.line};
        const std::string_view text = text_at(place, texts);
        const bool is_word = !place.is_run() && (text.empty() || !is_digit(text[0]));
        if (is_word && puzzle.kind == Puzzle::Kind::Invalid) return puzzle.set_goal(goal);
        const auto name = is_word ? parse_goal_name(bare(text)) : std::nullopt;
        const bool empty = is_word && is_empty_value(text);
        if (name || (empty && options.goal_given)) {
            puzzle.has_goal = true;
            return puzzle.aim_at(name ? *name : options.goal);
        }
        if (empty) goal.fault = describe(place) + " has no value; for records without one, pass --goal";
        if (!empty) read_place(place, goal);
        puzzle.set_goal(goal);
    }

    /// A goal that the record states is not passed over, whatever the first records held there.
    [[gnu::noinline]] void refuse_unused_goal(const Place& place) const {
        const std::string_view text = bare(text_at(place, texts));
        Puzzle goal;
        read_place(place, goal);
        const bool spells_goal = place.said.is_role && (is_scientific(text) || parse_goal_name(text));
        if (goal.kind != Puzzle::Kind::Legal && !spells_goal) return;
        const std::string flag = flag_for("--goal-column", schema, place, in_table);
        puzzle.fail(formatted(
            "{} holds a goal here, but not in most of the first records; pass {}{}--goal-column none",
            describe(place), flag, flag.empty() ? "" : " or "));
    }

    /// No field stands in for a board that another holds, whole or spoiled, or for a list of them.
    [[gnu::noinline]] void refuse_rival(const Place& place) const {
        if (!place.is_run() && !has_cells_enough(text_at(place, texts), spelling)) return;
        const std::string text = text_of_run(place, texts);
        const bool is_named = start().said.has_board_word;
        const bool is_spoiled = is_nearly_board(text, spelling);
        if (!is_spoiled && (is_named || !lists_boards(text, spelling))) return;
        const auto board = legal_board(read_board(text, spelling), spelling);
        const Board goal = puzzle.has_goal ? puzzle.goal : goal_board(options.goal, puzzle.shape());
        if (board == puzzle.board || board == goal) return;
        if (is_named && (!board || board->shape() != puzzle.shape())) return;
        const std::string flag = flag_for("--column", schema, start(), in_table);
        const auto* const what = board        ? "another board"
                                 : is_spoiled ? "a spoiled board"
                                              : "a list of boards";
        puzzle.fail(formatted("{} holds {}, so {} may not be the start{}", describe(place), what,
                              describe(start()),
                              flag.empty() ? column_advice(record, spelling) : "; if it is, pass " + flag));
    }

    /// In a record with no names, cells beside a long number may spell a board.
    [[gnu::noinline]] void refuse_other_runs() const {
        const bool labelled = record.names().find_first_not_of(std::string_view(" \0", 2)) != npos;
        if (labelled || !cells_at(start(), texts, spelling).packed) return;
        const std::vector<Board> runs = runs_in(record, spelling);
        const bool is_legal_start = puzzle.kind == Puzzle::Kind::Legal;
        if (runs.empty() || (is_legal_start && std::ranges::count(runs, puzzle.board) != 0)) return;
        puzzle.fail(is_legal_start ? "the packed board and the run of cells beside it could both be the board"
                                   : "the board's cells stand among other numbers");
        puzzle.fault += column_advice(record, spelling);
    }

    /// Are the rivals one board, written packed and cell by cell?
    [[nodiscard]] bool are_one_board() const {
        if (plan.rivals.size() != 2 || schema.places[plan.rivals[0]].said.role == Role::Goal) return false;
        const Cells first = cells_at(schema.places[plan.rivals[0]], texts, spelling);
        const Cells second = cells_at(schema.places[plan.rivals[1]], texts, spelling);
        const auto board = legal_small_board(first, spelling);
        return board && first.packed != second.packed && board == legal_board(second, spelling);
    }

    /// A field too many or too few may have shifted the others.
    /// That matters if it could have put another board in the start's place.
    [[nodiscard, gnu::noinline]] bool may_be_shifted() const {
        const std::size_t filled = filled_size(texts);
        if (schema.places.back().name.empty()) return false;
        if (start().is_run()) return texts.size() < schema.fields || filled > schema.fields;
        if (filled <= schema.fields || start().columns[0] == 0) return false;
        const std::size_t shifted = start().columns[0] + filled - schema.fields;
        return !(plan.goal && schema.places[*plan.goal].columns[0] == shifted) &&
               legal_small_board(read_cells(texts[shifted], spelling), spelling);
    }

    /// Does the row have spare fields, into which its answer may go on?
    [[nodiscard]] bool answer_spills() const {
        if (!in_table || texts.size() <= *schema.answer + 1) return false;
        if (schema.answer_is_last) return filled_size(texts) > *schema.answer + 1;
        const bool is_too_long = filled_size(texts) > schema.fields && !schema.places.back().name.empty();
        return is_too_long && moves_in_word(bare(texts[*schema.answer + 1])) > 0;
    }

    [[nodiscard]] std::string doubt() const {
        const Place& first = schema.places[plan.rivals[0]];
        const Place& second = schema.places[plan.rivals[1]];
        if (first.said.role != Role::Goal) {
            return formatted("{} and {} could both be the board{}", describe(first), describe(second),
                             doubt_advice(schema, plan, record, options));
        }
        const std::string flag = flag_for("--goal-column", schema, first, in_table);
        return "more than one field holds a goal; " +
               (flag.empty() ? "rename or remove " + describe(second) : "choose one, as with " + flag);
    }

    void fail_without_board() const {
        const std::string_view line = trim(record.source);
        if (line.empty() || texts.empty()) {
            return puzzle.fail("no field holds a board" + column_advice(record, spelling));
        }
        const bool is_one_value = texts.size() == 1 && schema.places.back().name.empty();
        if (is_one_value && (is_lost(line) || !is_prose(line))) {
            return set_spoiled(line, read_cells(line, spelling), {}, record, spelling, puzzle);
        }
        const auto* const advice =
            options.lines ? "" : "; to skip it, start it with # or end it with a colon";
        puzzle.fail(is_prose(line) ? in_quotes(line) + " is no puzzle" + advice
                                   : in_quotes(line) + " has no field that holds a board" +
                                         column_advice(record, spelling));
    }

    [[gnu::noinline]] void fail_without_start() const {
        if (are_one_board()) {
            const Plan first{plan.rivals[0], plan.goal, {}, plan.watched};
            return Planned{record, schema, first, in_table, options, puzzle}.read();
        }
        puzzle.has_goal = !plan.rivals.empty();
        plan.rivals.empty() ? fail_without_board() : puzzle.fail(doubt());
    }

    [[gnu::noinline]] void explain_nesting() const {
        const bool is_list = plan.start && holds_many(text_at(start(), texts), spelling);
        if (is_list) puzzle.fault = describe(start()) + " is a list, and no board";
        puzzle.fault += nesting_advice(schema, record, spelling);
    }

    void read() const {
        if (!plan.start) return fail_without_start();
        if (in_table && texts.size() != schema.fields && may_be_shifted()) {
            puzzle.has_goal = plan.goal.has_value();
            const std::string fields = counted(texts.size(), "field");
            return puzzle.fail(formatted("the row has {}, but the header has {}", fields, schema.fields));
        }
        read_place(start(), puzzle);
        const bool chosen = plan.start == schema.asked;
        const bool flags_give_role = chosen || options.tells_goal();
        if (start().said.role != Role::None && !flags_give_role) puzzle.role = start().said.heading();
        const bool is_key_and_value = texts.size() == 2 && !in_table && !record.fields().has_names();
        if (is_key_and_value && !flags_give_role && same_word(bare(texts[0]), "goal")) {
            puzzle.role = Role::Goal;
        }
        // A run has a separator after each cell.
        const int cells = spelling.expected().cells();
        const bool has_room =
            !in_table && (std::ssize(record.source) >= 3 * cells || std::ssize(texts) > cells);
        if (has_room && !chosen && !plan.goal) refuse_other_runs();
        if (plan.goal) read_goal(schema.places[*plan.goal]);
        for (const std::size_t watched : plan.watched) {
            const Place& place = schema.places[watched];
            const bool is_goal = place.said.role == Role::Goal;
            const bool is_short = std::ssize(text_at(place, texts)) < (is_goal ? 4 : std::min(cells - 1, 8));
            if ((is_short && !place.is_run()) || puzzle.kind != Puzzle::Kind::Legal) continue;
            is_goal ? refuse_unused_goal(place) : refuse_rival(place);
        }
    }
};

}  // namespace

void Puzzle::set_goal(const Puzzle& other) {
    has_goal = true;
    if (other.kind > kind) {
        kind = other.kind;
        fault = "in the goal, " + other.fault;
        fault_line = other.fault_line;
    }
    if (kind == Kind::Invalid) return;
    if (other.shape() == shape()) return void(goal = other.board);
    fail(formatted("the board is {}, but its goal is {}", to_string(shape()), to_string(other.shape())));
}

[[gnu::noinline]] void read_plain(const Record& record, const Spelling& spelling, Puzzle& puzzle) {
    begin(record, puzzle);
    if (const Fault* fault = record.fault()) return puzzle.fail(fault->cause);
    const auto& [text, cells] = *record.board();
    const Stated& stated = record.stated;
    if (set_board(cells, stated, spelling, puzzle)) return;
    const bool may_need_shape = !text.empty() && !shape_of(cells, spelling);
    if (may_need_shape && set_board(stated.read(text, spelling), stated, spelling, puzzle)) return;
    set_spoiled(text, cells, stated, record, spelling, puzzle);
}

void read_planned(const Record& record, const Schema& schema, const Plan& plan, bool in_table,
                  const ReadOptions& options, Puzzle& puzzle) {
    begin(record, puzzle);
    const Planned planned{record, schema, plan, in_table, options, puzzle};
    if (schema.answer && *schema.answer < record.texts().size()) {
        puzzle.answer = planned.answer_spills() ? spilled_answer : record.texts()[*schema.answer];
    }
    if (!schema.lacks.empty()) {
        const bool lacks_board = (options.column && !schema.asked) || (options.goal_column && !schema.goal);
        if (lacks_board || !options.answer_may_lack) return puzzle.fail(schema.lacks);
        puzzle.answer = "null";
    }
    planned.read();
    const bool is_json = !in_table && record.source.empty();
    if (puzzle.kind == Puzzle::Kind::Invalid && is_json) planned.explain_nesting();
}

}  // namespace tilebase::detail
