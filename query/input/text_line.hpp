// What one line of free text is, whatever stands around it.
#pragma once

#include <optional>
#include <string_view>

#include "query/input/record.hpp"

namespace tilebase::detail {

struct TextLine {
    enum class Kind {
        Empty,
        Comment,
        Rule,
        Board,    ///< Nothing but the cells of a whole board.
        Numbers,  ///< Nothing but cells: a row, a size, a count, or a fault.
        Other,
    };

    TextLine(std::string_view line, const Spelling& spelling);

    std::string_view text;  ///< Without its comment.
    Cells cells;
    Kind kind = Kind::Other;

    [[nodiscard]] bool skipped() const { return kind <= Kind::Rule; }
    [[nodiscard]] bool is_row(int width) const { return kind == Kind::Numbers && cells.count == width; }

    /// Is it drawn with bars, so that a rule may follow it inside a grid?
    [[nodiscard]] bool has_bars() const;

    /// Opening brackets less closing ones.
    [[nodiscard]] int bracket_balance() const;
    /// `[[1 0 3]`: the first row of a grid whose brackets state its shape.
    [[nodiscard]] bool opens_brackets() const;

    /// The shape, if it could be a size line: `3`, `3 3` or `3x3`.
    [[nodiscard]] std::optional<Shape> as_size() const;
    /// The number, if it could be a count of boards of this shape.
    [[nodiscard]] std::optional<std::uint64_t> as_count(Shape shape) const;

    /// Is it too short for a garbled board of this shape, so that it may be part of a grid?
    [[nodiscard]] bool is_short(Shape shape) const;
    /// Is it short, and mostly cells, as a garbled row is?
    [[nodiscard]] bool is_fragment(const Spelling& spelling) const;
    /// Is it a fragment with one character for each cell of a row? `x o 3` is no title, for all its letters.
    [[nodiscard]] bool is_garbled_row(const Spelling& spelling) const;

    /// Where a row starts after a label, as in `Start: 1 0 3` or `array([[1, 0, 3],`; or 0.
    [[nodiscard]] std::size_t label_size() const;
};

}  // namespace tilebase::detail
