// Large files repeat a few skeletons: the same bytes, but for the cells, and digits that do not matter.
//
//     record     {"id": 1717, "board": "103425786"}
//     skeleton   {"id": ####, "board": "@@@@@@@@@"}
//
// The reader promises nothing about that, so a skeleton is found by experiment: change a byte of a record,
// and see what changes. A number that grows a digit, or another word, makes another skeleton.
#pragma once

#include "query/lookup/kernel.hpp"
#include "query/read/reader.hpp"

namespace tilebase::detail {

struct Skeleton {
    /// A byte fits if it is at most `span` above `least`.
    struct Ranges {
        Sixteen least;
        Sixteen span;
    };

    Layout board;
    std::optional<Layout> own_goal;  ///< If the goal's cells may change too.
    Board goal;                      ///< Otherwise.
    std::vector<Ranges> ranges;
    bool is_fixed = true;  ///< Only the board's cells change, so `board` says all.

    std::uint64_t lines_before = 0;  ///< From a record's first byte to the line where its puzzle starts.
    std::uint64_t lines_each = 0;

    [[nodiscard]] std::size_t size() const { return board.size(); }

    /// Whatever its cells hold. It is false within a few bytes of the end of the text.
    [[nodiscard]] bool starts(std::string_view text) const {
        if (text.size() <= 16 * ranges.size()) return false;
        const char* bytes = text.data();
        for (const auto& [least, span] : ranges) {
            if (bits_of(load_sixteen({bytes, 16}) - least <= span) != 0xFFFF) return false;
            bytes += 16;
        }
        return true;
    }
};

/// That of the record at the cursor, if it is a legal board of up to 9 cells, leaves the reader's state as it
/// is, and has many more like it ahead. Each changed record that is tried adds one to `reads`.
std::optional<Skeleton> find_skeleton(const Reader& reader, Cursor cursor, std::int64_t& reads);

}  // namespace tilebase::detail
