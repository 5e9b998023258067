#pragma once

#include <nanobind/ndarray.h>

#include "bindings/python/tables.hpp"

namespace tilebase::python {

/// For many boards. `goals` has one for each, or else is None.
void distances(const Asked& asked, nb::handle goals, std::optional<Distance> unknown,
               const nb::ndarray<Distance, nb::ndim<1>, nb::c_contig>& into);

}  // namespace tilebase::python
