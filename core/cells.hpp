// Text to cells: separators, numbers, blanks, packed words, and what stands for a missing value.
#pragma once

#include <bit>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "core/board.hpp"
#include "core/os/processor.hpp"
#include "core/text.hpp"

namespace tilebase::detail {

/// What the user has said about how boards are written.
struct Spelling {
    std::optional<Shape> shape;  ///< Of every board.
    std::string blank;           ///< One more spelling of the blank.
    bool pad_zero = false;       ///< A packed board that is one digit short has lost a leading 0.

    /// The shape of a board that states none, unless it is a 4x4.
    [[nodiscard]] Shape expected() const { return shape.value_or(Shape{}); }
};

/// The cells in a piece of text, before it is known whether they are a board, a row or neither.
/// It points into that text.
struct Cells {
    int count = 0;
    int rows = 0;         ///< As stated by slashes, brackets, line ends or `[A; B]`; 0 if the cells are flat.
    bool ragged = false;  ///< The stated rows differ in length.
    bool packed = false;  ///< Written as words of one character a cell.
    /// They are taken for a large board, even a spoiled one. More than `compact_cells` are, if most differ.
    bool large = false;
    int symbol_at = -1;      ///< A cell whose blank is written as something else than a number.
    std::string_view stray;  ///< The text from the first word that is no cell; empty if all are cells.

    Tiles values{};  ///< As written, with 0 for a symbol, as far as they fit.
    WideTiles wide;  ///< All of them, once one does not fit there. So small boards take no memory.

    [[nodiscard]] bool flat() const { return stray.empty() && rows == 0 && !ragged; }
    [[nodiscard]] WideTiles all() const;

    void push(int value) {
        const bool fits = count < compact_cells && value <= std::numeric_limits<Tile>::max() && wide.empty();
        if (!fits) return push_wide(value);
        values[count++] = static_cast<Tile>(value);
    }
    void push_symbol() {
        symbol_at = count;
        push(0);
    }
    void push_wide(int value);
    void append(const Cells& more);
};

/// Is more than three quarters of them different? That tells a large board from a list of small ones.
bool mostly_differ(std::span<const WideTile> values);

/// Reads one cell a word. A number of three digits is none, since it may be a packed row.
Cells read_spaced(std::string_view text, const Spelling& spelling);

/// For text that has no packed digits: any number is a cell. Or else it reads a large board in letters.
Cells read_wide(std::string_view text, const Spelling& spelling);

/// Reads a board or a row of any size: one cell a word, or else packed words.
Cells read_any_cells(std::string_view text, const Spelling& spelling);

/// The same, with a short cut for a board of numbers with only spaces and commas between them.
Cells read_unpacked_cells(std::string_view text, const Spelling& spelling);

/// The same, with another for the commonest text: a board packed in digits alone.
inline Cells read_cells(std::string_view text, const Spelling& spelling) {
    const int count = spelling.expected().cells();
    if (std::ssize(text) != count || count > compact_cells) return read_unpacked_cells(text, spelling);
    const Sixteen values = load_sixteen(text) - '0';
    const auto digits = values <= 9;
    if (bits_of(digits) != (1U << count) - 1) return read_any_cells(text, spelling);
    return {.count = count,
            .packed = true,
            .values = std::bit_cast<Tiles>(values & reinterpret_cast<Sixteen>(digits))};
}

/// Of up to 64 bytes: bit i says whether byte i is a CR or an LF.
inline std::uint64_t line_ends_in(std::string_view text) {
    return bits_where(text, [](Sixteen bytes) { return (bytes == '\n') | (bytes == '\r'); });
}

/// The first of those in `text`, or its size.
inline std::size_t find_line_end(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); at += 32) {
        if (const auto ends = line_ends_in(text.substr(at, 32))) return at + std::countr_zero(ends);
    }
    return text.size();
}

/// The bytes taken by the separator at the start of `text`; 0 if there is none.
std::size_t separator_size(std::string_view text);

/// The bytes taken by `np.int64(3)` at the start of `text`, as numpy 2 prints an item of a list; else 0.
std::size_t numpy_scalar_size(std::string_view text);

/// Takes the next word off `text`, with the separators before it. Empty at the end.
std::string_view take_word(std::string_view& text);

// What spreadsheets and data frames write in place of a value.

/// Without the spaces and quotes around it.
std::string_view bare(std::string_view text);

/// Does it start with a spreadsheet's error, such as `#N/A` or `#REF!`?
bool starts_with_error(std::string_view text);
/// Is it empty, or what data frames write for that, such as `None` or `nan`?
bool is_empty_value(std::string_view text);
/// Either of those.
bool is_missing(std::string_view text);

inline bool is_decimal(std::string_view text) {
    return contains(text, '.') && text.find_first_not_of("0123456789.") == npos;
}

/// `1.24E+08` or `1.24e8`: a spreadsheet shows a packed board so, and may have rounded it.
bool is_scientific(std::string_view text);

}  // namespace tilebase::detail
