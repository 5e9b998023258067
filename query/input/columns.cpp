#include "query/input/columns.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/goal.hpp"
#include "core/text.hpp"
#include "query/input/prose.hpp"

namespace tilebase::detail {
namespace {

std::string_view field_at(const Fields& fields, std::size_t column) {
    return column < fields.size() ? fields[column] : std::string_view();
}

std::vector<std::size_t> column_range(std::size_t first, std::size_t count) {
    std::vector<std::size_t> columns(count);
    std::iota(columns.begin(), columns.end(), first);
    return columns;
}

/// Is it empty, or a board but for a slip or two? An id or a date has fewer different digits.
bool may_hold_board(std::string_view field, Shape shape) {
    const int digits = std::min(shape.cells(), 10);
    int present = 0;
    for (int digit = 0; digit < digits; ++digit)
        present += contains(field, static_cast<char>('0' + digit)) ? 1 : 0;
    return present >= digits - 2 || bare(field).empty();
}

bool has_any(std::string_view name, std::initializer_list<std::string_view> words) {
    const std::string lower = lowercase(name);
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(lower, word); });
}

}  // namespace

Columns::Columns(std::vector<std::string> names, const ReadOptions& options)
    : names_(std::move(names)), options_(options) {
    for (std::size_t column = 0; column < names_.size(); ++column) {
        add({names_[column].empty() ? concat("column ", column + 1) : names_[column], {column}});
    }
    add_runs();
    if (options.answer_column) answer_ = find(*options.answer_column).columns.front();
    const auto overlaps = [](std::size_t column) {
        return [column](const Place& place) { return std::ranges::count(place.columns, column) != 0; };
    };
    if (options.column) {
        starts_ = {find(*options.column)};
        starts_[0].held_board = true;
        rows_to_learn_ = 0;
        std::erase_if(goals_, overlaps(starts_[0].columns.front()));
    } else if (answer_) {
        std::erase_if(starts_, overlaps(*answer_));
    }
    if (answer_) std::erase_if(goals_, overlaps(*answer_));
}

void Columns::add(Place place) {
    (role_named(place.name) == Role::Goal ? goals_ : starts_).push_back(std::move(place));
}

/// Names that differ only in their numbers make a run, in the order of those numbers. Failing that, all n
/// columns do.
void Columns::add_runs() {
    std::map<std::string, std::multimap<std::pair<std::size_t, std::string>, std::size_t>> runs;
    for (std::size_t column = 0; column < names_.size(); ++column) {
        std::string stem;
        std::string number;
        for (const char c : names_[column]) (is_digit(c) ? number : stem) += c;
        if (!number.empty()) runs[stem].emplace(std::pair(number.size(), number), column);
    }
    bool has_cells = false;
    for (const auto& [stem, members] : runs) {
        if (members.size() < 2) continue;
        Place run{std::string(trim(stem, " _-."))};
        for (const auto& member : members) run.columns.push_back(member.second);
        has_cells = has_cells || members.size() >= 4;
        add(std::move(run));
    }
    const Shape shape = options_.spelling.expected();
    if (!has_cells && std::ssize(names_) == shape.cells())
        add({"all columns", column_range(0, names_.size())});
}

Columns::Place Columns::find(const ColumnSpec& spec) const {
    if (!spec.named()) {
        if (spec.last <= names_.size())
            return {"column " + spec.text, column_range(spec.first - 1, spec.last - spec.first + 1)};
        throw NoSuchColumn(
            concat("there is no column ", spec.last, ": the record has ", counted(names_.size(), "field")));
    }
    for (const bool exactly : {true, false}) {
        for (const auto* places : {&starts_, &goals_}) {
            for (const Place& place : *places) {
                if (exactly ? place.name == spec.text : lowercase(place.name) == lowercase(spec.text))
                    return place;
            }
        }
    }
    std::string known;
    for (const std::string& name : names_) {
        if (!name.empty() && known.size() < 200)
            known += concat(known.empty() ? "; there are " : ", ", in_quotes(name));
    }
    throw NoSuchColumn(concat("there is no column ", in_quotes(spec.text), known));
}

Cells Columns::cells_at(const Place& place, const Fields& fields) const {
    const Spelling& spelling = options_.spelling;
    if (place.columns.size() == 1) return read_cells(field_at(fields, place.columns[0]), spelling);
    const bool rows = std::ssize(place.columns) == spelling.expected().rows;
    Cells cells;
    for (const std::size_t column : place.columns) {
        const std::string_view field = field_at(fields, column);
        const Cells part = rows ? read_cells(field, spelling) : read_spaced(field, spelling);
        if (!part.stray.empty()) return part;
        if (part.count != 0 && part.count != (rows ? spelling.expected().cols : 1)) cells.ragged = true;
        cells.append(part);
    }
    return cells;
}

void Columns::learn(const Fields& fields) {
    bool any = false;
    for (Place& place : starts_) {
        if (legal_board(cells_at(place, fields), options_.spelling)) any = place.held_board = true;
    }
    if (!any) return;
    // A column that is empty or spoiled here may still turn out to hold boards, so it is watched for a while.
    const bool last = --rows_to_learn_ == 0;
    std::erase_if(starts_, [&](const Place& place) {
        return !place.held_board &&
               (last || !may_hold_board(field_at(fields, place.columns[0]), options_.spelling.expected()));
    });
    if (starts_.size() == 1) rows_to_learn_ = 0;
}

void Columns::read(const Fields& fields, Record& record) {
    const bool settled = rows_to_learn_ == 0;
    if (!settled) learn(fields);
    read_start(fields, record);
    if (answer_) record.answer = field_at(fields, *answer_);

    for (Place& place : goals_) {
        if (!is_goal(place, fields)) continue;
        place.held_board = true;
        if (record.whole && record.kind != Record::Kind::Invalid) {
            return record.fail(
                concat("more than one column holds a goal; rename or remove ", in_quotes(place.name)));
        }
        read_goal(place, fields, record);
    }
    record.repeatable = settled && record.kind == Record::Kind::Puzzle;
}

void Columns::read_start(const Fields& fields, Record& record) const {
    auto first = std::ranges::find(starts_, true, &Place::held_board);
    if (first != starts_.end()) {
        const auto second = std::ranges::find(first + 1, starts_.end(), true, &Place::held_board);
        record.set_board(cells_at(*first, fields), options_.spelling);
        // A field too many or too few would shift a run's cells.
        if (first->columns.size() > 1 && !names_.back().empty() &&
            (fields.size() < names_.size() || filled_size(fields) > names_.size())) {
            record.fail(concat("the row has ", counted(fields.size(), "field"), ", but the header has ",
                               names_.size()));
        }
        if (second == starts_.end()) return;
        if (options_.pairs && std::ranges::count(starts_, true, &Place::held_board) == 2)
            return read_goal(*second, fields, record);
        record.whole = true;
        return record.fail(concat(in_quotes(first->name), " and ", in_quotes(second->name),
                                  " both hold boards; choose one with --column"));
    }
    // No legal board yet. Explain the likeliest column: by its name, else by its looks.
    const auto likelihood = [&](const Place& place) {
        const Cells cells = cells_at(place, fields);
        const std::string_view field = field_at(fields, place.columns[0]);
        return std::tuple(place.columns.size() >= 4 && cells.stray.empty(),
                          has_any(place.name, {"puzzle", "board", "state", "start", "grid"}) &&
                              (cells.count != 1 && count_digits(field) != 1),
                          shape_of(cells, options_.spelling).has_value(), looks_like_puzzle(field));
    };
    first = std::ranges::max_element(starts_, {}, likelihood);
    if (first == starts_.end() || likelihood(*first) == std::tuple(false, false, false, false)) {
        return record.fail("no field holds a board; to name its place, pass --column");
    }
    record.set_board(cells_at(*first, fields), options_.spelling);
}

/// A name such as `moves_to_goal` or `target_depth` is not enough: the column must hold boards.
bool Columns::is_goal(const Place& place, const Fields& fields) const {
    if (place.held_board) return true;
    const std::string_view field = bare(field_at(fields, place.columns[0]));
    const Cells cells = cells_at(place, fields);
    if (legal_board(cells, options_.spelling) || parse_goal_name(field)) return true;
    // Then is it a goal that is spoiled or missing?
    const std::string name = lowercase(place.name);
    const bool plain =
        name.ends_with("goal") || name.ends_with("target") || has_any(name, {"state", "board"});
    if (field.empty()) return plain && name != "target";
    return plain && (looks_like_puzzle(field) || (cells.count >= 4 && !cells.packed));
}

void Columns::read_goal(const Place& place, const Fields& fields, Record& record) const {
    Record goal;
    goal.start(record.line);
    goal.set_board(cells_at(place, fields), options_.spelling);
    if (goal.kind == Record::Kind::Invalid && record.kind != Record::Kind::Invalid) {
        if (const auto name = parse_goal_name(bare(field_at(fields, place.columns[0])))) {
            goal.kind = Record::Kind::Puzzle;
            goal.board = goal_board(*name, record.board.shape);
        }
    }
    record.set_goal(goal);
}

}  // namespace tilebase::detail
