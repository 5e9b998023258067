// Large files repeat one layout of bytes, which a kernel reads many times faster than the reader.
//
// The reader promises nothing about that. The layout is found by experiment: change one byte of a record, and
// see which cell changes. It is then tried with the blank on every cell. Whatever the kernel does not take
// goes back to the reader, which alone defines meaning and messages.
#pragma once

#include "query/input/reader.hpp"
#include "query/solve/lookup/kernel.hpp"
#include "query/solve/tables/catalog.hpp"

namespace tilebase::detail {

struct Repeat {
    std::unique_ptr<Kernel> kernel;
    Reader::State state;         ///< The reader's, before and after each record.
    std::uint64_t lines_before;  ///< From a record's first byte to the line where its puzzle starts.
    std::uint64_t lines_each;
};

/// Nothing unless the puzzles after the next have one layout and one goal. It does not move the reader.
std::optional<Repeat> find_repeat(const Reader& reader, Cursor cursor, const Catalog& catalog);

}  // namespace tilebase::detail
