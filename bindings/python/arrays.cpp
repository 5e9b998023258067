// Calls for many boards at once.
#include <cstring>
#include <memory>

#include "bindings/python/convert.hpp"
#include "bindings/python/tables.hpp"

namespace tilebase::python {

/// Many boards: an array of numbers, which is read where it lies, or a list of anything that is a board.
/// Only making and destroying it needs the GIL.
class Rows {
public:
    /// `noun` names one of them in messages. An array must be numpy's, in the machine's byte order.
    Rows(nb::handle rows, std::string noun, std::optional<std::string> blank);

    [[nodiscard]] std::size_t size() const { return array_ ? array_->shape[0] : listed_.size(); }

    /// Calls `use` with a row. A BoardError from either names the row.
    template <class Use>
    auto with(std::size_t row, const Use& use) const {  // NOLINT(*-nodiscard): it may only check.
        return naming(row, [&] { return use(array_ ? read(row) : listed_[row]); });
    }

    /// In an array, all rows have one shape.
    [[nodiscard]] bool is_array() const { return array_ != nullptr; }
    /// The cells of an array's rows of this shape, end to end, in place or in `room`.
    /// A value that no tile has becomes 255.
    std::span<const Tile> tiles(std::size_t first, std::size_t count, Shape shape,
                                std::vector<Tile>& room) const;

private:
    struct Release {
        void operator()(Py_buffer* buffer) const;
    };

    template <class Work>
    [[nodiscard]] auto naming(std::size_t row, const Work& work) const -> decltype(work()) {
        try {
            return work();
        } catch (const BoardError& error) {
            throw BoardError(noun_ + " " + std::to_string(row) + ": " + error.what());
        }
    }
    template <class Visit>
    void with_type(const Visit& visit) const;
    [[nodiscard]] Given read(std::size_t row) const;

    std::string noun_;
    std::optional<std::string> blank_;
    std::vector<Given> listed_;
    std::unique_ptr<Py_buffer, Release> array_;
    char kind_ = 0;  // numpy's letter.
    // Within a board. One that is flat has one row.
    Py_ssize_t rows_ = 1, row_stride_ = 0, columns_ = 0, column_stride_ = 0;
};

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

namespace {

/// Row by row, for rows of any shapes and goals. All are read before any is searched for.
void answer_listed(const Tables::Call& call, const Rows& rows,
                   const std::function<std::optional<Given>(std::size_t)>& goal_of, std::optional<Shape> size,
                   std::span<Distance> out) {
    std::vector<Board> boards(rows.size());
    std::vector<Board> goals(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        call.check();
        const std::optional<Given> goal = goal_of(row);
        Question q =
            rows.with(row, [&](const Given& board) { return call.tables.question(board, goal, size); });
        boards[row] = std::move(q.board);
        goals[row] = std::move(q.goal);
    }
    call.tables.distances(boards, goals, out);
}

/// In pieces that stay in the cache, so that no copy of the whole is made.
void answer_array(const Tables::Call& call, const Rows& rows, const Board& goal, std::span<Distance> out) {
    constexpr std::size_t piece = 16384;
    const auto read = [&](std::size_t first, std::size_t count) {
        for (std::size_t row = first; row < first + count; ++row) {
            call.check();
            rows.with(row, [&](const Given& board) { return board.board(goal.shape()); });
        }
    };
    if (goal.shape().cells() > 9) read(0, rows.size());  // So that no search is in vain.
    call.tables.for_each((rows.size() + piece - 1) / piece, [&](std::size_t i, const Tablebase& tables) {
        call.check();
        const std::size_t count = std::min(piece, rows.size() - i * piece);
        std::vector<Tile> room;
        try {
            tables.distances(rows.tiles(i * piece, count, goal.shape(), room), out.subspan(i * piece, count),
                             goal);
        } catch (const BoardError&) {
            read(i * piece, count);  // Finds the row and the cause.
            throw;
        }
    });
}

}  // namespace

void distances(const Asked& asked, nb::handle goals, std::optional<Distance> unknown,
               const nb::ndarray<Distance, nb::ndim<1>, nb::c_contig>& into) {
    const Rows rows(asked.board, "row", asked.blank);
    const std::optional<Given> shared = asked.given_goal();
    std::optional<Rows> each;
    if (!goals.is_none()) each.emplace(goals, "the goal of row", asked.blank);
    if (each && each->size() != rows.size()) {
        throw BoardError("the goal is neither one legal board, nor one for each of the boards");
    }
    if (into.size() != rows.size()) throw Error("each board needs a place for its distance");
    if (rows.size() == 0) return;

    const std::span out(into.data(), into.size());
    Limits limits = asked.limits;
    limits.unknown = unknown;
    const Tables::Call call = asked.self.call(limits);
    asked.self.run(call, [&] {
        if (rows.is_array() && !each) {
            const auto ask = [&](const Given& board) {
                return call.tables.question(board, shared, asked.size);
            };
            const Board goal = rows.with(0, ask).goal;
            if (goal.is_compact()) return answer_array(call, rows, goal, out);
        }
        const auto goal_of = [&](std::size_t row) {
            return each ? each->with(row, [](const Given& given) { return given; }) : shared;
        };
        answer_listed(call, rows, goal_of, asked.size, out);
    });
}

}  // namespace tilebase::python
