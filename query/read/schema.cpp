#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "query/read/plan.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t most_runs = 64;

/// A name with numbers in it: `tile_3`, `r1c2`, `x0y0`.
struct Numbered {
    explicit Numbered(std::string_view name) {
        std::string letters;  // Since the last number.
        for (std::size_t at = 0; at < name.size();) {
            if (!is_digit(name[at])) {
                stem += name[at];
                const bool word_starts = at > 0 && is_letter(name[at]) && !is_letter(name[at - 1]);
                if (word_starts) letters.clear();
                if (is_letter(name[at++])) letters += to_lower(stem.back());
                continue;
            }
            const std::size_t end = std::min(name.find_first_not_of("0123456789", at), name.size());
            number = parse_decimal<std::uint64_t>(name.substr(at, end - at)).value_or(0);
            if (letters == "r" || letters.ends_with("row")) row = number;
            if (letters == "c" || letters.ends_with("col") || letters.ends_with("column")) column = number;
            letters.clear();
            ++numbers;
            at = end;
        }
    }

    /// Names with two numbers that do not say which is the row keep the file's order.
    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> order() const {
        if (row && column) return {*row, *column};
        return {numbers == 1 ? number : 0, 0};
    }

    std::string stem;
    int numbers = 0;
    std::uint64_t number = 0;
    std::optional<std::uint64_t> row;
    std::optional<std::uint64_t> column;
};

/// Names that differ only in their numbers make a run. Failing that, all of a board's number of fields do.
std::vector<Place> runs_of_names(const Texts& names, const Spelling& spelling) {
    std::map<std::string, std::multimap<std::pair<std::uint64_t, std::uint64_t>, std::size_t>> families;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (count_digits(names[column]) == 0) continue;
        const Numbered name(names[column]);
        families[name.stem].emplace(name.order(), column);
    }
    std::vector<Place> runs;
    bool has_cells = false;
    for (const auto& [stem, members] : families) {
        if (members.size() < 2 || members.size() > max_side * max_side || runs.size() == most_runs) continue;
        Place run{std::string(trim(stem, " _-."))};
        for (const auto& member : members) run.columns.push_back(member.second);
        if (const Numbered name(names[run.columns[0]]); name.row && name.column && !spelling.shape) {
            const auto row_of = [](const auto& member) { return member.first.first; };
            const auto width = std::ranges::count(members, *name.row, row_of);
            if (std::ssize(members) % width == 0) run.rows = static_cast<int>(std::ssize(members) / width);
        }
        has_cells = has_cells || members.size() >= 4;
        runs.push_back(std::move(run));
    }
    const bool whole = std::ssize(names) == spelling.expected().cells() ||
                       (!spelling.shape && names.size() >= 16 && square_of(static_cast<int>(names.size())));
    if (whole && !has_cells) runs.push_back(column_range(0, names.size()));
    return runs;
}

/// `task.width` measures a board if `task` has one. `search.width` does not, but rows and columns mean
/// nothing else.
void add_inner_sides(std::span<Place> fields) {
    const auto parent = [](std::string_view name) { return name.substr(0, name.rfind('.') + 1); };
    std::set<std::string_view> with_boards;
    for (const Place& field : fields) {
        if (field.said.is_board) with_boards.insert(parent(field.name));
    }
    for (Place& field : fields) {
        const std::string own = lowercase(field.name.substr(parent(field.name).size()));
        const bool measures_board =
            with_boards.contains(parent(field.name)) || contains(own, "row") || contains(own, "col");
        if (own.size() < field.name.size() && measures_board) field.said.side = Name(own).side;
    }
}

/// An exact match of case wins, then a field over a run, and then the first in the file.
std::optional<std::size_t> find_named(const std::vector<Place>& places, const std::string& name) {
    const auto best =
        std::ranges::min_element(places, {}, [lower = lowercase(name), &name](const Place& place) {
            return std::tuple(!same_word(place.name, lower), place.name != name, place.is_run(),
                              place.columns[0]);
        });
    if (best == places.end() || !same_word(best->name, lowercase(name))) return std::nullopt;
    return best - places.begin();
}

std::string no_such_column(const ColumnSpec& spec, const Texts& names) {
    const std::string fields = counted(names.size(), "field");
    if (!spec.named()) return formatted("there is no column {}: the record has {}", spec.last, fields);
    std::string known;
    for (const std::string_view name : names) {
        if (!trim(name).empty() && known.size() < 200) {
            known += (known.empty() ? "; there are " : ", ") + in_quotes(name);
        }
    }
    return formatted("there is no column {}{}", in_quotes(spec.text), known);
}

}  // namespace

std::string text_of_run(const Place& place, const Texts& texts) {
    const char divider = count_words(text_at(place, texts)) > 1 ? '\n' : ',';
    std::string joined;
    for (const std::size_t column : place.columns) {
        if (column >= texts.size()) return "";
        joined.append(texts[column]) += divider;
    }
    joined.pop_back();
    return joined;
}

[[gnu::noinline]] Cells cells_of_run(const Place& place, const Texts& texts, const Spelling& spelling) {
    const auto size = static_cast<int>(place.columns.size());
    const bool wide_rows = size > 4 && count_words(text_at(place, texts)) >= size;
    const bool may_be_large = size > compact_cells || wide_rows || !spelling.expected().is_compact();
    const int stated_rows = place.rows > 1 && place.rows < size ? place.rows : 0;
    if (may_be_large) {
        const Spelling sized{place.rows > 1 ? Shape{place.rows, size / place.rows} : spelling.shape,
                             spelling.blank};
        Cells large = read_board(text_of_run(place, texts), sized);
        if (large.rows == 0 && large.count == size) large.rows = stated_rows;
        large.stray = large.stray.empty() ? "" : text_at(place, texts);  // It pointed into the joined text.
        return large;
    }
    const bool rows = size == spelling.expected().rows;
    const bool rows_of_four =
        size == 4 && !spelling.shape && place.rows == 0 && count_words(text_at(place, texts)) > 1;
    const int width = rows ? spelling.expected().columns : rows_of_four ? 4 : 1;
    Cells cells;
    for (const std::size_t column : place.columns) {
        const std::string_view text = column < texts.size() ? texts[column] : "";
        const Cells part = rows ? read_cells(text, spelling) : read_spaced(text, spelling);
        if (cells.stray.empty()) cells.stray = part.stray;
        if (part.count != 0 && part.count != width) cells.ragged = true;
        cells.append(part);
    }
    if (cells.count == size * width) cells.rows = stated_rows;
    if (cells.count != size * width - 1) return cells;
    // One cell is missing, and may be a gap.
    const Spelling sized =
        stated_rows != 0 ? Spelling{Shape{stated_rows, size / stated_rows}, spelling.blank} : spelling;
    auto filled = read_with_gap(text_of_run(place, texts), sized);
    if (filled && stated_rows != 0) filled->rows = stated_rows;
    return filled.value_or(cells);
}

Place column_range(std::size_t first, std::size_t count) {
    Place place{"", std::vector<std::size_t>(count)};
    std::iota(place.columns.begin(), place.columns.end(), first);
    return place;
}

Schema::Schema(std::string_view field_names, const ReadOptions& options) : names(field_names) {
    const Texts split = split_names(names);
    fields = split.size();
    places = runs_of_names(split, options.spelling);
    const std::array flags{std::pair(&options.column, &asked), std::pair(&options.goal_column, &goal)};
    for (const auto& [spec, place] : flags) {
        if (!*spec || (*spec)->named() || (*spec)->last > fields) continue;
        *place = places.size();
        places.push_back(column_range((*spec)->first - 1, (*spec)->last - (*spec)->first + 1));
    }
    runs = places.size();
    for (std::size_t i = 0; i < fields; ++i) places.push_back({std::string(trim(split[i])), {i}});
    add_inner_sides(std::span(places).subspan(runs));

    for (const auto& [spec, place] : flags) {
        if (*spec && (*spec)->named()) *place = find_named(places, (*spec)->text);
        if (*spec && !*place) lacks = no_such_column(**spec, split);
    }
    if (const auto& spec = options.answer_column) {
        if (!spec->named() && spec->last <= fields) answer = spec->first - 1;
        const auto place = spec->named() ? find_named(places, spec->text) : std::nullopt;
        if (place) answer = places[*place].columns[0];
        if (!answer) lacks = no_such_column(*spec, split);
        answer_is_last = answer && *answer + 1 == filled_size(split);
    }
}

Stated Schema::stated_in(const Record& record) const {
    Stated own;
    for (std::size_t i = 0; i < std::min(fields, record.texts().size()); ++i) {
        own.add_field(places[runs + i].said.side, record.texts()[i]);
    }
    return own.over(record.stated);
}

bool Schema::overlap(std::size_t place, std::optional<std::size_t> other) const {
    return other && (std::ranges::count(places[place].columns, places[*other].columns[0]) != 0 ||
                     std::ranges::count(places[*other].columns, places[place].columns[0]) != 0);
}

bool Schema::is_free(std::size_t place) const {
    const bool has_answer = answer && std::ranges::count(places[place].columns, *answer) != 0;
    return !has_answer && !overlap(place, asked) && !overlap(place, goal);
}

}  // namespace tilebase::detail
