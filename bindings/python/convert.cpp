#include "bindings/python/convert.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "core/cells.hpp"
#include "core/text.hpp"
#include "query/read/plan.hpp"

namespace tilebase::python {
namespace {

using detail::formatted;

constexpr std::size_t most_cells = std::size_t{max_side} * max_side;

[[noreturn]] void fail_on_cells() {
    throw BoardError(formatted("a board has at most {} cells", detail::with_commas(most_cells)));
}

nb::object checked(PyObject* result) {
    if (result == nullptr) throw nb::python_error();
    return nb::steal(result);
}

std::string described(nb::handle value) {
    return formatted("a value of type {}", detail::in_quotes(Py_TYPE(value.ptr())->tp_name));
}

/// It may have labels or a mask, which `tolist` would lose.
bool is_more_than_values(nb::handle value) {
    return nb::hasattr(value, "to_numpy") || nb::hasattr(value, "mask") || nb::hasattr(value, "_fields") ||
           !nb::getattr(nb::getattr(value, "dtype", nb::none()), "names", nb::none()).is_none();
}

/// `to_plain`, for what may be a board or a part of one.
nb::object plain(nb::handle value) {
    if (PyLong_CheckExact(value.ptr()) || PyList_CheckExact(value.ptr()) || PyTuple_CheckExact(value.ptr())) {
        return nb::borrow(value);
    }
    if (PySequence_Check(value.ptr()) != 0 && nb::len_hint(value) > most_cells) fail_on_cells();
    return to_plain(value);
}

bool is_sequence(nb::handle value) {
    return nb::isinstance<nb::list>(value) || nb::isinstance<nb::tuple>(value) ||
           (PySequence_Check(value.ptr()) != 0 && !nb::isinstance<nb::str>(value) &&
            !nb::hasattr(value, "keys"));
}

bool is_blank(nb::handle value, const std::optional<std::string>& blank) {
    return value.is_none() || (blank && nb::isinstance<nb::str>(value) && to_utf8(value) == *blank);
}

void add_cell(nb::handle value, const std::optional<std::string>& blank, Given& given) {
    if (is_blank(value, blank)) return given.add(0);
    const bool number = nb::isinstance<nb::int_>(value) ? !nb::isinstance<nb::bool_>(value)
                                                        : nb::isinstance<nb::float_>(value);
    if (!number) throw BoardError(described(value) + " is no tile");
    const double tile = PyFloat_AsDouble(value.ptr());
    if (tile == -1 && PyErr_Occurred() != nullptr) {
        PyErr_Clear();
        throw BoardError("a number is far too large for a tile");
    }
    given.add(tile);
}

Given spelled(Given given, const std::optional<std::string>& blank) {
    if (blank) given.spell_blank(*blank);
    return given;
}

/// Rows, or cells, as text.
std::string joined(nb::handle items, const std::optional<std::string>& blank) {
    std::string all;
    for (const nb::handle item : items) {
        if (!nb::isinstance<nb::str>(item) && !item.is_none()) {
            throw BoardError("a board is all text, or all numbers");
        }
        const std::string text = item.is_none() ? "0" : to_utf8(item);
        std::string_view rest = text;
        const bool is_empty = detail::take_word(rest).empty();
        if (is_empty && !is_blank(item, blank)) throw BoardError("a cell is empty; the blank is 0");
        if (all.size() > 64 * most_cells) fail_on_cells();
        all += (is_empty ? "0" : text) + '/';
    }
    return all;
}

}  // namespace

nb::object to_plain(nb::handle value) {
    if (is_more_than_values(value)) return nb::module_::import_("tilebase._arrays").attr("as_list")(value);
    return nb::hasattr(value, "tolist") ? value.attr("tolist")() : nb::borrow(value);
}

std::optional<std::string> to_blank(nb::handle blank) {
    if (blank.is_none()) return std::nullopt;
    if (nb::isinstance<nb::str>(blank)) return to_utf8(blank);
    if (PyIndex_Check(blank.ptr()) == 0) {
        throw Error("a blank is a whole number or a text, not " + described(blank));
    }
    return to_utf8(nb::str(checked(PyNumber_Index(blank.ptr()))));
}

Given to_given(nb::handle board, const std::optional<std::string>& blank) {
    if (nb::isinstance<nb::str>(board)) return spelled(Given(to_utf8(board)), blank);
    if (nb::isinstance<Board>(board)) return Given(nb::cast<const Board&>(board));
    const nb::object items = plain(board);
    if (nb::isinstance<nb::str>(items)) return to_given(items, blank);
    if (!is_sequence(items)) {
        throw BoardError("a board is text, a sequence, an array or a Board, not " + described(board));
    }

    Given given = spelled({}, blank);
    bool nested = false;
    bool has_numbers = false;
    for (bool first = true; const nb::handle element : items) {
        const nb::object item = plain(element);
        const bool is_tile = !is_blank(item, blank);
        if (is_tile && !has_numbers && nb::isinstance<nb::str>(item)) {
            return spelled(Given(joined(items, blank)), blank);
        }
        has_numbers = has_numbers || is_tile;
        const bool is_row = !PyLong_CheckExact(item.ptr()) && is_sequence(item);
        if (std::exchange(first, false)) nested = is_row;
        if (nested != is_row) throw BoardError("a board is all rows, or all cells");
        if (!nested) {
            add_cell(item, blank, given);
            continue;
        }
        for (const nb::handle cell : item) add_cell(plain(cell), blank, given);
        given.end_row();
    }
    return given;
}

std::optional<Shape> to_size(nb::handle size) {
    if (size.is_none()) return std::nullopt;
    std::optional<Shape> shape;
    if (nb::isinstance<nb::str>(size)) shape = detail::parse_shape(to_utf8(size));
    if (Shape pair; is_sequence(size) && nb::len(size) == 2 && nb::try_cast(size[0], pair.rows) &&
                    nb::try_cast(size[1], pair.columns)) {
        shape = pair;
    }
    if (!shape) throw Error("a size is (rows, columns), or text such as '3x4'");
    return shape;
}

std::string to_utf8(nb::handle text) {
    const nb::object bytes = checked(PyUnicode_AsEncodedString(text.ptr(), nullptr, "backslashreplace"));
    return {PyBytes_AS_STRING(bytes.ptr()), static_cast<std::size_t>(PyBytes_GET_SIZE(bytes.ptr()))};
}

nb::str to_str(std::string_view text) {
    return nb::borrow<nb::str>(checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace")));
}

Rubric to_rubric(nb::handle fields, const std::optional<std::string>& blank) {
    const auto flag = [&](int place) { return nb::cast<bool>(fields[place]); };
    if (!nb::isinstance<nb::str>(fields[0])) throw nb::type_error("moves must be a str");
    return {move_style(to_utf8(fields[0])),
            flag(1),
            flag(2),
            nb::cast<std::optional<std::int64_t>>(fields[3]),
            flag(4),
            flag(5),
            blank.value_or(""),
            flag(6)};
}

nb::object to_grade(nb::handle type, const Question& question, const Grade& grade, std::string_view answer,
                    const Rubric& rubric) {
    const std::string error = error_of(grade, answer, rubric);
    const auto if_any = [](bool has, const auto& value) { return has ? std::optional(value) : std::nullopt; };
    const nb::tuple fields =
        nb::make_tuple(question.board, question.goal,
                       if_any(grade.distance != distance_not_known, grade.distance), to_string(grade.verdict),
                       grade.length, grade.first_mistake, grade.left, if_any(!error.empty(), to_str(error)),
                       if_any(grade.answer.has_value(), to_str(grade.answer.value_or(""))),
                       if_any(!grade.distances.empty(), grade.distances));
    // As `tuple.__new__` makes it, since a named tuple's own constructor takes as long as a short reply's
    // grading.
    return checked(PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject*>(type.ptr()),
                                       nb::make_tuple(fields).ptr(), nullptr));
}

nb::object cell_columns(const nb::tuple& names) {
    std::string header;
    for (const nb::handle name : names) header += to_utf8(name) + '\0';
    const detail::Schema schema(header, {});
    const bool is_one_run =
        schema.runs > 0 && schema.fields == names.size() && schema.places[0].columns.size() == schema.fields;
    if (!is_one_run) return nb::none();

    const std::vector<std::size_t>& columns = schema.places[0].columns;
    const int rows = schema.places[0].rows;
    if (rows < 2 || rows == std::ssize(columns)) {
        return std::ranges::is_sorted(columns) ? nb::none() : nb::cast(columns);
    }
    std::vector<std::vector<std::size_t>> grid(rows);
    for (std::size_t i = 0; i < columns.size(); ++i) grid[i * rows / columns.size()].push_back(columns[i]);
    return nb::cast(grid);
}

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
