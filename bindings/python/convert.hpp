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

/// From `moves`, `require_moves`, `any`, `max_moves`, `extract`, `trace` and `review`.
Rubric to_rubric(nb::handle fields, const std::optional<std::string>& blank);

/// `type` is tilebase.Grade.
nb::object to_grade(nb::handle type, const Question& question, const Grade& grade, std::string_view answer,
                    const Rubric& rubric);

/// Which of these columns holds each cell, as the command line reads such a header: a list, or a list of rows
/// if the names state them. None if the cells are just the columns as they come.
nb::object cell_columns(const nb::tuple& names);

/// tilebase.Board
void define_board(const nb::module_& module);

/// numpy's name for the smallest type that holds the tiles.
inline const char* tile_type(Shape shape) { return shape.cells() <= 256 ? "uint8" : "uint16"; }

}  // namespace tilebase::python
