#include "python/convert.hpp"

#include "core/cells.hpp"
#include "platform/text.hpp"

namespace tilebase::python {
namespace {

using detail::formatted;

nb::object checked(PyObject* result) {
    if (result == nullptr) throw nb::python_error();
    return nb::steal(result);
}

std::string described(nb::handle value) {
    return formatted("a value of type {}", detail::in_quotes(Py_TYPE(value.ptr())->tp_name));
}

/// Arrays and their scalars, of any library, become lists and numbers.
nb::object plain(nb::handle value) {
    if (PyLong_CheckExact(value.ptr()) || PyList_CheckExact(value.ptr()) || PyTuple_CheckExact(value.ptr())) {
        return nb::borrow(value);
    }
    if (PySequence_Check(value.ptr()) != 0 && nb::len_hint(value) > 256) {
        throw BoardError(formatted("a board has at most {} cells", max_cells));
    }
    if (nb::hasattr(value, "tolist")) return value.attr("tolist")();
    if (nb::hasattr(value, "to_numpy")) return value.attr("to_numpy")().attr("tolist")();
    return nb::borrow(value);
}

bool is_sequence(nb::handle value) {
    return nb::isinstance<nb::list>(value) || nb::isinstance<nb::tuple>(value) ||
           (PySequence_Check(value.ptr()) != 0 && !nb::isinstance<nb::str>(value) &&
            !nb::hasattr(value, "keys"));
}

void add_number(nb::handle value, Given& given) {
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

/// Rows, or cells, as text.
Given joined(nb::handle items) {
    std::string all;
    for (const nb::handle item : items) {
        if (!nb::isinstance<nb::str>(item)) throw BoardError("a board is all text, or all numbers");
        const std::string text = to_utf8(item);
        if (std::string_view rest = text; detail::take_word(rest).empty()) {
            throw BoardError("a cell is empty; the blank is 0");
        }
        if (all.size() > 1024) throw BoardError(formatted("a board has at most {} cells", max_cells));
        all += text + '/';
    }
    return Given(all);
}

}  // namespace

Given to_given(nb::handle board) {
    if (nb::isinstance<nb::str>(board)) return Given(to_utf8(board));
    if (nb::isinstance<Board>(board)) return Given(nb::cast<const Board&>(board));
    const nb::object items = plain(board);
    if (nb::isinstance<nb::str>(items)) return Given(to_utf8(items));
    if (!is_sequence(items)) {
        throw BoardError("a board is text, a sequence, an array or a Board, not " + described(board));
    }

    Given given;
    bool nested = false;
    for (bool first = true; const nb::handle element : items) {
        const nb::object item = plain(element);
        if (first && nb::isinstance<nb::str>(item)) return joined(items);
        if (std::exchange(first, false)) nested = is_sequence(item);
        if (nested != is_sequence(item)) throw BoardError("a board is all rows, or all cells");
        if (!nested) {
            add_number(item, given);
            continue;
        }
        for (const nb::handle cell : item) add_number(plain(cell), given);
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

}  // namespace tilebase::python
