// One JSON value to fields. An object's members are fields, and those of an inner one are named as in
// `a.board`. An array is one board, or a row of fields, unless it is a list of records.
#pragma once

#include "query/read/options.hpp"
#include "query/read/record.hpp"

namespace tilebase::detail {

inline constexpr int json_depth_limit = 32;

struct JsonValue {
    enum class Kind {
        Record,
        List,  ///< An array that starts with an object, holds two boards, or holds one and no number.
        Broken,
        Cut,  ///< The text ends inside it.
        TooDeep,
    };

    Kind kind = Kind::Broken;
    std::size_t size = 0;  ///< Of a Record.
};

/// Reads the value at the start of `text`, which lies inside `depth` lists.
JsonValue read_json_value(std::string_view text, int depth, const ReadOptions& options, Record& record);

/// Reads a line that is one value, as one record. False, with the record left empty, if it is anything else.
bool read_json_line(std::string_view line, const ReadOptions& options, Record& record);

struct Wrapper {
    std::string_view list;
    Stated stated;  ///< For all its records.
};

/// Nothing unless the object has no board and no goal, and wraps one list of records.
std::optional<Wrapper> read_wrapper(std::string_view object, const ReadOptions& options);

}  // namespace tilebase::detail
