// Python's values to the library's, and back. All of these need the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include "tilebase/tilebase.hpp"

namespace tilebase::python {

namespace nb = nanobind;

/// Arrays, frames and their scalars, of any library, become lists and numbers.
nb::object to_plain(nb::handle value);

/// `blank=`: a whole number or a text. Throws Error.
std::optional<std::string> to_blank(nb::handle blank);

/// Text, a Board, or numbers in a flat or nested sequence or array. Throws BoardError.
Given to_given(nb::handle board, const std::optional<std::string>& blank);

/// `(rows, columns)`, `"RxC"` or None. Throws Error.
std::optional<Shape> to_size(nb::handle size);

/// Lone surrogates become escapes.
std::string to_utf8(nb::handle text);

/// A message may quote text that is cut within a character.
nb::str to_str(std::string_view text);

}  // namespace tilebase::python
