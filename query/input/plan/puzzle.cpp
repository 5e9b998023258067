#include "query/input/plan/puzzle.hpp"

#include "platform/text.hpp"
#include "query/input/plan/advice.hpp"
#include "query/input/syntax/table/table_syntax.hpp"

namespace tilebase::detail {
namespace {

void begin(const Record& record, Puzzle& puzzle) {
    puzzle.line = record.line;
    puzzle.fault_line = record.fault_line;
    puzzle.role = record.heading;
    puzzle.has_goal = false;
    puzzle.answer.clear();
}

/// Returns whether it is legal. If not, the fault is still to be written.
[[gnu::noinline]] bool set_any_board(const Cells& cells, const Spelling& spelling, Puzzle& puzzle) {
    const auto shape = grid_shape(cells, spelling);
    puzzle.kind = Puzzle::Kind::Invalid;
    if (!shape) return false;
    const Tiles tiles = tiles_of(cells, spelling);
    puzzle.board = Board::unchecked(*shape, tiles);
    puzzle.kind = is_legal(tiles, cells.count) ? Puzzle::Kind::Legal : Puzzle::Kind::BadTiles;
    return puzzle.kind == Puzzle::Kind::Legal;
}

inline bool set_board(const Cells& cells, const Spelling& spelling, Puzzle& puzzle) {
    if (!fill_expected(cells, spelling) || !spelling.blank.empty() || !is_legal(cells.values, cells.count)) {
        return set_any_board(cells, spelling, puzzle);
    }
    puzzle.board = Board::unchecked(spelling.expected(), cells.values);
    puzzle.kind = Puzzle::Kind::Legal;
    return true;
}

std::string describe(const Place& place) {
    return place.name.empty() ? formatted("field {}", place.columns[0] + 1) : in_quotes(place.name);
}

/// `text` is empty for a run.
std::string fault_in(std::string_view text, const Cells& cells, const Record& record,
                     const Spelling& spelling) {
    if (!bare(text).empty() && is_missing(text) && count_digits(text) <= 1) {
        return formatted("the board is missing: {} stands in its place", in_quotes(bare(text)));
    }
    const std::string advice = spelling_advice(text, cells, spelling);
    return explain(cells, spelling) +
           (advice.empty() && !shape_of(cells, spelling) ? column_advice(record, spelling) : advice);
}

[[gnu::noinline]] void explain_place(const Place& place, const Record& record, const Spelling& spelling,
                                     Puzzle& puzzle) {
    const Cells cells = cells_at(place, record.texts, spelling);
    // Advice on columns would name another field than the planned one, unless the record is one line of text.
    Record alone{.source = record.texts.size() == 1 ? record.source : ""};
    puzzle.fault =
        fault_in(place.columns.size() == 1 ? text_at(place, record.texts) : "", cells, alone, spelling);
}

[[gnu::noinline]] void read_goal(const Place& place, const Record& record, const ReadOptions& options,
                                 Puzzle& puzzle) {
    Puzzle goal{.fault_line = record.line};
    const bool single = place.columns.size() == 1;
    const std::string_view text = text_at(place, record.texts);
    if (!set_board(cells_at(place, record.texts, options.spelling), options.spelling, goal) &&
        puzzle.kind != Puzzle::Kind::Invalid) {
        const bool empty = single && is_empty_value(text);
        if (const auto name = single ? parse_goal_name(bare(text)) : std::nullopt;
            name || (empty && options.goal_given)) {
            goal.kind = Puzzle::Kind::Legal;
            goal.board = goal_board(name ? *name : options.goal, puzzle.board.shape());
        } else if (empty) {
            goal.fault = describe(place) + " has no value; for records without one, pass --goal";
        } else {
            explain_place(place, record, options.spelling, goal);
        }
    }
    puzzle.set_goal(goal);
}

/// A field too many or too few may have shifted the others.
/// That matters if it could have put another board in the start's place.
[[gnu::noinline]] bool may_be_shifted(const Record& record, const Form& form, const Plan& plan,
                                      const Spelling& spelling) {
    const Place& start = form.places[*plan.start];
    const std::size_t filled = filled_size(record.texts);
    if (form.places.back().name.empty()) return false;
    if (start.columns.size() > 1) return record.texts.size() < form.fields || filled > form.fields;
    if (filled <= form.fields || start.columns[0] == 0) return false;
    const std::size_t shifted = start.columns[0] + filled - form.fields;
    return !(plan.goal && form.places[*plan.goal].columns[0] == shifted) &&
           legal_board(read_cells(record.texts[shifted], spelling), spelling);
}

[[gnu::noinline]] std::string no_start(const Record& record, const Form& form, const Plan& plan,
                                       const ReadOptions& options) {
    const Spelling& spelling = options.spelling;
    if (!plan.rivals.empty()) {
        const Place& first = form.places[plan.rivals[0]];
        const Place& second = form.places[plan.rivals[1]];
        if (first.said.role == Role::Goal) {
            return "more than one field holds a goal; rename or remove " + describe(second);
        }
        return formatted("{} and {} could both be the board{}", describe(first), describe(second),
                         doubt_advice(form, plan, record, options));
    }
    const std::string_view line = trim(record.source);
    if (line.empty() || record.texts.empty()) {
        return "no field holds a board" + column_advice(record, spelling);
    }
    if (record.texts.size() == 1 && form.places.back().name.empty() &&
        (is_missing(line) || !is_prose(line))) {
        return fault_in(line, read_cells(line, spelling), record, spelling);
    }
    if (!is_prose(line)) {
        return in_quotes(line) + " has no field that holds a board" + column_advice(record, spelling);
    }
    return in_quotes(line) + (options.lines
                                  ? " is no puzzle"
                                  : " is no puzzle; to skip it, start it with # or end it with a colon");
}

}  // namespace

void read_plain(const Record& record, const Spelling& spelling, Puzzle& puzzle) {
    begin(record, puzzle);
    if (!record.fault.empty()) return puzzle.fail(record.fault);
    if (!set_board(*record.cells, spelling, puzzle)) {
        puzzle.fault = fault_in(record.texts[0], *record.cells, record, spelling);
    }
}

void read_planned(const Record& record, const Form& form, const Plan& plan, bool in_table,
                  const ReadOptions& options, Puzzle& puzzle) {
    begin(record, puzzle);
    if (form.answer && *form.answer < record.texts.size()) puzzle.answer = record.texts[*form.answer];
    if (!form.lacks.empty()) {
        if (!options.answer_may_lack || (options.column && !form.asked)) return puzzle.fail(form.lacks);
        puzzle.answer = "null";
    }
    if (!plan.start) {
        puzzle.has_goal = !plan.rivals.empty();
        puzzle.fail(no_start(record, form, plan, options));
    } else if (in_table && record.texts.size() != form.fields &&
               may_be_shifted(record, form, plan, options.spelling)) {
        puzzle.has_goal = plan.goal.has_value();
        puzzle.fail(formatted("the row has {}, but the header has {}", counted(record.texts.size(), "field"),
                              form.fields));
    } else {
        const Place& start = form.places[*plan.start];
        if (!set_board(cells_at(start, record.texts, options.spelling), options.spelling, puzzle)) {
            explain_place(start, record, options.spelling, puzzle);
        }
        if (start.said.role != Role::None && plan.start != form.asked) puzzle.role = start.said.role;
        if (plan.goal) read_goal(form.places[*plan.goal], record, options, puzzle);
    }
    if (puzzle.kind == Puzzle::Kind::Invalid && !in_table && record.source.empty()) {
        if (plan.start && holds_many(text_at(form.places[*plan.start], record.texts), options.spelling)) {
            puzzle.fault = describe(form.places[*plan.start]) + " is a list, and no board";
        }
        puzzle.fault += nesting_advice(form, record, options.spelling);
    }
}

}  // namespace tilebase::detail
