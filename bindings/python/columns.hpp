#pragma once

#include "bindings/python/convert.hpp"

namespace tilebase::python {

/// Which of these columns holds each cell, as the command line reads such a header: a list, or a list of rows
/// if the names state them. None if the cells are just the columns as they come.
nb::object cell_columns(const nb::tuple& names);

}  // namespace tilebase::python
