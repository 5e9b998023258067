// The cells in one line of any text, among its words.
//
//     Slide 2:  1 ? 3  <- here       the runs are `2`, `1` and `3`; the widest chain is `1 ? 3`
#pragma once

#include "core/cells.hpp"

namespace tilebase::detail {

/// Cells with nothing but separators between them.
struct CellRun {
    std::string_view text;   ///< With all the separators around it, in which a gap may show.
    std::string_view label;  ///< The words since the last run.
    int width = 0;
    int largest = 0;
    bool packed = false;  ///< It is one word, of a cell a character.
    bool has_blank = false;
};

struct CellLine {
    CellLine(std::string_view line, const Spelling& spelling);

    std::string_view text;
    std::vector<CellRun> runs;
    /// The widest run, or the widest part of it that has brackets of its own.
    CellRun row;
    /// The most words in a row that are cells, but for lone ones between cells.
    int chain = 0;
    int chain_strays = 0;
    /// The most words in a row that are cells, or signs in their place such as `?`.
    int cells_or_signs = 0;
    bool bare = true;  ///< No word outside that chain has a letter.
    /// The longest word that has a digit, with those that slashes join to it.
    std::string_view longest;
};

/// One that has a digit or a cell, in its place in a text.
struct PlacedLine : CellLine {
    std::uint64_t number = 0;
    std::string_view above{};  ///< The last line with a word.
    int after_words = 0;       ///< How many lines of words stand between it and the last.
    bool parted = false;       ///< Does an empty line?
    bool used = false;         ///< It is part of a board.

    /// The words before a run, or else the line above.
    [[nodiscard]] std::string_view label_or_above(std::string_view label) const;
};

std::vector<PlacedLine> placed_lines(std::string_view text, const Spelling& spelling);

/// Their rows, with this between them.
std::string rows_text(std::span<const PlacedLine> lines, char between);

inline bool within_a_cell(std::int64_t count, int wanted) { return std::abs(count - wanted) <= 1; }

bool is_decimal_number(std::string_view text);

/// The parts of a run: what each outermost pair of brackets holds, each word too long for a cell, and the
/// stretches between them.
std::vector<std::string_view> parts_of(std::string_view run);

}  // namespace tilebase::detail
