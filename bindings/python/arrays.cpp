// Calls for many boards at once.
#include <nanobind/stl/string_view.h>

#include <cstring>
#include <deque>
#include <functional>
#include <memory>
#include <numeric>

#include "bindings/python/convert.hpp"
#include "bindings/python/tables.hpp"
#include "core/board.hpp"
#include "core/os/processor.hpp"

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

    /// Exchanges the cells `from[i]` and `to[i]` of the rows from `first` on, in an array that is the
    /// caller's own.
    void swap(std::size_t first, std::span<const int> from, std::span<const int> to) const;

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
            const Board board = with(row, [&](const Given& given) { return given.board(shape); });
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

void Rows::swap(std::size_t first, std::span<const int> from, std::span<const int> to) const {
    with_type([=, this]<class Number>(Number) {
        const Py_ssize_t cells = rows_ * columns_;
        Number* row = static_cast<Number*>(array_->buf) + static_cast<Py_ssize_t>(first) * cells;
        for (std::size_t i = 0; i < from.size(); ++i, row += cells) std::swap(row[from[i]], row[to[i]]);
    });
}

namespace {

/// A piece of an array stays in the cache, so that no copy of the whole is made.
constexpr std::size_t piece = 16384;

/// The boards and the goals of one call. Only making and destroying it, and `run`, need the GIL.
class Many {
public:
    /// `goals` has one for each board, or else is None.
    Many(const Asked& asked, nb::handle goals, std::optional<Distance> unknown = {})
        : rows(asked.board, "row", asked.blank), asked_(asked), shared_(asked.given_goal()) {
        if (!goals.is_none()) each_.emplace(goals, "the goal of row", asked.blank);
        if (each_ && each_->size() != rows.size()) {
            throw BoardError("the goal is neither one legal board, nor one for each of the boards");
        }
        Limits limits = asked.limits;
        limits.unknown = unknown;
        call = asked.self.call(limits);
        if (!rows.is_array() || each_ || rows.size() == 0) return;
        if (Board goal = question(0).goal; goal.is_compact()) byte_goal = std::move(goal);
    }

    void run(const std::function<void()>& work) const {
        if (rows.size() > 0) asked_.self.run(call, work);
    }

    [[nodiscard]] Question question(std::size_t row) const {
        call.check();
        const std::optional<Given> goal =
            each_ ? each_->with(row, [](const Given& given) { return given; }) : shared_;
        return rows.with(row,
                         [&](const Given& board) { return call.tables.question(board, goal, asked_.size); });
    }

    /// Calls `use(board, goal)` for each of these rows, in order.
    template <class Use>
    void visit(std::size_t first, std::size_t count, const Use& use) const {
        std::vector<Tile> room;
        const Shape shape = byte_goal.value_or(Board()).shape();
        const auto tiles = byte_goal ? rows.tiles(first, count, shape, room) : std::span<const Tile>();
        for (std::size_t i = 0; i < count; ++i) {
            Tiles own{};
            detail::with_cells(shape.cells(), [&](auto cells) {
                return byte_goal ? std::copy_n(&tiles[i * cells], +cells, own.begin()) : own.begin();
            });
            if (detail::is_legal(own, shape.cells())) {
                use(Board::unchecked(shape, own), *byte_goal);
            } else {
                const Question q = question(first + i);
                use(q.board, q.goal);
            }
        }
    }

    /// The blank's cell in each of these rows. Legal rows of bytes need not become boards for that.
    [[nodiscard]] std::vector<int> blanks(std::size_t first, std::size_t count) const {
        std::vector<int> found(count);
        std::vector<Tile> room;
        const auto scan = [&](auto cells) {
            const std::span tiles = rows.tiles(first, count, byte_goal->shape(), room);
            std::string_view rest(reinterpret_cast<const char*>(tiles.data()), tiles.size());
            unsigned faults = 0;
            for (int& blank : found) {
                unsigned seen = 0;
                for (int cell = 0; cell < cells; ++cell) {
                    seen |= detail::tile_bits[static_cast<Tile>(rest[cell])];
                }
                faults |= seen ^ ((1U << cells) - 1);
                blank = std::countr_zero(detail::bits_of(detail::load_sixteen(rest) == 0));
                rest.remove_prefix(cells);
            }
            return faults == 0;
        };
        if (byte_goal && detail::with_cells(byte_goal->shape().cells(), scan)) return found;
        found.clear();
        visit(first, count, [&](const Board& board, const Board&) { found.push_back(board.blank()); });
        return found;
    }

    /// The boards and the goals of these rows.
    [[nodiscard]] std::array<std::vector<Board>, 2> read(std::size_t first, std::size_t count) const {
        std::array<std::vector<Board>, 2> lists;
        for (std::vector<Board>& list : lists) list.reserve(count);
        visit(first, count, [&](const Board& board, const Board& goal) {
            lists[0].push_back(board);
            lists[1].push_back(goal);
        });
        return lists;
    }

    /// Calls `use(tables, first, count)` on all threads.
    void in_pieces(std::size_t size,
                   const std::function<void(const Tablebase&, std::size_t, std::size_t)>& use) const {
        call.tables.for_each((rows.size() + size - 1) / size, [&](std::size_t i, const Tablebase& tables) {
            call.check();
            use(tables, i * size, std::min(size, rows.size() - i * size));
        });
    }

    Rows rows;
    Tables::Call call;
    std::optional<Board> byte_goal;  ///< That of all rows, if they are an array whose tiles fit in bytes.

private:
    const Asked& asked_;
    std::optional<Given> shared_;
    std::optional<Rows> each_;
};

template <class Value>
std::span<Value> places_in(const Into<Value>& into, std::size_t wanted) {
    if (into.size() != wanted) throw Error("the array for the results has the wrong size");
    return {into.data(), into.size()};
}

}  // namespace

void distances(const Asked& asked, nb::handle goals, std::optional<Distance> unknown,
               const Into<Distance>& into) {
    const Many many(asked, goals, unknown);
    const std::size_t each = into.ndim() == 2 ? 4 : 1;
    const std::span out = places_in(into, each * many.rows.size());
    many.run([&] {
        if (!many.byte_goal) {
            const auto [boards, ends] = many.read(0, many.rows.size());
            return each == 1 ? many.call.tables.distances(boards, ends, out)
                             : many.call.tables.move_distances(boards, ends, out);
        }
        const Board& goal = *many.byte_goal;
        const auto check = [&](const Tablebase&, std::size_t first, std::size_t count) {
            many.visit(first, count, [](const Board&, const Board&) {});
        };
        if (goal.shape().cells() > 9) many.in_pieces(piece, check);  // So that no search is in vain.
        many.in_pieces(piece, [&](const Tablebase& tables, std::size_t first, std::size_t count) {
            std::vector<Tile> room;
            try {
                const std::span tiles = many.rows.tiles(first, count, goal.shape(), room);
                const std::span own = out.subspan(first * each, count * each);
                each == 1 ? tables.distances(tiles, own, goal) : tables.move_distances(tiles, own, goal);
            } catch (const BoardError&) {
                check(tables, first, count);  // Finds the row and the cause.
                throw;
            }
        });
    });
}

void estimates(const Asked& asked, nb::handle goals, std::size_t which, const Into<std::int32_t>& into) {
    const Many many(asked, goals);
    const auto member =
        std::array{&Estimates::misplaced, &Estimates::manhattan, &Estimates::linear_conflict}.at(which);
    const std::span out = places_in(into, many.rows.size());
    many.run([&] {
        many.in_pieces(256, [&](const Tablebase&, std::size_t first, std::size_t count) {
            const auto [boards, ends] = many.read(first, count);
            std::vector<Estimates> found(count);
            estimate(boards, ends, found);
            std::ranges::transform(found, &out[first], member);
        });
    });
}

void step(const Asked& asked, nb::handle actions, const Into<bool>& into) {
    const Many many(asked, nb::none());
    const Rows moves(actions, "action", {});
    const std::span legal = places_in(into, moves.size());
    if (moves.size() != many.rows.size()) throw Error("each board needs one action");
    many.run([&] {
        const auto next = detail::next_cells(many.question(0).board.shape());
        many.in_pieces(piece, [&](const Tablebase&, std::size_t first, std::size_t count) {
            std::vector<Tile> room;
            const std::span action = moves.tiles(first, count, {}, room);
            const std::vector<int> from = many.blanks(first, count);
            std::vector<int> to(count);
            if (std::accumulate(action.begin(), action.end(), 0, std::bit_or()) > 3) {
                const auto bad =
                    std::ranges::find_if(action, [](Tile each) { return each > 3; }) - action.begin();
                throw Error("row " + std::to_string(first + bad) +
                            ": an action is 0, 1, 2 or 3, for D, L, R or U");
            }
            for (std::size_t i = 0; i < count; ++i) to[i] = next[from[i]][action[i]];
            std::ranges::transform(from, to, &legal[first], std::not_equal_to());
            many.rows.swap(first, from, to);
        });
    });
}

nb::list checks(const Asked& asked, nb::handle goals, const nb::tuple& answers, nb::handle rubric_fields,
                nb::handle unknown) {
    const Many many(asked, goals);
    const Rubric rubric = to_rubric(rubric_fields, asked.blank);
    if (answers.size() != many.rows.size()) throw Error("each board needs one answer");
    std::deque<std::string> escaped;
    std::vector<std::string_view> texts;
    for (const nb::handle answer : answers) {
        // Python keeps a text's bytes, unless it has a lone surrogate.
        if (!nb::try_cast(answer, texts.emplace_back())) texts.back() = escaped.emplace_back(to_utf8(answer));
    }
    std::array<std::vector<Board>, 2> lists;
    const auto& [boards, ends] = lists;
    std::vector<std::optional<Grade>> grades(texts.size());
    many.run([&, gives_up = !unknown.is_none()] {
        lists = many.read(0, texts.size());
        many.in_pieces(many.call.tables.may_search(lists[1]) ? 1 : 64,
                       [&](const Tablebase& tables, std::size_t first, std::size_t count) {
                           for (std::size_t i = first; i < first + count; ++i) {
                               try {
                                   grades[i] = tables.grade(lists[0][i], texts[i], lists[1][i], rubric);
                               } catch (const TimedOut&) {
                                   if (!gives_up) throw;
                               }
                           }
                       });
    });
    nb::list found;
    const nb::object type = nb::module_::import_("tilebase").attr("Grade");
    for (std::size_t i = 0; i < grades.size(); ++i) {
        found.append(grades[i] ? to_grade(type, {boards[i], ends[i]}, *grades[i], texts[i], rubric)
                               : nb::borrow(unknown));
    }
    return found;
}

}  // namespace tilebase::python
