#include "bindings/python/rows.hpp"

#include <cstring>

namespace tilebase::python {
namespace {

/// An array need not be aligned.
template <class Number>
Number load(const char* at) {
    Number number;
    std::memcpy(&number, at, sizeof number);
    return number;
}

template <class Number>
Tile to_tile(Number number) {
    const bool fits =
        number >= 0 && number < compact_cells && static_cast<Number>(static_cast<Tile>(number)) == number;
    return fits ? static_cast<Tile>(number) : 255;
}

}  // namespace

void Rows::Release::operator()(Py_buffer* buffer) const {
    PyBuffer_Release(buffer);
    delete buffer;
}

Rows::Rows(nb::handle rows, std::string noun, std::optional<std::string> blank)
    : noun_(std::move(noun)), blank_(std::move(blank)) {
    if (nb::isinstance<nb::list>(rows)) {
        for (const nb::handle row : rows) {
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
            listed_.push_back(naming(listed_.size(), [&] { return to_given(row, blank_); }));
        }
        return;
    }
    kind_ = to_utf8(rows.attr("dtype").attr("kind"))[0];
    array_.reset(new Py_buffer{});
    if (PyObject_GetBuffer(rows.ptr(), array_.get(), PyBUF_STRIDES) != 0) throw nb::python_error();
    if (array_->ndim != 2 && array_->ndim != 3) {
        throw BoardError("an array of boards has the shape (N, cells) or (N, rows, columns)");
    }
    columns_ = array_->shape[array_->ndim - 1];
    column_stride_ = array_->strides[array_->ndim - 1];
    if (array_->ndim == 3) std::tie(rows_, row_stride_) = std::tie(array_->shape[1], array_->strides[1]);
}

template <class Visit>
void Rows::with_type(const Visit& visit) const {
    const auto by_sign = [&]<class Signed>(Signed zero) {
        kind_ == 'i' ? visit(zero) : visit(std::make_unsigned_t<Signed>{});
    };
    switch (array_->itemsize) {
        case 1: return by_sign(std::int8_t{});
        case 2: return by_sign(std::int16_t{});
        case 4: return kind_ == 'f' ? visit(float{}) : by_sign(std::int32_t{});
        default: return kind_ == 'f' ? visit(double{}) : by_sign(std::int64_t{});
    }
}

Given Rows::read(std::size_t row) const {
    Given given;
    given.spell_blank(blank_.value_or(""));
    const char* const board =
        static_cast<const char*>(array_->buf) + static_cast<Py_ssize_t>(row) * array_->strides[0];
    with_type([&]<class Number>(Number) {
        for (Py_ssize_t r = 0; r < rows_; ++r) {
            for (Py_ssize_t c = 0; c < columns_; ++c) {
                given.add(static_cast<double>(load<Number>(board + r * row_stride_ + c * column_stride_)));
            }
            given.end_row();
        }
    });
    return given;
}

std::span<const Tile> Rows::tiles(std::size_t first, std::size_t count, Shape shape,
                                  std::vector<Tile>& room) const {
    const Py_ssize_t cells = rows_ * columns_;
    if (blank_) {
        for (std::size_t row = first; row < first + count; ++row) {
            const Board board = read(row).board(shape);
            room.insert(room.end(), board.by_cell().begin(), board.by_cell().begin() + cells);
        }
        return room;
    }
    const Py_ssize_t stride = array_->strides[0];
    const char* const start = static_cast<const char*>(array_->buf) + static_cast<Py_ssize_t>(first) * stride;
    // A negative byte is a large one, and no tile either.
    if (array_->itemsize == 1 && PyBuffer_IsContiguous(array_.get(), 'C') != 0) {
        return {reinterpret_cast<const Tile*>(start), count * cells};
    }

    room.resize(count * cells);
    with_type([&]<class Number>(Number) {
        for (Py_ssize_t cell = 0; cell < cells; ++cell) {
            const char* from = start + cell / columns_ * row_stride_ + cell % columns_ * column_stride_;
            Tile* const to = room.data() + cell;
            for (std::size_t i = 0, end = count * cells; i < end; i += cells, from += stride) {
                to[i] = to_tile(load<Number>(from));
            }
        }
    });
    return room;
}

}  // namespace tilebase::python
