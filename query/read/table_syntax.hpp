// The syntax of tables: CSV and its kin.
#pragma once

#include "query/read/chunk.hpp"
#include "query/read/options.hpp"
#include "query/read/record.hpp"

namespace tilebase::detail {

/// In the order tried. A comma comes late because it is often part of a board, and a space last.
inline constexpr std::string_view table_delimiters = "\t;|, ";

/// In place of a delimiter: each word is a field, whatever parts it from the next.
inline constexpr char any_separator = '\0';

/// Splits a row as RFC 4180 says; brackets group only if that gives more than `columns` fields. Fields keep
/// their quotes. A quote that is never closed, or closes in the middle of a field, is an ordinary character.
/// Returns whether one is never closed.
bool split_row(std::string_view row, char delimiter, std::size_t columns, Texts& fields);

/// The same, with no short cut.
bool split_any_row(std::string_view row, char delimiter, std::size_t columns, Texts& fields);

/// Takes the next row, over as many lines as its quotes span.
std::optional<Line> take_row(Cursor& cursor, char delimiter, std::size_t columns, Texts& fields);

/// Takes the quotes off the fields that have them. Those that held `""` then point into `spare`.
void unquote(Texts& fields, std::string& spare);

/// The number of fields, less the empty ones at the end.
std::size_t filled_size(const Texts& fields);

/// `1,timeout,hard` is a record whose board is spoiled, and no header or title.
bool starts_with_row_number(const Texts& fields);

/// Is it no record: a rule, or a row with nothing in it?
bool is_filler(std::string_view row, const Texts& fields);

/// Where a row has no header to go by: the first delimiter that gives it the columns asked for, or else any
/// that it has. It is `any_separator` if only that gives a board in a range of columns.
char delimiter_of(std::string_view row, const ReadOptions& options);

}  // namespace tilebase::detail
