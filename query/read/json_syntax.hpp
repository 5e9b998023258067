// The syntax of JSON files: values one after another, and lists of them, which are streamed.
#pragma once

#include "query/read/chunk.hpp"
#include "query/read/options.hpp"
#include "query/read/record.hpp"

namespace tilebase::detail {

struct JsonState {
    int depth = 0;  ///< Lists that are open.
    bool has_values = false;
    bool unwrapped = false;  ///< The first of them, which on a pipe may turn out not to be the only one.
    std::size_t wrapper_tail = 0;  ///< The bytes after the outermost list, of an object that wraps it.
    std::size_t indent = 0;        ///< Bytes since the line's start; `record_limit` after a record on it.
    bool was_broken = false;       ///< Then brackets may have been passed over.
    bool given_up = false;
    bool in_bad_line = false;  ///< The rest of this line is passed over.
    /// The last byte of the first line of a broken record, while its other lines are passed over; else 0.
    char spread_after = 0;
    std::size_t spread_indent = 0;

    bool operator==(const JsonState&) const = default;

    [[nodiscard]] bool is_passing() const { return in_bad_line || spread_after != 0; }
};

/// Takes one record, or some of what stands between records. True for a record.
/// There is a byte at the cursor. `stated` is the shape that a wrapper states.
bool read_json(Cursor& cursor, const ReadOptions& options, JsonState& state, Stated& stated, Record& record);

}  // namespace tilebase::detail
