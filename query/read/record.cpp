#include "query/read/record.hpp"

#include <bit>

namespace tilebase::detail {
namespace {

using Stems = std::initializer_list<std::string_view>;

bool starts_with_any(std::string_view word, Stems stems) {
    return std::ranges::any_of(
        stems, [&](std::string_view stem) { return word.starts_with(stem[0]) && word.starts_with(stem); });
}

bool contains_any(std::string_view word, Stems stems) {
    return std::ranges::any_of(stems, [&](std::string_view stem) { return contains(word, stem); });
}

bool is_any(std::string_view word, Stems words) { return std::ranges::count(words, word) != 0; }

Side side_in(std::string_view name) {
    std::string word = lowercase(take_letters(name));
    for (std::string next; !(next = lowercase(take_letters(name))).empty(); word = next) {
        if (!is_any(word,
                    {"n", "num", "number", "of", "board", "grid", "puzzle", "size", "shape", "dimensions"})) {
            return Side::None;
        }
    }
    if (is_any(word, {"rows", "nrows", "height"})) return Side::Rows;
    if (is_any(word, {"columns", "cols", "ncols", "width"})) return Side::Columns;
    return is_any(word, {"size", "shape", "dimensions"}) ? Side::Both : Side::None;
}

/// 0 unless it is a number that a side could have.
int side_length(std::string_view text) {
    const int length = is_small_number(text) ? whole_number(bare(text)).value_or(0) : 0;
    return length >= 2 && length <= max_side ? length : 0;
}

/// `2x8` or `2×8`. With longer sides it is a packed board, such as `1234x6758`.
std::optional<Shape> crossed(std::string_view text) {
    const auto shape = text.size() >= 3 && text.size() <= 10 ? parse_shape(bare(text)) : std::nullopt;
    return shape && shape->supported() ? shape : std::nullopt;
}

}  // namespace

std::size_t bracket_end(std::string_view text, std::size_t at) {
    for (int depth = 0; at < text.size(); ++at) {
        depth += bracket_step(text[at]);
        if (depth == 0) return at + 1;
    }
    return npos;
}

bool mentions_side(std::string_view text) {
    for (std::string word; !(word = lowercase(take_letters(text))).empty();) {
        if (side_in(word) != Side::None) return true;
    }
    return false;
}

bool mentions_goal(std::string_view text) {
    return contains_any(lowercase(text), {"goal", "target", "destination"});
}

int count_digits(std::string_view text) { return static_cast<int>(std::ranges::count_if(text, is_digit)); }

bool has_cells_enough(std::string_view text, const Spelling& spelling) {
    unsigned digits = 0;
    unsigned letters = 0;
    for (const char c : text) {
        digits |= is_digit(c) ? 1U << (c - '0') : 0;
        letters |= is_letter(c) ? 1U << (to_lower(c) - 'a') : 0;
    }
    return std::max(std::popcount(digits), std::popcount(letters & 0xFF)) + 2 >=
           std::min(spelling.expected().cells(), 9);
}

int count_letters(std::string_view text) {
    int count = 0;
    for (std::string_view word; !(word = take_word(text)).empty();) {
        const auto wide_bytes = std::ssize(word) - std::ranges::count_if(word, is_ascii);
        count += static_cast<int>(std::ranges::count_if(word, is_letter) + (wide_bytes + 2) / 3);
    }
    return count;
}

int count_words(std::string_view text) {
    int count = 0;
    while (!take_word(text).empty()) ++count;
    return count;
}

bool is_small_number(std::string_view text) {
    text = bare(text);
    if (text.starts_with('-')) text.remove_prefix(1);
    const std::string_view whole = text.substr(0, text.find('.'));
    const bool has_plain_fraction = text.find_first_not_of("0123456789", whole.size() + 1) == npos;
    return whole.size() <= 3 && parse_decimal<int>(whole) && has_plain_fraction;
}

bool is_empty_group(std::string_view text) {
    const std::size_t open = text.find_first_of("[({");
    return open != npos && bracket_end(text, open) != npos && take_word(text).empty();
}

bool is_rule(std::string_view text) {
    int strokes = 0;
    while (!text.empty()) {
        const bool box = text.size() >= 3 && (text.starts_with("\xE2\x94") || text.starts_with("\xE2\x95"));
        const bool stroke = box || contains("-=_*/\\+|~.#:^<>`", text[0]);
        const std::size_t size = box ? 3 : stroke ? 1 : separator_size(text);
        if (size == 0) return false;
        if (stroke) ++strokes;
        text.remove_prefix(size);
    }
    return strokes >= 2;  // A lone `-` or `.` more likely stands for a missing puzzle.
}

bool is_nearly_board(std::string_view text, const Spelling& spelling) {
    const int expected = spelling.expected().cells();
    if (!has_cells_enough(text, spelling) || is_decimal(bare(text))) return false;
    Cells cells = read_cells(text, spelling);
    const bool is_read = cells.stray.empty();
    if (!is_read) cells = {};
    const bool packed = count_words(text) <= spelling.expected().rows;
    const int value_of_a = count_digits(text) == 0 ? 1 : 10;
    const bool is_lettered = packed && (value_of_a == 1 || text.size() > 13);
    int spoiled = 0;
    for (std::string_view word; !is_read && spoiled < 2 && !(word = take_word(text)).empty();) {
        for (std::size_t at = 0; at < (packed ? word.size() : 1); ++at) {
            const char c = to_lower(word[at]);
            if ((packed && is_digit(c)) || (is_lettered && is_letter(c) && c != 'x')) {
                cells.push(is_digit(c) ? c - '0' : c - 'a' + value_of_a);
                continue;
            }
            const Cells cell = read_wide(packed ? word.substr(at, 1) : word, spelling);
            cell.stray.empty() ? cells.append(cell) : void(++spoiled);
        }
    }
    const int count = cells.count + spoiled;
    const int needed = count <= expected + 1 ? expected : nearest_square(count).cells();
    std::vector<bool> is_there(needed + 1);  // The last stands for all that are out of range.
    for (const int tile : cells.all()) is_there[std::min(tile, needed)] = true;
    return std::count(is_there.begin(), is_there.end() - 1, true) + 1 >= std::max(count, needed);
}

bool looks_like_puzzle(std::string_view text) {
    unsigned run = 0;         // The set of digits in this run,
    unsigned run_before = 0;  // and in the one that ended a single character earlier.
    for (std::string_view word; !(word = take_word(text)).empty();) {
        const bool is_figure =
            word.size() > 4 && parse_decimal<std::uint64_t>(word) && !is_nearly_board(word, {});
        for (const char c : is_figure ? "  " : word) {
            is_digit(c) ? run |= 1U << (c - '0') : run_before = std::exchange(run, 0);
            if (std::popcount(run) >= 6 || std::popcount(run | run_before) >= 7) return true;
        }
    }
    return false;
}

bool is_lost(std::string_view text) {
    if (!text.empty() && is_digit(text[0])) return false;
    text = bare(text);
    std::string word = lowercase(trim(text.substr(0, 24), " .![]()<>"));
    for (const char* reason : {" after ", " at ", " in ", " to ", " with "}) {
        word = word.substr(0, word.find(reason));
    }
    return is_missing(text) || is_empty_group(text) ||
           is_any(word, {"timeout", "timed out", "time out", "error", "failed"});
}

bool may_be_two_boards(const Cells& cells) {
    if (cells.large) return false;
    if (cells.rows % 2 != 0 || cells.count > compact_cells) return cells.rows % 2 == 0;
    const int half = cells.count / 2;
    Tiles second{};
    std::copy_n(&cells.values[half], half, second.begin());
    const bool legal_halves = half >= 4 && is_legal(cells.values, half) && is_legal(second, half);
    return cells.rows != 0 && legal_halves;
}

bool is_prose(std::string_view text) {
    return !looks_like_puzzle(text) && count_letters(text) >= count_digits(text);
}

Name::Name(std::string_view text) : side(side_in(text)) {
    int words = 0;
    bool after_to = false;
    for (std::string word = lowercase(take_letters(text)), next; !word.empty(); word = next, ++words) {
        next = lowercase(take_letters(text));
        is_board = starts_with_any(word, {"puzzle", "board", "state", "grid", "tiles", "config", "position",
                                          "start", "init", "scramble"});
        has_board_word =
            has_board_word || is_board ||
            contains_any(word, {"puzzle", "board", "start", "state", "init", "grid", "question"});
        is_time = is_time || contains_any(word, {"time", "sec"});
        is_goal = words == 0 && (word == "goal" || word == "goalstate");

        const bool goes = starts_with_any(word, {"reach", "achieve"}) || is_any(word, {"found", "path"});
        const bool describes_goal = after_to && role == Role::Goal;
        if ((goes && !describes_goal) || is_any(word, {"not", "old", "previous"})) is_aside = true;
        if (is_any(word, {"this", "following"})) is_aside = false;

        const bool measured =
            after_to || starts_with_any(next, {"depth", "dist", "len", "time", "cost", "move", "step"});
        if (role == Role::None && starts_with_any(word, {"start", "init", "scramble"})) role = Role::Start;
        const bool names_goal = mentions_goal(word) && !measured;
        if (role == Role::None && names_goal) role = Role::Goal;
        after_to = word == "to" || (after_to && (word == "the" || word == "be"));
    }
    is_role = role != Role::None && words <= (is_board ? 2 : 1);
    is_goal = is_goal || (is_role && role == Role::Goal && is_board);
}

Stated Stated::over(const Stated& before) const {
    if (!*this) return before;
    Stated both{rows, columns, order, before.earlier | earlier,
                earlier_large.rows != 0 ? earlier_large : before.earlier_large};
    if (before.order == Order::Either) return both;
    const Shape shape = before.shape();
    if (is_large(shape)) both.earlier_large = shape;
    if (shape.is_compact()) {
        const int shift = 4 * (shape.cells() - 1);
        both.earlier = (both.earlier & ~(std::uint64_t{15} << shift)) | std::uint64_t(shape.rows) << shift;
    }
    return both;
}

bool Stated::add_field(Side side, std::string_view text) {
    if (side == Side::Rows || side == Side::Columns) {
        const int length = side_length(text);
        if (length != 0 && order != Order::Known) *this = {};
        if (length != 0) (side == Side::Rows ? rows : columns) = length;
        return length != 0;
    }
    Stated both;
    if (const auto shape = crossed(text)) {
        both = {shape->rows, shape->columns, side == Side::Both ? Order::RowsFirst : Order::Either};
    } else if (side == Side::Both) {  // `4` or `[2, 8]`
        const int first = side_length(take_word(text));
        const std::string_view second = take_word(text);
        const int last = second.empty() ? first : side_length(second);
        if (take_word(text).empty()) both = {first, last, Order::Either};
    }
    if (both.rows == 0 || both.columns == 0) return false;
    if (!*this || order != Order::Known) *this = both.over(*this);  // Sides that are named come first.
    return true;
}

std::size_t Stated::add_fields(const Fields& fields) {
    std::size_t saying = 0;
    for (std::size_t i = 0; const std::string_view name : split_names(fields.names)) {
        saying += add_field(side_in(name), fields.texts[i++]) ? 1 : 0;
    }
    return saying;
}

bool Stated::add_label(std::string_view label) {
    std::optional<Shape> only = crossed(trim(label, " :"));
    Stated sides;
    for (std::string_view before, word; !(word = trim(take_word(label), ":")).empty(); before = word) {
        const auto shape = crossed(word);
        if (shape && only && shape != only) return false;
        if (shape) only = shape;
        if (side_length(word) != 0 || shape) sides.add_field(side_in(before), word);
    }
    // One side alone may be of something else: `beam width 2`.
    const bool named = sides.rows != 0 && sides.columns != 0;
    if (only || named) *this = (named ? sides : Stated{only->rows, only->columns, Order::Either}).over(*this);
    return only || named;
}

Cells Stated::shaped(Cells cells, const Spelling& spelling) const {
    if (!*this || !cells.flat() || cells.count == 0) return cells;
    const Shape shape{rows != 0 ? rows : cells.count / columns, columns != 0 ? columns : cells.count / rows};
    if (shape.cells() == cells.count && shape.supported()) {
        const bool is_turned = order != Order::Known && spelling.shape == Shape{shape.columns, shape.rows};
        cells.rows = is_turned ? shape.columns : shape.rows;
    } else if (cells.count <= compact_cells) {
        cells.rows = static_cast<int>(earlier >> 4 * (cells.count - 1) & 15);
    } else if (cells.count == earlier_large.cells()) {
        cells.rows = earlier_large.rows;
    }
    return cells;
}

bool Stated::leaves_doubt(const Cells& cells, const Spelling& spelling) const {
    const bool either_way = order == Order::Either && rows != columns && !spelling.shape;
    return either_way && cells.flat() && shape().cells() == cells.count;
}

Cells Stated::read(std::string_view text, const Spelling& spelling) const {
    Cells cells = read_board(text, spelling);
    const bool decides_shape = !spelling.shape && shape().is_compact();
    if (!decides_shape || shape_of(cells, spelling)) return cells;
    const Spelling sized{shape(), spelling.blank, spelling.pad_zero};
    const Cells other = read_board(text, sized);
    return shape_of(other, sized) ? other : cells;
}

}  // namespace tilebase::detail
