#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "bindings/python/convert.hpp"

namespace tilebase::python {
namespace {

using namespace nb::literals;
using nb::handle;

nb::tuple tiles(const Board& board) { return nb::tuple(nb::cast(board.tiles())); }

std::optional<Board> moved(const Board& board, std::string_view move) {
    if (move.size() != 1 || std::string_view("DLRU").find(move) == std::string_view::npos) {
        throw Error("a move is D, L, R or U");
    }
    return board.moved(Move{move[0]});
}

nb::object as_array(const Board& board, handle type, std::optional<bool> copy) {
    if (!copy.value_or(true)) throw Error("a Board cannot become an array without a copy");
    return nb::module_::import_("numpy")
        .attr("array")(board.tiles(),
                       type.is_none() ? nb::object(nb::str(tile_type(board.shape()))) : nb::borrow(type))
        .attr("reshape")(board.rows(), board.columns());
}

}  // namespace

void define_board(const nb::module_& module) {
    nb::class_<Board>(module, "Board", nb::is_final(),
                      "A legal board. It is immutable and hashable, and a notebook draws it.")
        .def(
            "__init__",
            [](Board* self, handle board, handle size, handle blank) {
                std::construct_at(self, to_given(board, to_blank(blank)).board(to_size(size)));
            },
            "board"_a.none(), "size"_a = nb::none(), "blank"_a = nb::none())
        .def_prop_ro(
            "size", [](const Board& board) { return nb::make_tuple(board.rows(), board.columns()); },
            "(rows, columns)")
        .def_prop_ro("tiles", tiles, "Row by row; 0 is the blank.")
        .def("moved", moved, "move"_a, "The board after the blank moves D, L, R or U, or None at the edge.")
        .def(
            "__eq__", [](const Board& a, const Board& b) { return a == b; }, nb::is_operator())
        .def("__hash__", [](const Board& board) { return nb::hash(tiles(board)); })
        .def("__str__", &Board::to_string)
        .def("__repr__", [](const Board& board) { return "Board('" + board.to_string() + "')"; })
        .def("__reduce__",
             [](const Board& board) {
                 return nb::make_tuple(nb::type<Board>(), nb::make_tuple(board.to_string()));
             })
        .def("__array__", as_array, "dtype"_a = nb::none(), "copy"_a = nb::none())
        .def("_repr_svg_",
             [](const Board& board) { return nb::module_::import_("tilebase.svg").attr("draw")(board); })
        .attr("__module__") = "tilebase";
}

}  // namespace tilebase::python
