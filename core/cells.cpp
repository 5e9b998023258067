#include "core/cells.hpp"

#include <algorithm>
#include <array>

#include "core/notation.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

using namespace std::string_view_literals;

enum class Byte : std::uint8_t { Other, Digit, Blank, Gap, LineEnd, RowBreak, NotAscii };

constexpr auto byte_kinds = [] {
    std::array<Byte, 256> kinds{};
    std::fill(kinds.begin() + 0x80, kinds.end(), Byte::NotAscii);
    for (const unsigned char c : "0123456789"sv) kinds[c] = Byte::Digit;
    for (const unsigned char c : "xXbBeE_*."sv) kinds[c] = Byte::Blank;
    for (const unsigned char c : " \t,;|\"'\f\v\x1A"sv) kinds[c] = Byte::Gap;
    for (const unsigned char c : "\r\n"sv) kinds[c] = Byte::LineEnd;
    for (const unsigned char c : "/[](){}"sv) kinds[c] = Byte::RowBreak;
    return kinds;
}();

Byte kind_of(char c) { return byte_kinds[static_cast<unsigned char>(c)]; }

/// What word processors, web pages and box drawings put between cells. "\xA0" is Latin-1's no-break space.
constexpr std::array wide_gaps{"\u00A0"sv, "\xA0"sv,   "\u2002"sv, "\u2003"sv, "\u2007"sv, "\u2009"sv,
                               "\u200B"sv, "\u202F"sv, "\u3000"sv, "\uFEFF"sv, "\u2018"sv, "\u2019"sv,
                               "\u201C"sv, "\u201D"sv, "\u2502"sv, "\u2503"sv, "\u2551"sv, "\uFF0C"sv};

std::size_t wide_gap_size(std::string_view text) {
    const auto gap = std::ranges::find_if(
        wide_gaps, [&](std::string_view g) { return text[0] == g[0] && text.starts_with(g); });
    return gap == wide_gaps.end() ? 0 : gap->size();
}

inline std::size_t gap_size(std::string_view text) {
    const Byte kind = kind_of(text.front());
    if (kind < Byte::Gap) return 0;
    return kind == Byte::NotAscii ? wide_gap_size(text) : 1;
}

inline bool at_gap(std::string_view text) { return text.empty() || gap_size(text) != 0; }

std::string_view first_word(std::string_view text) {
    std::size_t size = 0;
    while (!at_gap(text.substr(size))) ++size;
    return text.substr(0, size);
}

inline bool is_symbol(char c, const Spelling& spelling) {
    return kind_of(c) == Byte::Blank ||
           (spelling.blank.size() == 1 && c == spelling.blank[0] && !is_digit(c));
}

/// The bytes taken by a dash that has a cell right after it, where `text` comes right after a cell.
inline std::size_t dash_size(std::string_view text, const Spelling& spelling) {
    if (text.empty()) return 0;
    const std::size_t size = text[0] == '-' ? 1 : !is_ascii(text[0]) && text.starts_with("\u2013") ? 3 : 0;
    if (size == 0 || size == text.size() || spelling.blank == text.substr(0, size)) return 0;
    return is_digit(text[size]) || is_symbol(text[size], spelling) ? size : 0;
}

/// The first word, up to any dash that parts two cells.
inline std::string_view first_cell_word(std::string_view text, const Spelling& spelling) {
    std::size_t size = 1;
    while (size < text.size() && is_digit(text[size])) ++size;
    while (!at_gap(text.substr(size)) && dash_size(text.substr(size), spelling) == 0) ++size;
    return text.substr(0, size);
}

/// The 3 of `np.int64(3)` or `np.str_('3')`.
std::string_view value_of_scalar(std::string_view scalar) {
    return trim(scalar.substr(scalar.find('(')), "(')");
}

/// Drops `.` or `.0`, which data frames put after a whole number.
std::string_view without_fraction(std::string_view word) {
    const std::size_t last = word.find_last_not_of('0');
    return last != npos && last > 0 && word[last] == '.' ? word.substr(0, last) : word;
}

inline bool push_byte(char c, const Spelling& spelling, Cells& cells) {
    if (!is_digit(c) && !is_symbol(c, spelling)) return false;
    is_digit(c) ? cells.push(c - '0') : cells.push_symbol();
    return true;
}

/// The most that a cell may be, by its digits and by its value.
struct CellLimit {
    std::size_t digits;
    int value;
};
constexpr CellLimit two_digits{2, 99};
constexpr CellLimit any_tile{5, std::numeric_limits<WideTile>::max() - 1};

bool push_word(std::string_view word, CellLimit limit, const Spelling& spelling, Cells& cells) {
    const std::string_view number = without_fraction(word);
    // numpy saves a 3 as `3.000000000000000000e+00`.
    const int value = number.size() <= limit.digits && !contains(word, '+')
                          ? parse_decimal<int>(number).value_or(-1)
                      : contains(word, "+0"sv) ? whole_number(word).value_or(-1)
                                               : -1;
    const bool is_number = value >= 0 && value <= limit.value;
    const bool spells_blank = number == "-1" || word == "__" || word == spelling.blank;
    if (!is_number && !spells_blank) return false;
    is_number ? cells.push(value) : cells.push_symbol();
    return true;
}

/// The rows that one kind of separator makes of the cells.
struct Rows {
    int count = 0;
    int width = 0;
    int start = 0;
    bool ragged = false;

    void end_at(int cell) {
        if (cell == start) return;
        if (count++ == 0) width = cell;
        ragged = ragged || cell - start != width;
        start = cell;
    }
    /// One row, or rows of one cell, state no shape.
    [[nodiscard]] int stated() const { return count == 1 || count == start ? 0 : count; }
};

/// Walks over the words of `text` and notes the rows that the separators make of them.
/// `read_word` takes the cells of one word off the front of its argument, or returns false.
template <class ReadWord>
void read_words(std::string_view text, Cells& cells, const ReadWord& read_word) {
    Rows rows;
    Rows semicolons;
    bool marked = false;  // Once brackets or slashes mark the rows, lines may wrap anywhere.
    while (!text.empty()) {
        if (const std::size_t gap = gap_size(text)) {
            const Byte kind = kind_of(text.front());
            marked = marked || kind == Byte::RowBreak;
            if (kind == (marked ? Byte::RowBreak : Byte::LineEnd)) rows.end_at(cells.count);
            if (marked && text.front() == ';') semicolons.end_at(cells.count);
            text.remove_prefix(gap);
        } else if (!read_word(text)) {
            cells.stray = text;
            cells.rows = rows.count;
            cells.ragged = rows.ragged;
            return;
        }
    }
    rows.end_at(cells.count);
    semicolons.end_at(cells.count);
    cells.rows = rows.count == 1 && !semicolons.ragged ? semicolons.stated() : rows.stated();
    cells.ragged = rows.ragged;
}

/// Is it `103_425_786`, where underscores part the rows and are no blanks?
bool underscores_part_rows(std::string_view word, Shape shape) {
    if (std::ssize(word) != shape.cells() + shape.rows - 1) return false;
    for (int row = 1; row < shape.rows; ++row) {
        if (word[row * (shape.columns + 1) - 1] != '_') return false;
    }
    return true;
}

bool push_digits(std::string_view word, const Spelling& spelling, Cells& cells) {
    if (word.size() < 2 || std::ranges::none_of(word, is_digit)) return false;
    const Shape shape = spelling.expected();
    const std::string_view number = without_fraction(word);
    if (word.size() - number.size() >= 2 && std::ssize(number) >= shape.cells() - 1) word = number;
    const bool is_short = std::ssize(word) == shape.cells() - 1;
    if (spelling.pad_zero && is_short && std::ranges::all_of(word, is_digit)) cells.push(0);
    const bool parted = underscores_part_rows(word, shape);
    for (int i = 0; i < std::ssize(word); ++i) {
        if (parted && i % (shape.columns + 1) == shape.columns) continue;
        if (!push_byte(word[i], spelling, cells)) return false;
    }
    return true;
}

/// Beside digits, A is 10. Without them it is 1, and any sign is the blank. So is X, unless it is a tile.
/// If A is said to be the blank, B is 1.
bool push_letters(std::string_view word, bool hexadecimal, bool x_is_tile, const Spelling& spelling,
                  Cells& cells) {
    const char blank = spelling.blank.size() == 1 ? to_lower(spelling.blank[0]) : '\0';
    for (const char c : word) {
        const bool is_told_blank = is_letter(c) && to_lower(c) == blank;
        if (is_letter(c) && !is_told_blank && (x_is_tile || to_lower(c) != 'x')) {
            cells.push(to_lower(c) - 'a' + (hexadecimal ? 10 : blank == 'a' ? 0 : 1));
        } else if (hexadecimal && !is_told_blank) {
            if (!push_byte(c, spelling, cells)) return false;
        } else if ((c & 0xC0) != 0x80) {  // A sign may take several bytes.
            cells.push_symbol();
        }
    }
    return true;
}

/// One cell a character: a single word, or one word a row. `push` takes a word's cells off its argument.
template <class Push>
std::optional<Cells> read_packed(std::string_view text, const Spelling& spelling, const Push& push) {
    Cells cells{.packed = true};
    int words = 0;
    int width = 0;
    read_words(text, cells, [&](std::string_view& rest) {
        if (!push(rest, cells)) return false;
        if (words++ == 0) width = cells.count;
        return cells.count == words * width;
    });
    const Shape shape{words, width};
    const bool usual = shape == spelling.expected() || (shape == Shape{4, 4} && is_legal(cells.values, 16));
    const bool whole = !cells.ragged && cells.count == shape.cells() && cells.stray.data() == nullptr;
    // Words that only spaces part are rows in the usual shapes alone.
    const bool words_are_rows = words == 1 || cells.rows == words || (cells.rows == 0 && usual);
    if (whole && words > 0 && words_are_rows) return cells;
    return std::nullopt;
}

std::optional<Cells> read_packed_digits(std::string_view text, const Spelling& spelling) {
    return read_packed(text, spelling, [&](std::string_view& rest, Cells& cells) {
        const std::string_view word = first_cell_word(rest, spelling);
        rest.remove_prefix(word.size());
        rest.remove_prefix(dash_size(rest, spelling));
        return push_digits(word, spelling, cells);
    });
}

/// Nothing unless it is a legal board, so that other words are not taken for spoiled ones.
std::optional<Cells> read_packed_letters(std::string_view text, const Spelling& spelling) {
    const bool has_a = contains(text, 'a') || contains(text, 'A');
    if (text.size() > 4 * std::size_t{compact_cells} || !has_a) return std::nullopt;
    const bool hexadecimal = contains(text, '1');
    const auto cells = read_packed(text, spelling, [&](std::string_view& rest, Cells& found) {
        const std::string_view word = first_word(rest);
        rest.remove_prefix(word.size());
        const bool mixed = !hexadecimal && word.find_first_of("23456789") != npos;
        return !mixed && push_letters(word, hexadecimal, false, spelling, found);
    });
    return cells && legal_board(*cells, spelling) ? cells : std::nullopt;
}

/// `1.03425786E+08`, as a spreadsheet shows a long number. If it has lost digits, it is no legal board.
std::optional<Cells> read_packed_exponent(std::string_view text, const Spelling& spelling) {
    std::string word = is_scientific(text) ? lowercase(bare(text)) : "";
    if (!word.empty() && !contains(word, '+')) word.insert(word.find('e') + 1, "+");
    const auto number = whole_number(word);
    const auto cells = number ? read_packed_digits(std::to_string(*number), spelling) : std::nullopt;
    return cells && legal_board(*cells, spelling) ? cells : std::nullopt;
}

/// `0x123456789A0BDEFC`, as a program prints a board that it keeps in one number.
std::optional<Cells> read_prefixed(std::string_view text, const Spelling& spelling) {
    text = bare(text);
    const bool has_prefix = text.starts_with("0x") || text.starts_with("0X");
    if (!has_prefix || text.size() < 6 || to_lower(text[3]) == 'x') return std::nullopt;
    const Cells cells = read_any_cells(text.substr(2), spelling);
    return cells.packed && legal_board(cells, spelling) ? std::optional(cells) : std::nullopt;
}

Cells read_each_word(std::string_view text, CellLimit limit, const Spelling& spelling) {
    Cells cells;
    read_words(text, cells, [&](std::string_view& rest) {
        if (at_gap(rest.substr(1))) {
            if (!push_byte(rest[0], spelling, cells)) return false;
            rest.remove_prefix(1);
            return true;
        }
        const std::size_t scalar = numpy_scalar_size(rest);
        const std::string_view word =
            scalar != 0 ? value_of_scalar(rest.substr(0, scalar)) : first_cell_word(rest, spelling);
        if (!(word.size() == 1 ? push_byte(word[0], spelling, cells)
                               : push_word(word, limit, spelling, cells))) {
            return false;
        }
        rest.remove_prefix(std::max(scalar, word.size()));
        rest.remove_prefix(dash_size(rest, spelling));
        return true;
    });
    return cells;
}

Cells read_small_cells(std::string_view text, const Spelling& spelling) {
    Cells spaced = read_spaced(text, spelling);
    // Words of two digits are cells, unless as cells they are neither a row nor a board: `12/30`.
    const Shape shape = spelling.expected();
    const bool is_row_or_board = spaced.count == shape.columns
                                     ? !contains(text, '/')
                                     : spaced.rows != 0 || spaced.count == shape.cells();
    if (spaced.stray.empty() && is_row_or_board) return spaced;
    for (const auto read : {read_packed_exponent, read_prefixed, read_packed_digits}) {
        if (auto packed = read(text, spelling)) return std::move(*packed);
    }
    if (spaced.stray.empty()) return spaced;
    return read_packed_letters(text, spelling).value_or(std::move(spaced));
}

/// From 17 cells on they have a G, and past Z there are none.
bool may_be_many_letters(std::string_view text) {
    return text.size() > compact_cells && text.size() < 80 && (contains(text, 'G') || contains(text, 'g')) &&
           !contains(text, ':');
}

}  // namespace

WideTiles Cells::all() const {
    return wide.empty() ? WideTiles(values.begin(), values.begin() + count) : wide;
}

void Cells::push_wide(int value) {
    if (wide.empty()) {
        wide.reserve(4 * compact_cells);
        wide.assign(values.begin(), values.begin() + count);
    }
    wide.push_back(static_cast<WideTile>(value));
    ++count;
}

void Cells::append(const Cells& more) {
    if (more.symbol_at >= 0) symbol_at = count + more.symbol_at;
    for (int i = 0; i < more.count; ++i) push(more.wide.empty() ? more.values[i] : more.wide[i]);
}

bool mostly_differ(std::span<const WideTile> values) {
    std::vector<bool> seen(values.empty() ? 0 : std::ranges::max(values) + 1);
    std::size_t different = 0;
    for (const WideTile value : values) {
        different += seen[value] ? 0 : 1;
        seen[value] = true;
    }
    return 4 * different > 3 * values.size();
}

std::size_t numpy_scalar_size(std::string_view text) {
    if (!text.starts_with("np.")) return 0;
    text = text.substr(0, 24);  // No cell is longer.
    const std::size_t open = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", 3);
    const std::size_t close = text.find(')', open);
    if (close == npos || text[open] != '(') return 0;
    return value_of_scalar(text.substr(0, close)).empty() ? 0 : close + 1;
}

Cells read_spaced(std::string_view text, const Spelling& spelling) {
    return read_each_word(text, two_digits, spelling);
}

Cells read_wide(std::string_view text, const Spelling& spelling) {
    Cells spaced = read_each_word(text, any_tile, spelling);
    if (spaced.stray.empty() || !may_be_many_letters(text)) return spaced;
    Cells letters{.packed = true};
    const bool digits = contains(text, '1');
    const bool x_is_tile = text.find_first_of("wW") != npos;
    read_words(text, letters, [&](std::string_view& rest) {
        const std::string_view word = first_word(rest);
        rest.remove_prefix(word.size());
        return word.size() > 1 && push_letters(word, digits, x_is_tile, spelling, letters);
    });
    const bool whole = letters.stray.data() == nullptr && !letters.ragged;
    return whole && is_legal(letters.all()) ? letters : spaced;
}

Cells read_any_cells(std::string_view text, const Spelling& spelling) {
    if (text.starts_with("=\"")) text.remove_prefix(1);  // How a spreadsheet keeps a leading zero.
    const auto is_large = [](const Cells& cells) {
        return cells.count > compact_cells && cells.stray.empty() && mostly_differ(cells.wide);
    };
    Cells cells = read_small_cells(text, spelling);
    // A board with a tile of three digits has a hundred cells before it.
    if (cells.stray.empty()) {
        cells.large = !cells.packed && is_large(cells);
    } else if (text.size() > 200 || may_be_many_letters(text)) {
        Cells wide = read_wide(text, spelling);
        wide.large = is_large(wide);
        if (wide.large) cells = std::move(wide);
    }
    return cells;
}

Cells read_unpacked_cells(std::string_view text, const Spelling& spelling) {
    const bool bracketed = text.starts_with('[') && text.ends_with(']');
    const std::string_view list = bracketed ? text.substr(1, text.size() - 2) : text;
    if (list.size() < 16 || list.size() >= 64) return read_any_cells(text, spelling);
    const std::uint64_t digits =
        bits_where(list, [](Sixteen bytes) { return static_cast<Sixteen>(bytes - '0') <= 9; });
    const std::uint64_t gaps =
        bits_where(list, [](Sixteen bytes) { return (bytes == ' ') | (bytes == ','); });
    const std::uint64_t tens = digits & digits >> 1;
    if ((digits | gaps) + 1 != std::uint64_t{1} << list.size() || (tens & tens >> 1) != 0) {
        return read_any_cells(text, spelling);
    }

    const int count = spelling.expected().cells();
    Tiles values{};
    int found = 0;
    std::uint64_t ones = digits & ~tens;
    for (; ones != 0 && found < compact_cells; ones &= ones - 1) {
        const int at = std::countr_zero(ones);
        const auto has_ten = static_cast<int>(tens << 1 >> at & 1);
        values[found++] = static_cast<Tile>(list[at] - '0' + has_ten * 10 * (list[at - has_ten] - '0'));
    }
    if (found != count || ones != 0) return read_any_cells(text, spelling);
    return {.count = count, .values = values};
}

std::size_t separator_size(std::string_view text) { return text.empty() ? 0 : gap_size(text); }

std::string_view take_word(std::string_view& text) {
    while (const std::size_t gap = separator_size(text)) text.remove_prefix(gap);
    const std::string_view word = first_word(text);
    text.remove_prefix(word.size());
    return word;
}

std::string_view bare(std::string_view text) { return trim(text, " \t\"'"); }

bool starts_with_error(std::string_view text) {
    if (!text.starts_with('#')) return false;
    const std::string_view word = text.substr(0, text.find_first_of(" \t,;|\"'])}"));
    const bool capitals = std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
    // Every language's spreadsheets keep one of these forms.
    const bool form = word.ends_with('!') || word.ends_with('?') || word.starts_with("#N/") || word == "#NV";
    return capitals && form && word.size() > 2 && word.size() < 20;
}

bool is_empty_value(std::string_view text) {
    constexpr std::array marks{"", "-", "?", "n/a", "na", "<na>", "nan", "none", "null"};
    text = bare(text);
    return text.size() <= 4 && std::ranges::count(marks, lowercase(text)) != 0;
}

bool is_missing(std::string_view text) { return is_empty_value(text) || starts_with_error(bare(text)); }

bool is_scientific(std::string_view text) {
    if (text.size() < 5) return false;
    const bool is_plain_number = is_digit(text[0]) && text[1] != '.' && text[1] != ',';
    if (is_plain_number) return false;
    text = bare(text);
    const std::size_t e = text.find_first_not_of("0123456789.,");
    if (e == npos || e < 3 || to_lower(text[e]) != 'e' || is_digit(text[1])) return false;
    return parse_decimal<int>(text.substr(e + (text.substr(e + 1).starts_with('+') ? 2 : 1))) >= 5;
}

}  // namespace tilebase::detail
