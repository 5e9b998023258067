#pragma once

#include "bindings/python/convert.hpp"

namespace tilebase::python {

/// tilebase.Board
void define_board(const nb::module_& module);

/// numpy's name for the smallest type that holds the tiles.
inline const char* tile_type(Shape shape) { return shape.cells() <= 256 ? "uint8" : "uint16"; }

}  // namespace tilebase::python
