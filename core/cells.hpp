// Text to cells: separators, numbers, blanks and packed words.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/board.hpp"

namespace tilebase::detail {

/// What the user has said about how boards are written.
struct Spelling {
    std::optional<Shape> shape;  ///< Of every board.
    std::string blank;           ///< One more spelling of the blank.
    bool pad_zero = false;       ///< A packed board that is one digit short has lost a leading 0.

    /// The shape of a board that states none.
    [[nodiscard]] Shape expected() const { return shape.value_or(Shape{}); }
};

/// Where the byte that spells each cell is. The low bits of its address are enough to find it
/// again in a short record, and keep this cheap to copy.
struct Places {
    std::array<std::uint16_t, max_cells> low_bits{};
    bool known = true;  ///< Each cell is one byte, which any other tile could simply replace.

    static std::uint16_t low_bits_of(const char* byte) {
        return static_cast<std::uint16_t>(reinterpret_cast<std::uintptr_t>(byte));
    }

    /// In `text`, which holds the cells and is under 64 KiB.
    [[nodiscard]] std::uint16_t offset(int cell, std::string_view text) const {
        return static_cast<std::uint16_t>(low_bits[cell] - low_bits_of(text.data()));
    }
};

/// The cells in a piece of text, before it is known whether they are a board, a row or neither.
/// It points into that text.
struct Cells {
    int count = 0;
    int rows = 0;            ///< As stated by slashes, brackets or line ends; 0 if the cells are flat.
    bool ragged = false;     ///< The stated rows differ in length.
    bool packed = false;     ///< Written as words of one byte a cell.
    std::string_view stray;  ///< The text from the first word that is no cell; empty if all are cells.

    /// Only the first `max_cells` are kept.
    std::array<Tile, max_cells> values{};
    Places places;

    [[nodiscard]] bool flat() const { return stray.empty() && rows == 0; }

    /// `place` is null for a cell that is not one byte.
    void push(Tile value, const char* place) {
        if (count < max_cells) {
            values[count] = value;
            places.low_bits[count] = Places::low_bits_of(place);
        }
        if (place == nullptr) places.known = false;
        ++count;
    }
    void append(const Cells& more);
};

/// Reads one cell a word.
Cells read_spaced(std::string_view text, const Spelling& spelling);

/// Reads one cell a word, or else packed words.
Cells read_any_cells(std::string_view text, const Spelling& spelling);

/// The same, with a short cut for the commonest text: a board packed in digits alone.
Cells read_cells(std::string_view text, const Spelling& spelling);

/// The bytes taken by the separator at the start of `text`; 0 if there is none.
std::size_t separator_size(std::string_view text);

/// Takes the next word off `text`, with the separators before it. Empty at the end.
std::string_view take_word(std::string_view& text);

}  // namespace tilebase::detail
