// tilebase._core. The signatures that users see, and their documentation, are in tilebase/_tablebase.py.
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "core/table_names.hpp"
#include "platform/file.hpp"
#include "python/rows.hpp"
#include "python/tables.hpp"

namespace tilebase::python {
namespace {

using namespace nb::literals;
using nb::handle;
using Timeout = std::optional<double>;
using Threads = std::optional<int>;

Question question(Tables& tables, handle board, handle goal, handle size) {
    return tables.get().question(to_given(board), to_goal(goal), to_size(size));
}

std::optional<int> distance(Tables& self, handle board, handle goal, handle size, Timeout timeout,
                            Threads threads) {
    const Question q = question(self, board, goal, size);
    return self.answer(q.board.shape(), {timeout, threads},
                       [&](const Tablebase& tables) { return tables.distance(q.board, q.goal); });
}

std::optional<std::string> solve(Tables& self, handle board, handle goal, handle size, Timeout timeout,
                                 Threads threads, std::string_view moves) {
    const Question q = question(self, board, goal, size);
    const MoveStyle style = move_style(moves);
    const auto path = self.answer(q.board.shape(), {timeout, threads},
                                  [&](const Tablebase& tables) { return tables.solve(q.board, q.goal); });
    return path ? std::optional(write_moves(q.board, *path, style)) : std::nullopt;
}

std::vector<std::string> best_moves(Tables& self, handle board, handle goal, handle size, Timeout timeout,
                                    Threads threads, std::string_view moves) {
    const Question q = question(self, board, goal, size);
    const MoveStyle style = move_style(moves);
    std::vector<std::string> written;
    for (const Move move : self.answer(q.board.shape(), {timeout, threads}, [&](const Tablebase& tables) {
             return tables.best_moves(q.board, q.goal);
         })) {
        written.push_back(write_moves(q.board, {move}, style));
    }
    return written;
}

/// A function that gives the next solution, and None after the last.
nb::object solutions(Tables& self, handle board, handle goal, handle size, Timeout timeout, Threads threads,
                     std::string_view moves) {
    const Question q = question(self, board, goal, size);
    const Tables::Call call = self.call({timeout, threads});
    return nb::cpp_function([owner = nb::find(self), call, q, style = move_style(moves),
                             all = std::make_shared<Solutions>(call.tables.solutions(q.board, q.goal))] {
        std::optional<std::vector<Move>> path;
        nb::cast<Tables&>(owner).run(call, [&] { path = all->next(); });
        return path ? std::optional(write_moves(q.board, *path, style)) : std::nullopt;
    });
}

/// The fields of tilebase.Grade.
nb::tuple check(Tables& self, handle board, handle goal, handle size, Timeout timeout, Threads threads,
                std::string_view moves, const nb::str& answer, bool require_moves) {
    const Question q = question(self, board, goal, size);
    const Rubric rubric{move_style(moves), require_moves};
    const std::string text = to_utf8(answer);
    const Grade grade = self.answer(q.board.shape(), {timeout, threads}, [&](const Tablebase& tables) {
        return tables.grade(q.board, text, q.goal, rubric);
    });
    const nb::object error = grade.verdict == Verdict::Unreadable
                                 ? nb::object(to_str(why_wrong(grade, text, rubric.moves)))
                                 : nb::none();
    return nb::make_tuple(q.board, q.goal, grade.distance, to_string(grade.verdict), grade.length,
                          grade.first_mistake, grade.left, error);
}

/// Row by row, for rows of any shapes and goals. All are read before any is searched for.
void answer_listed(const Tables::Call& call, const Rows& rows,
                   const std::function<std::optional<Given>(std::size_t)>& goal_of, std::optional<Shape> size,
                   std::span<Distance> out) {
    std::vector<Board> boards;
    std::vector<Board> goals;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        call.check();
        const std::optional<Given> goal = goal_of(row);
        const Question q =
            rows.with(row, [&](const Given& board) { return call.tables.question(board, goal, size); });
        boards.push_back(q.board);
        goals.push_back(q.goal);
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
            tables.distances(rows.tiles(i * piece, count, room), out.subspan(i * piece, count), goal);
        } catch (const BoardError&) {
            read(i * piece, count);  // Finds the row and the cause.
            throw;
        }
    });
}

/// `goals` has one for each row, or else is None.
void distances(Tables& self, handle boards, handle goal, handle size, Timeout timeout, Threads threads,
               handle goals, const nb::ndarray<Distance, nb::ndim<1>, nb::c_contig>& into) {
    const Rows rows(boards, "row");
    const std::optional<Given> shared = to_goal(goal);
    const std::optional<Shape> shape = to_size(size);
    std::optional<Rows> each;
    if (!goals.is_none()) each.emplace(goals, "the goal of row");
    if (each && each->size() != rows.size()) {
        throw BoardError("the goal is neither one legal board, nor one for each of the boards");
    }
    if (into.size() != rows.size()) throw Error("each board needs a place for its distance");
    if (rows.size() == 0) return;

    const std::span out(into.data(), into.size());
    const Tables::Call call = self.call({timeout, threads});
    self.run(call, [&] {
        if (rows.is_array() && !each) {
            const Question first =
                rows.with(0, [&](const Given& board) { return call.tables.question(board, shared, shape); });
            return answer_array(call, rows, first.goal, out);
        }
        const auto goal_of = [&](std::size_t row) {
            return each ? each->with(row, [](const Given& given) { return given; }) : shared;
        };
        answer_listed(call, rows, goal_of, shape, out);
    });
}

/// The tiles end to end, and the rows and columns.
nb::tuple sample(Tables& self, handle goal, handle size, Timeout timeout, Threads threads,
                 std::optional<std::uint64_t> count, int least, int most, bool unsolvable_only,
                 std::optional<std::uint64_t> seed) {
    const Board target = self.get().goal(to_goal(goal), to_size(size));
    const Tables::Call call = self.call({timeout, threads});
    std::vector<Tile> tiles;
    self.run(call, [&] {
        call.tables.sample(target, {count, least, most, unsolvable_only, seed}, [&](const Board& board) {
            call.check();
            tiles.insert(tiles.end(), board.by_cell().begin(),
                         board.by_cell().begin() + target.shape().cells());
        });
    });
    return nb::make_tuple(nb::bytearray(tiles.data(), tiles.size()), target.rows(), target.columns());
}

std::vector<std::uint64_t> histogram(Tables& self, handle goal, handle size) {
    return self.get().histogram(self.get().goal(to_goal(goal), to_size(size)));
}

std::filesystem::path generate(Tables& self, handle goal, handle size, Threads threads,
                               const Tables::Path& path) {
    const Board target = self.get().goal(to_goal(goal), to_size(size));
    const Tables::Call call = self.call({.threads = threads});
    std::filesystem::path written;
    self.run(call, [&] { written = call.tables.generate(target, path); });
    return written;
}

void translate(const std::exception_ptr& thrown, void*) {
    const auto raise = [](handle type, std::string_view message) {
        PyErr_SetObject(type.ptr(), to_str(message).ptr());
    };
    const auto ours = [](const char* name) {
        return nb::object(nb::module_::import_("tilebase").attr(name));
    };
    try {
        std::rethrow_exception(thrown);
    } catch (const BoardError& error) {
        raise(ours("BoardError"), error.what());
    } catch (const detail::TableWanted& error) {
        raise(ours("TableError"), std::string(error.what()) + "; tilebase.generate() writes tables");
    } catch (const TableError& error) {
        raise(ours("TableError"), error.what());
    } catch (const TimedOut& error) {
        raise(PyExc_TimeoutError, error.what());
    } catch (const detail::FileError& error) {
        raise(PyExc_OSError, error.what());
    } catch (const Error& error) {
        raise(PyExc_ValueError, error.what());
    }
}

void define_board(const nb::module_& module) {
    const auto tiles = [](const Board& board) { return nb::tuple(nb::cast(board.tiles())); };
    const auto moved = [](const Board& board, std::string_view move) {
        if (move.size() != 1 || std::string_view("DLRU").find(move) == std::string_view::npos) {
            throw Error("a move is D, L, R or U");
        }
        return board.moved(Move{move[0]});
    };
    const auto as_array = [](const Board& board, handle type, handle) {
        return nb::module_::import_("numpy")
            .attr("array")(board.tiles(), type.is_none() ? nb::object(nb::str("uint8")) : nb::borrow(type))
            .attr("reshape")(board.rows(), board.columns());
    };
    nb::class_<Board>(module, "Board", nb::is_final(),
                      "A legal board. It is immutable and hashable, and a notebook draws it.")
        .def(
            "__init__",
            [](Board* self, handle board, handle size) {
                std::construct_at(self, to_given(board).board(to_size(size)));
            },
            "board"_a.none(), "size"_a = nb::none())
        .def_prop_ro(
            "size", [](const Board& board) { return nb::make_tuple(board.rows(), board.columns()); },
            "(rows, columns)")
        .def_prop_ro("tiles", tiles, "Row by row; 0 is the blank.")
        .def("moved", moved, "move"_a, "The board after the blank moves D, L, R or U, or None at the edge.")
        .def(
            "__eq__", [](const Board& a, const Board& b) { return a == b; }, nb::is_operator())
        .def("__hash__", [tiles](const Board& board) { return nb::hash(tiles(board)); })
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

/// Every argument is positional, and may be None.
template <class Result, class... Arguments>
void define(nb::class_<Tables>& tables, const char* name, Result (*function)(Tables&, Arguments...)) {
    tables.def(name, function, (static_cast<void>(sizeof(Arguments)), nb::arg().none())...);
}

}  // namespace

NB_MODULE(_core, module) {         // NOLINT
    nb::set_leak_warnings(false);  // Daemon threads keep their objects.
    nb::register_exception_translator(translate);
    module.attr("__version__") = TILEBASE_VERSION;
    define_board(module);

    nb::class_<Tables> tables(module, "Tables");
    tables.def(nb::init<Tables::Path>(), nb::arg().none());
    define(tables, "distance", distance);
    define(tables, "solve", solve);
    define(tables, "best_moves", best_moves);
    define(tables, "solutions", solutions);
    define(tables, "check", check);
    define(tables, "distances", distances);
    define(tables, "sample", sample);
    define(tables, "histogram", histogram);
    define(tables, "generate", generate);
}

}  // namespace tilebase::python
