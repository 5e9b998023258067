// tilebase._core. The signatures that users see, and their documentation, are in tilebase/_tablebase.py.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/python/convert.hpp"
#include "bindings/python/tables.hpp"
#include "core/moves.hpp"
#include "core/os/file.hpp"
#include "core/table_file.hpp"
#include "query/read/pipeline.hpp"

namespace tilebase::python {
namespace {

using nb::handle;

std::optional<int> distance(const Asked& asked) {
    const Question q = asked.question();
    return asked.self.answer(q.board.shape(), asked.limits,
                             [&](const Tablebase& tables) { return tables.distance(q.board, q.goal); });
}

bool solvable(const Asked& asked) {
    const Question q = asked.question();
    return tilebase::solvable(q.board, q.goal);
}

std::optional<std::string> solve(const Asked& asked, std::string_view moves, bool reverse) {
    const Question q = asked.question();
    const MoveStyle style = move_style(moves);
    return asked.self.answer(q.board.shape(), asked.limits, [&](const Tablebase& tables) {
        const auto path = tables.solve(q.board, q.goal);
        return path ? std::optional(write_solution(q.board, *path, style, tables.metric(), reverse))
                    : std::nullopt;
    });
}

/// The fields of tilebase.QuickSolution, or None.
nb::object quick_solve(const Asked& asked, std::string_view moves, bool reverse, int effort) {
    const Question q = asked.question();
    const MoveStyle style = move_style(moves);
    const Metric metric = asked.tables().metric();
    const auto found = asked.self.answer(q.board.shape(), asked.limits, [&](const Tablebase& tables) {
        return tables.quick_solve(q.board, q.goal, effort);
    });
    if (!found) return nb::none();
    return nb::make_tuple(write_solution(q.board, found->moves, style, metric, reverse),
                          detail::count_moves(found->moves, metric), found->at_least);
}

std::vector<std::string> best_moves(const Asked& asked, std::string_view moves) {
    const Question q = asked.question();
    const MoveStyle style = move_style(moves);
    return asked.self.answer(q.board.shape(), asked.limits, [&](const Tablebase& tables) {
        std::vector<std::string> written;
        for (const Push push : tables.best_pushes(q.board, q.goal)) {
            written.push_back(
                write_moves(q.board, std::vector(push.count, push.move), style, tables.metric()));
        }
        return written;
    });
}

/// A function that gives the next solution, and None after the last.
nb::object solutions(const Asked& asked, std::string_view moves, bool reverse) {
    const Question q = asked.question();
    const Tables::Call call = asked.self.call(asked.limits);
    return nb::cpp_function([owner = nb::find(asked.self), call, board = q.board, style = move_style(moves),
                             reverse,
                             all = std::make_shared<Solutions>(call.tables.solutions(q.board, q.goal))] {
        std::optional<std::vector<Move>> path;
        try {
            nb::cast<Tables&>(owner).run(call, [&] { path = all->next(); });
        } catch (const TableError&) {
            nb::cast<Tables&>(owner).forget();
            throw;
        }
        return path ? std::optional(write_solution(board, *path, style, call.tables.metric(), reverse))
                    : std::nullopt;
    });
}

Board play(const Asked& asked, std::string_view moves, const nb::str& path) {
    const Board board = asked.question().board;
    return tilebase::play(board, to_utf8(path), move_style(moves), asked.tables().metric());
}

/// The blank's moves in another style, one for each single step, for pictures.
std::string rewritten(const Board& board, const nb::str& path, std::string_view moves) {
    return write_moves(board, read_moves(board, to_utf8(path)), move_style(moves));
}

/// `type` is tilebase.Grade.
nb::object check(const Asked& asked, const nb::str& answer, handle rubric_fields, handle type) {
    const Question q = asked.question();
    const Rubric rubric = to_rubric(rubric_fields, asked.blank);
    const std::string text = to_utf8(answer);
    const Grade grade = asked.self.answer(q.board.shape(), asked.limits, [&](const Tablebase& tables) {
        return tables.grade(q.board, text, q.goal, rubric);
    });
    return to_grade(type, q, grade, text, rubric);
}

nb::tuple estimate(const Asked& asked) {
    const Question q = asked.question();
    const auto [misplaced, manhattan, conflicts] = tilebase::estimate(q.board, q.goal);
    return nb::make_tuple(misplaced, manhattan, conflicts);
}

/// A column is its text, and then its first and last number or else zeros. Each puzzle is the fields of
/// tilebase.Puzzle.
using Column = std::optional<std::tuple<std::string, std::size_t, std::size_t>>;
nb::list read(const Asked& asked, const std::filesystem::path& path, bool pairs, bool lines, bool header,
              const Column& column, const Column& goal_column) {
    using namespace detail;
    const auto spec = [](const Column& given) {
        return given ? std::optional(ColumnSpec{get<0>(*given), get<1>(*given), get<2>(*given)})
                     : std::nullopt;
    };
    const Spelling spelling{asked.size, asked.blank.value_or("")};
    ReadOptions options{.spelling = spelling,
                        .goal_given = !asked.goal.is_none(),
                        .pairs = pairs,
                        .lines = lines,
                        .header = header,
                        .column = spec(column),
                        .goal_column = spec(goal_column)};
    if (options.goal_column && options.goal_column->text == "none") {
        options.no_goal_column = std::exchange(options.goal_column, {}).has_value();
    }
    if (const auto name =
            nb::isinstance<nb::str>(asked.goal) ? parse_goal_name(to_utf8(asked.goal)) : std::nullopt) {
        options.goal = *name;
    } else if (options.goal_given || asked.size || asked.tables().opened_goal()) {
        options.spelling.shape = options.goal.emplace<Board>(asked.goal_alone()).shape();
    }
    if (asked.size) supported_or_fail(*asked.size);
    const Tables::Call call = asked.self.call(asked.limits);
    std::vector<Puzzle> puzzles;
    asked.self.run(call, [&] {
        FileSource source{File(path.native())};
        Buffer buffer(source);
        Cursor cursor = buffer.cursor();
        puzzles = read_all(cursor, options, [&] {
            call.check();
            buffer.refill(cursor);
        });
    });
    nb::list found;
    for (const Puzzle& puzzle : puzzles) {
        found.append(puzzle.kind == Puzzle::Kind::Legal
                         ? nb::make_tuple(puzzle.board, puzzle.goal, puzzle.line, nb::none())
                         : nb::make_tuple(nb::none(), nb::none(), puzzle.fault_line, to_str(puzzle.fault)));
    }
    return found;
}

/// The tiles end to end, their type, and the rows and columns.
nb::tuple sample(const Asked& asked, std::optional<std::uint64_t> count, int least, int most,
                 bool unsolvable_only, std::optional<std::uint64_t> seed, bool per_depth) {
    const Board goal = asked.goal_alone();
    const std::string_view type = tile_type(goal.shape());
    const Tables::Call call = asked.self.call(asked.limits);
    std::string bytes;
    asked.self.run(call, [&] {
        call.tables.sample(goal, {count, least, most, unsolvable_only, seed, false, per_depth},
                           [&](const Board& board) {
                               call.check();
                               for (const WideTile tile : detail::wide_tiles(board)) {
                                   if (type == "uint8") {
                                       bytes += static_cast<char>(tile);
                                   } else {
                                       bytes.append(reinterpret_cast<const char*>(&tile), sizeof tile);
                                   }
                               }
                           });
    });
    return nb::make_tuple(nb::bytearray(bytes.data(), bytes.size()), type, goal.rows(), goal.columns());
}

std::vector<std::uint64_t> histogram(const Asked& asked) {
    const Board goal = asked.goal_alone();
    return asked.tables().histogram(goal);
}

std::filesystem::path generate(const Asked& asked, const Tables::Path& path) {
    const Board goal = asked.goal_alone();
    const Tables::Call call = asked.self.call(asked.limits);
    std::filesystem::path written;
    asked.self.run(call, [&] { written = call.tables.generate(goal, path); });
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
        const nb::object timeout = handle(PyExc_TimeoutError)(to_str(error.what()));
        timeout.attr("at_least") = error.at_least();
        timeout.attr("at_most") = error.at_most();
        PyErr_SetObject(PyExc_TimeoutError, timeout.ptr());
    } catch (const detail::FileError& error) {
        if (error.error_number() == 0) return raise(PyExc_OSError, error.what());
        PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.error_number(), to_str(error.what())).ptr());
    } catch (const Error& error) {
        raise(PyExc_ValueError, error.what());
    }
}

/// Every argument is positional, and may be None. Those of an Asked come first.
/// A call for one board names what to use `for_many`.
template <class Result, class... More>
void define(nb::class_<Tables>& tables, const char* name, Result (*function)(const Asked&, More...),
            const char* for_many = nullptr) {
    const auto call = [function, for_many](Tables& self, handle board, handle goal, handle size, handle blank,
                                           std::optional<std::string_view> metric,
                                           std::optional<double> timeout, std::optional<int> threads,
                                           More... more) {
        const Asked asked{self,
                          board,
                          goal,
                          to_size(size),
                          to_blank(blank),
                          {timeout, threads, metric ? std::optional(metric_named(*metric)) : std::nullopt}};
        try {
            return function(asked, more...);
        } catch (const BoardError&) {
            if (for_many == nullptr ||
                !nb::cast<bool>(nb::module_::import_("tilebase._arrays").attr("is_batch")(board, blank))) {
                throw;
            }
            throw BoardError(detail::formatted("this call is for one board; for many, use {}", for_many));
        } catch (const TableError&) {
            self.forget();  // The table may have been written again since it was opened.
        }
        return function(asked, more...);
    };
    const auto any = nb::arg().none();
    tables.def(name, call, any, any, any, any, any, any, any, (static_cast<void>(sizeof(More)), any)...);
}

}  // namespace

NB_MODULE(_core, module) {         // NOLINT
    nb::set_leak_warnings(false);  // Daemon threads keep their objects.
    nb::register_exception_translator(translate);
    module.attr("__version__") = TILEBASE_VERSION;
    define_board(module);
    module.def("cell_columns", cell_columns);
    module.def("rewritten", rewritten);
    module.def("to_plain", to_plain, nb::arg().none());

    nb::class_<Tables> tables(module, "Tables");
    tables.def(nb::init<Tables::Path>(), nb::arg().none());
    define(tables, "distance", distance, "distances");
    define(tables, "solvable", solvable, "distances");
    define(tables, "solve", solve, "distances or move_distances");
    define(tables, "quick_solve", quick_solve, "a loop");
    define(tables, "play", play, "step");
    define(tables, "best_moves", best_moves, "move_distances");
    define(tables, "solutions", solutions, "move_distances");
    define(tables, "check", check, "checks");
    define(tables, "estimate", estimate, "estimates");
    define(tables, "distances", distances);
    define(tables, "estimates", estimates);
    define(tables, "step", step);
    define(tables, "checks", checks);
    define(tables, "read", read);
    define(tables, "sample", sample);
    define(tables, "histogram", histogram);
    define(tables, "generate", generate);
}

}  // namespace tilebase::python
