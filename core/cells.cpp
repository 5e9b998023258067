#include "core/cells.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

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
    const auto* gap = std::ranges::find_if(
        wide_gaps, [&](std::string_view g) { return text[0] == g[0] && text.starts_with(g); });
    return gap == wide_gaps.end() ? 0 : gap->size();
}

inline std::size_t gap_size(std::string_view text) {
    const Byte kind = kind_of(text.front());
    if (kind < Byte::Gap) return 0;
    return kind == Byte::NotAscii ? wide_gap_size(text) : 1;
}

inline bool at_word_end(std::string_view text) { return text.empty() || gap_size(text) != 0; }

std::string_view first_word(std::string_view text) {
    std::size_t size = 0;
    while (!at_word_end(text.substr(size))) ++size;
    return text.substr(0, size);
}

/// Drops `.` or `.0`, which data frames put after a whole number.
std::string_view without_fraction(std::string_view word) {
    const std::size_t last = word.find_last_not_of('0');
    return last != std::string_view::npos && last > 0 && word[last] == '.' ? word.substr(0, last) : word;
}

/// `3.000000000000000000e+00`, as numpy saves a 3.
std::optional<Tile> scientific(std::string_view word) {
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
    if (value < 0 || value > 99 || value != std::floor(value)) return std::nullopt;
    return static_cast<Tile>(value);
}

inline std::optional<Tile> one_byte_cell(char c, const Spelling& spelling) {
    if (spelling.blank.size() == 1 && c == spelling.blank[0]) return 0;
    if (kind_of(c) == Byte::Digit) return static_cast<Tile>(c - '0');
    if (kind_of(c) == Byte::Blank) return 0;
    return std::nullopt;
}

std::optional<Tile> long_cell(std::string_view word, const Spelling& spelling) {
    const std::string_view number = without_fraction(word);
    if (number == "-1" || word == spelling.blank) return 0;
    const auto value = number.size() <= 2       ? parse_decimal<Tile>(number)
                       : contains(word, "+0"sv) ? scientific(word)
                                                : std::nullopt;
    return value && value == parse_decimal<Tile>(spelling.blank) ? Tile{0} : value;
}

/// Walks over the words of `text` and notes the rows that the separators make of them.
/// `read_word` takes the cells of one word off the front of its argument, or returns false.
template <class ReadWord>
void read_words(std::string_view text, Cells& cells, const ReadWord& read_word) {
    int row_start = 0;
    int width = 0;
    bool marked = false;  // Once brackets or slashes mark the rows, lines may wrap anywhere.
    const auto end_row = [&] {
        if (cells.count == row_start) return;
        if (cells.rows++ == 0) width = cells.count;
        if (cells.count - row_start != width) cells.ragged = true;
        row_start = cells.count;
    };
    while (!text.empty()) {
        if (const std::size_t gap = gap_size(text)) {
            const Byte kind = kind_of(text.front());
            marked = marked || kind == Byte::RowBreak;
            if (kind == (marked ? Byte::RowBreak : Byte::LineEnd)) end_row();
            text.remove_prefix(gap);
        } else if (!read_word(text)) {
            cells.stray = text;
            return;
        }
    }
    end_row();
    if (cells.rows == 1 || cells.rows == cells.count) cells.rows = 0;
}

/// Is it `103_425_786`, where underscores part the rows and are no blanks?
bool underscores_part_rows(std::string_view word, Shape shape) {
    if (std::ssize(word) != shape.cells() + shape.rows - 1) return false;
    for (int row = 1; row < shape.rows; ++row) {
        if (word[row * (shape.cols + 1) - 1] != '_') return false;
    }
    return true;
}

bool push_packed(std::string_view word, const Spelling& spelling, Cells& cells) {
    if (word.size() < 2 || std::ranges::none_of(word, is_digit)) return false;
    const Shape shape = spelling.expected();
    const std::string_view number = without_fraction(word);
    if (word.size() - number.size() >= 2 && std::ssize(number) >= shape.cells() - 1) word = number;
    if (spelling.pad_zero && std::ssize(word) == shape.cells() - 1 && std::ranges::all_of(word, is_digit)) {
        cells.push(0, nullptr);
    }
    const bool parted = underscores_part_rows(word, shape);
    for (int i = 0; i < std::ssize(word); ++i) {
        if (parted && i % (shape.cols + 1) == shape.cols) continue;
        const auto value = one_byte_cell(word[i], spelling);
        if (!value) return false;
        cells.push(*value, &word[i]);
    }
    return true;
}

/// One cell a byte: a single word, or one word a row.
bool read_packed(std::string_view text, const Spelling& spelling, Cells& cells) {
    int words = 0;
    int width = 0;
    cells.packed = true;
    read_words(text, cells, [&](std::string_view& rest) {
        const std::string_view word = first_word(rest);
        if (!push_packed(word, spelling, cells)) return false;
        if (words++ == 0) width = cells.count;
        if (cells.count != words * width) return false;
        rest.remove_prefix(word.size());
        return true;
    });
    if (!cells.stray.empty() || words == 0) return false;
    // With `.` or `-` for the blank, such a word could turn into a number: `1.` or `-1`.
    if (width == 2 && words > 1 && text.find_first_of(".-") != std::string_view::npos) {
        cells.places.known = false;
    }
    return words == 1 || cells.rows == words ||
           (cells.rows == 0 && Shape{words, width} == spelling.expected());
}

Cells read_digits(std::string_view text) {
    Cells cells{.count = static_cast<int>(text.size()), .packed = true};
    for (std::size_t i = 0; i < std::min<std::size_t>(text.size(), max_cells); ++i) {
        cells.values[i] = static_cast<Tile>(text[i] - '0');
        cells.places.low_bits[i] = Places::low_bits_of(&text[i]);
    }
    return cells;
}

}  // namespace

void Cells::append(const Cells& more) {
    for (int i = 0; i < more.count && count + i < max_cells; ++i) {
        values[count + i] = more.values[i];
        places.low_bits[count + i] = more.places.low_bits[i];
    }
    places.known = places.known && more.places.known;
    count += more.count;
}

Cells read_spaced(std::string_view text, const Spelling& spelling) {
    Cells cells;
    read_words(text, cells, [&](std::string_view& rest) {
        const bool one_byte = at_word_end(rest.substr(1));
        const std::string_view word = one_byte ? rest.substr(0, 1) : first_word(rest);
        const auto value = one_byte ? one_byte_cell(word[0], spelling) : long_cell(word, spelling);
        if (!value) return false;
        cells.push(*value, one_byte ? word.data() : nullptr);
        rest.remove_prefix(word.size());
        return true;
    });
    return cells;
}

Cells read_any_cells(std::string_view text, const Spelling& spelling) {
    if (text.starts_with("=\"")) text.remove_prefix(1);  // How a spreadsheet keeps a leading zero.
    const Cells spaced = read_spaced(text, spelling);
    // Words of two digits are cells, unless as cells they are neither a row nor a board: `12/30`.
    const Shape shape = spelling.expected();
    const bool fits = spaced.rows != 0 || spaced.count == shape.cols || spaced.count == shape.cells();
    if (spaced.stray.empty() && fits && (spaced.count != shape.cols || !contains(text, '/'))) return spaced;
    Cells packed;
    return read_packed(text, spelling, packed) ? packed : spaced;
}

Cells read_cells(std::string_view text, const Spelling& spelling) {
    const bool digits =
        std::ssize(text) == spelling.expected().cells() && std::ranges::all_of(text, is_digit);
    return digits && spelling.blank.empty() ? read_digits(text) : read_any_cells(text, spelling);
}

std::size_t separator_size(std::string_view text) { return text.empty() ? 0 : gap_size(text); }

std::string_view take_word(std::string_view& text) {
    while (const std::size_t gap = separator_size(text)) text.remove_prefix(gap);
    const std::string_view word = first_word(text);
    text.remove_prefix(word.size());
    return word;
}

}  // namespace tilebase::detail
