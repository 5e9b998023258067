#include "query/input/columns.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/goal.hpp"
#include "core/text.hpp"
#include "query/input/labels.hpp"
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

/// Names that differ only in their numbers make a run, in the order of those numbers.
/// Failing that, all n columns do.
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
    if (!has_cells && std::ssize(names_) == shape.cells()) {
        add({"all columns", column_range(0, names_.size())});
    }
}

Columns::Place Columns::find(const ColumnSpec& spec) const {
    if (!spec.named()) {
        if (spec.last <= names_.size()) {
            return {"column " + spec.text, column_range(spec.first - 1, spec.last - spec.first + 1)};
        }
        throw NoSuchColumn(
            concat("there is no column ", spec.last, ": the record has ", counted(names_.size(), "field")));
    }
    for (const bool exactly : {true, false}) {
        for (const auto* places : {&starts_, &goals_}) {
            for (const Place& place : *places) {
                if (exactly ? place.name == spec.text : lowercase(place.name) == lowercase(spec.text)) {
                    return place;
                }
            }
        }
    }
    std::string known;
    for (const std::string& name : names_) {
        if (!name.empty() && known.size() < 200) {
            known += concat(known.empty() ? "; there are " : ", ", in_quotes(name));
        }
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

bool Columns::holds_board(const Place& place, const Fields& fields) const {
    const Cells cells = cells_at(place, fields);
    return legal_board(cells, options_.spelling) && !may_be_date(cells, options_.spelling);
}

bool Columns::may_be_spoiled(const Place& place, const Fields& fields) const {
    const std::string_view field = field_at(fields, place.columns[0]);
    return is_missing(field) || resembles_board(field, options_.spelling.expected());
}

void Columns::learn(const Fields& fields) {
    // While a column that is named as the board's is spoiled, no other may stand in for it.
    const auto named = [](const Place& place) { return names_board(place.name); };
    const bool wait = std::ranges::any_of(starts_, [&](const Place& place) {
        return named(place) && !place.held_board && !holds_board(place, fields) &&
               may_be_spoiled(place, fields);
    });
    bool any = false;
    for (Place& place : starts_) {
        if ((!wait || named(place)) && holds_board(place, fields)) any = place.held_board = true;
    }
    if (!any) return;
    // A column that is empty or spoiled here may still turn out to hold boards, so it is watched for a while.
    const bool last = --rows_to_learn_ == 0;
    std::erase_if(starts_, [&](const Place& place) {
        return !place.held_board && (last || !may_be_spoiled(place, fields));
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
        place.held_board = place.held_board || holds_board(place, fields);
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
        if (options_.pairs && std::ranges::count(starts_, true, &Place::held_board) == 2) {
            return read_goal(*second, fields, record);
        }
        record.whole = true;
        return record.fail(concat(in_quotes(first->name), " and ", in_quotes(second->name),
                                  " both hold boards; choose one with --column"));
    }
    // No legal board yet. Explain the likeliest column: by its name, else by its looks.
    const auto likelihood = [&](const Place& place) {
        const Cells cells = cells_at(place, fields);
        const std::string_view field = field_at(fields, place.columns[0]);
        return std::tuple(std::ssize(place.columns) == options_.spelling.expected().cells(),
                          names_board(place.name) && may_be_spoiled(place, fields),
                          names_board(place.name) && cells.count >= 4,
                          shape_of(cells, options_.spelling) && !may_be_date(cells, options_.spelling),
                          looks_like_puzzle(field), place.columns.size() >= 4);
    };
    first = std::ranges::max_element(starts_, {}, likelihood);
    if (first == starts_.end() || likelihood(*first) == decltype(likelihood(*first)){}) {
        return record.fail("no field holds a board; to name its place, pass --column");
    }
    record.set_board(cells_at(*first, fields), options_.spelling);
}

/// A name such as `goal_reached` is not enough: the column must hold boards, if only spoiled or missing ones.
bool Columns::is_goal(const Place& place, const Fields& fields) const {
    const std::string_view field = bare(field_at(fields, place.columns[0]));
    if (place.held_board || holds_board(place, fields) || parse_goal_name(field)) return true;
    const Cells cells = cells_at(place, fields);
    if (cells.count >= 3 && !cells.packed) return true;
    if (!names_only_a_role(place.name)) {
        return resembles_board(field, options_.spelling.expected()) && !contains(field, '.');
    }
    return looks_like_puzzle(field) || (is_missing(field) && !options_.goal_given);
}

void Columns::read_goal(const Place& place, const Fields& fields, Record& record) const {
    Record goal;
    goal.start(record.line);
    goal.set_board(cells_at(place, fields), options_.spelling);
    if (goal.kind == Record::Kind::Invalid && record.kind != Record::Kind::Invalid) {
        if (const auto name = parse_goal_name(bare(field_at(fields, place.columns[0])))) {
            goal.kind = Record::Kind::Puzzle;
            goal.board = goal_board(*name, record.board.shape);
        } else if (is_missing(field_at(fields, place.columns[0]))) {
            goal.message = concat(in_quotes(place.name), " has no value; if no record has one, pass --goal");
        }
    }
    record.set_goal(goal);
}

}  // namespace tilebase::detail
