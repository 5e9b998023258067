// Text to records, in whichever syntax the dialect names.
#pragma once

#include "query/read/json_syntax.hpp"
#include "query/read/text_syntax.hpp"

namespace tilebase::detail {

/// All that a syntax remembers from one step to the next.
struct SyntaxState {
    TextState text;
    JsonState json;
    Stated stated;  ///< For all boards from here on.
    bool in_long_line = false;

    bool operator==(const SyntaxState&) const = default;
};

enum class Step { Record, Skip, End };

/// Takes one record, or some text that is part of none. If the chunk starves, all that it did is void.
Step take_step(Cursor& cursor, const Dialect& dialect, const ReadOptions& options, SyntaxState& state,
               Record& record);

}  // namespace tilebase::detail
