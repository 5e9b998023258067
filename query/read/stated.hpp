// A shape that is stated beside a board, and not by its own rows: in fields, in a label, or in a line above
// it.
#pragma once

#include "core/gaps.hpp"
#include "query/read/words.hpp"

namespace tilebase::detail {

/// It holds for flat cells that it fits. A side that is left open is 0.
struct Stated {
    enum class Order : std::uint8_t {
        Known,
        RowsFirst,  ///< `2x8` as a size. --size may say that it is the other way round.
        Either,     ///< `8x2` as a label, which may put the width first. Only --size can tell.
    };

    int rows = 0;
    int columns = 0;
    Order order = Order::Known;
    /// For cells that this does not fit: by their number, a nibble with the rows that were stated before, or
    /// 0.
    std::uint64_t earlier = 0;
    Shape earlier_large{0, 0};  ///< Of more cells, only the last.

    bool operator==(const Stated&) const = default;
    explicit operator bool() const { return rows != 0 || columns != 0; }

    /// This, if it states anything; and what was stated before, where this does not fit.
    [[nodiscard]] Stated over(const Stated& before) const;

    /// Takes in a field whose name measures this side. Returns whether it states anything.
    bool add_field(Side side, std::string_view text);
    /// The same for a label or a heading, if it has one shape in it: `Level 2 (4x4)` or `rows 2 cols 8`.
    bool add_label(std::string_view label);

    /// The shape of flat cells, if it fits them.
    [[nodiscard]] std::optional<Shape> shape_for(const Cells& cells, const Spelling& spelling) const;
    /// Could they have that shape either way round?
    [[nodiscard]] bool leaves_doubt(const Cells& cells, const Spelling& spelling) const;
    /// With the rows of that shape.
    [[nodiscard]] Cells shaped(Cells cells, const Spelling& spelling) const;

    /// The cells of a board's text, not yet shaped. Letters, packed rows and gaps are read only as a known
    /// shape.
    [[nodiscard]] Cells read(std::string_view text, const Spelling& spelling) const;
};

}  // namespace tilebase::detail
