// What one line of free text is, whatever stands around it.
#pragma once

#include "query/read/labels.hpp"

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
    Marks marks;  ///< Of a line that is longer than a packed board.
    Kind kind = Kind::Other;

    [[nodiscard]] bool skipped() const { return kind <= Kind::Rule; }
    [[nodiscard]] bool ends_with_colon() const;
    /// Does it have a number too long for a cell? Then it is no part of a grid.
    [[nodiscard]] bool has_long_number() const;

    [[nodiscard]] bool is_row(int width) const { return kind == Kind::Numbers && cells.count == width; }
    /// Is it a row but for one spoiled cell?
    [[nodiscard]] bool is_garbled_row(int width, const Spelling& spelling) const;
    /// Is it mostly cells, and too few for a board, as a row of the wrong length is?
    [[nodiscard]] bool is_fragment(const Spelling& spelling) const;

    /// With bars, so that a rule may follow it.
    [[nodiscard]] bool is_drawn() const;

    /// Opening brackets less closing ones.
    [[nodiscard]] int bracket_balance() const;
    /// `[[1 0 3]` or `[1 0 3;`: the first row of a grid whose brackets state its shape.
    [[nodiscard]] bool opens_brackets() const;

    /// The shape, if it could be a size line: `3`, `3 3` or `3x3`.
    [[nodiscard]] std::optional<Shape> as_size() const;
    /// The number, if it could be a count of boards of this shape.
    [[nodiscard]] std::optional<std::uint64_t> as_count(Shape shape) const;

    /// Where a row starts after a label, as in `Start: 1 0 3` or `array([[1, 0, 3],`; or 0.
    [[nodiscard]] std::size_t label_size() const;
};

}  // namespace tilebase::detail
