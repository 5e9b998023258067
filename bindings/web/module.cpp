// The library for package/index.ts. No exception leaves here: it would leak. A call returns {value} or
// {error, message}.
#include "bindings/web/request.hpp"
#include "core/board.hpp"
#include "core/moves.hpp"
#include "core/text.hpp"
#include "query/read/reader.hpp"

namespace tilebase::web {
namespace {

val distance(const Request& request) {
    const auto [board, goal] = request.question();
    return to_js(request.tables.distance(board, goal));
}

val as_array(const std::vector<Distance>& found) {
    return val(emscripten::typed_memory_view(found.size(), found.data())).call<val>("slice");
}

/// `given(i)` is one of the boards.
val distances_of_each(const Request& request, std::size_t count,
                      const std::function<Given(std::size_t)>& given, std::optional<Shape> size) {
    std::vector<Board> boards;
    std::vector<Board> goals;
    try {
        while (boards.size() < count) {
            auto [board, goal] = request.tables.question(given(boards.size()), request.goal, size);
            boards.push_back(std::move(board));
            goals.push_back(std::move(goal));
        }
    } catch (const BoardError& error) {
        throw BoardError(detail::formatted("board {}: {}", boards.size(), error.what()));
    }
    std::vector<Distance> found(count);
    request.tables.distances(boards, goals, found);
    return as_array(found);
}

[[maybe_unused]] val listed_distances(const Request& request) {
    const val boards = request.options["boards"];
    const auto given = [&](std::size_t i) { return request.to_given(boards[i]); };
    return distances_of_each(request, boards["length"].as<std::size_t>(), given, request.size);
}

/// For tiles that lie end to end. The kernels take them as they are if they are bytes.
[[maybe_unused]] val distances(const Request& request) {
    const Board goal = request.goal_alone();
    const val tiles = request.options["tiles"];
    const std::size_t cells = goal.shape().cells();
    const auto length = tiles["length"].as<std::size_t>();
    if (goal.is_compact() && request.blank.empty() && tiles.instanceof (val::global("Uint8Array"))) {
        std::vector<Distance> found(length / cells);
        request.tables.distances(emscripten::convertJSArrayToNumberVector<Tile>(tiles), found, goal);
        return as_array(found);
    }
    const auto given = [&](std::size_t i) {
        return request.to_given(
            val::array(std::vector{tiles.call<val>("subarray", i * cells, (i + 1) * cells)}));
    };
    return distances_of_each(request, (length + cells - 1) / cells, given, goal.shape());
}

[[maybe_unused]] val estimate(const Request& request) {
    if (request.tables.metric() == Metric::Multi) {
        throw Error("these heuristics are for the single-tile metric");
    }
    const auto [board, goal] = request.question();
    const auto [misplaced, manhattan, conflicts] = tilebase::estimate(board, goal);
    return object(
        {{"misplaced", val(misplaced)}, {"manhattan", val(manhattan)}, {"linearConflict", val(conflicts)}});
}

val solvable(const Request& request) {
    const auto [board, goal] = request.question();
    return val(tilebase::solvable(board, goal));
}

val solve(const Request& request) {
    const auto [board, goal] = request.question();
    const MoveStyle style = request.style();
    const auto path = request.tables.solve(board, goal);
    return path ? val(write_solution(board, *path, style, request.tables.metric(), request.flag("reverse")))
                : val::null();
}

val quick_solve(const Request& request) {
    const auto [board, goal] = request.question();
    const MoveStyle style = request.style();
    const Metric metric = request.tables.metric();
    const int effort = to_number<int>(request.options["effort"]).value_or(default_quick_level);
    const auto found = request.tables.quick_solve(board, goal, effort);
    if (!found) return val::null();
    return object(
        {{"moves", val(write_solution(board, found->moves, style, metric, request.flag("reverse")))},
         {"length", val(detail::count_moves(found->moves, metric))},
         {"atLeast", val(found->at_least)}});
}

val best_moves(const Request& request) {
    const auto [board, goal] = request.question();
    const MoveStyle style = request.style();
    val moves = val::array();
    for (const Push push : request.tables.best_pushes(board, goal)) {
        moves.call<void>(
            "push", write_moves(board, std::vector(push.count, push.move), style, request.tables.metric()));
    }
    return moves;
}

[[maybe_unused]] val check(const Request& request) {
    const auto [board, goal] = request.question();
    const Rubric rubric{request.style(),         request.flag("requireMoves"),
                        request.flag("any"),     to_number<std::int64_t>(request.options["maxMoves"]),
                        request.flag("extract"), request.flag("trace"),
                        request.blank,           request.flag("review")};
    const std::string answer = request.text("answer");
    const Grade grade = request.tables.grade(board, answer, goal, rubric);
    const std::string error = error_of(grade, answer, rubric);
    return object({{"puzzle", to_js(board)},
                   {"goal", to_js(goal)},
                   {"distance", grade.distance == distance_not_known ? val::null() : to_js(grade.distance)},
                   {"verdict", val(std::string(to_string(grade.verdict)))},
                   {"length", to_js(grade.length)},
                   {"firstMistake", to_js(grade.first_mistake)},
                   {"left", to_js(grade.left)},
                   {"error", error.empty() ? val::null() : to_js(error)},
                   {"answer", to_js(grade.answer)},
                   {"distances", grade.distances.empty() ? val::null() : to_js(grade.distances)}});
}

/// A LegalMove of package/types.ts.
val describe(Push push, const Board& before, const Board& after, Metric metric) {
    val move = object({{"blankMoves", val(std::string(1, static_cast<char>(push.move)))},
                       {"tileMoves", val(std::string(1, static_cast<char>(detail::opposite(push.move))))},
                       {"tile", val(before[after.blank()])},
                       {"board", to_js(after)}});
    if (metric == Metric::Multi) move.set("count", push.count);
    return move;
}

val legal_moves(const Request& request) {
    const Board board = request.board();
    val moves = val::array();
    detail::find_push(board, request.tables.metric(), [&](Push push, const Board& after) {
        moves.call<void>("push", describe(push, board, after, request.tables.metric()));
        return false;
    });
    return moves;
}

val play(const Request& request) {
    return to_js(
        tilebase::play(request.board(), request.text("path"), request.style(), request.tables.metric()));
}

val steps(const Request& request) {
    const Metric metric = request.tables.metric();
    Board board = request.board();
    val moves = val::array();
    for (const Push push :
         pushes_of(read_moves(board, request.text("path"), request.style(), metric), metric)) {
        Board after = detail::pushed(board, push);
        moves.call<void>("push", describe(push, board, after, metric));
        board = std::move(after);
    }
    return moves;
}

val why_unsolvable(const Request& request) {
    const auto [board, goal] = request.question();
    const auto reason = tilebase::why_unsolvable(board, goal);
    if (!reason) return val::null();
    const auto [a, b] = mending_swap(board, goal);
    return object({{"reason", val(*reason)},
                   {"swap", to_js(std::vector{board[a], board[b]})},
                   {"swapped", to_js(board.swapped(a, b))},
                   {"goals", to_js(detail::reachable_goals(board))}});
}

val samples(const Request& request) {
    Selection selection{.count = to_number<std::uint64_t>(request.options["count"]),
                        .unsolvable = request.flag("unsolvable"),
                        .seed = to_number<std::uint64_t>(request.options["seed"]),
                        .without_table = true,
                        .per_depth = request.flag("perDepth")};
    selection.least_depth = to_number<int>(request.options["least"]).value_or(selection.least_depth);
    selection.most_depth = to_number<int>(request.options["most"]).value_or(selection.most_depth);
    return to_js(request.tables.sample(request.goal_alone(), selection));
}

val histogram(const Request& request) {
    const Board goal = request.goal_alone();
    return request.tables.method(goal) == Method::LookUp ? to_js(request.tables.histogram(goal))
                                                         : val::null();
}

val board(const Request& request) { return to_js(request.board()); }
val goal(const Request& request) { return to_js(request.goal_alone()); }

val size_of(const Request& request) {
    const auto shape = request.to_given(request.options["board"]).shape();
    return shape ? to_js(std::vector{shape->rows, shape->columns}) : val::null();
}

/// As the command line reads a file.
val read(const Request& request) {
    using namespace detail;
    if (request.size) supported_or_fail(*request.size);
    const ReadOptions options{.spelling = {request.size, request.blank}, .pairs = request.flag("pairs")};
    const std::string text = request.text("text");
    Chunk chunk{text, true};
    Cursor cursor{&chunk};
    val puzzles = val::array();
    for (const Puzzle& puzzle : read_all(cursor, options, [] {})) {
        const bool is_legal = puzzle.kind == Puzzle::Kind::Legal;
        puzzles.call<void>("push",
                           object({{"line", to_js(is_legal ? puzzle.line : puzzle.fault_line)},
                                   {"board", is_legal ? to_js(puzzle.board) : val::null()},
                                   {"goal", is_legal && puzzle.has_goal ? to_js(puzzle.goal) : val::null()},
                                   {"error", is_legal ? val::null() : to_js(puzzle.fault)}}));
    }
    return puzzles;
}

val guarded(val (*answer)(const Request&), const Tablebases& tables, val options) {
    const auto failure = [](const char* kind, const std::exception& error, const val& more = val::null()) {
        return object({{"error", val(kind)}, {"message", to_js(error.what())}, {"value", more}});
    };
    try {
        return object({{"value", answer(Request(tables, std::move(options)))}});
    } catch (const BoardError& error) {
        return failure("board", error);
    } catch (const Stopped& error) {
        return failure("stopped", error,
                       to_js(std::vector{std::optional(error.at_least()), error.at_most()}));
    } catch (const std::exception& error) {
        return failure("range", error);
    }
}

template <val (*Answer)(const Request&)>
val call(const Tablebases& tables, val options) {
    return guarded(Answer, tables, std::move(options));
}

Tablebases open() { return {Tablebase(Metric::Single), Tablebase(Metric::Multi)}; }

}  // namespace

EMSCRIPTEN_BINDINGS(tilebase) {
    emscripten::class_<Tablebases>("Tablebase")
        .constructor(open)
        .function("distance", call<distance>)
#ifndef TILEBASE_FOR_PAGE
        .function("distances", call<distances>)
        .function("listedDistances", call<listed_distances>)
        .function("check", call<check>)
        .function("estimate", call<estimate>)
#endif
        .function("solvable", call<solvable>)
        .function("solve", call<solve>)
        .function("quickSolve", call<quick_solve>)
        .function("bestMoves", call<best_moves>)
        .function("legalMoves", call<legal_moves>)
        .function("play", call<play>)
        .function("steps", call<steps>)
        .function("whyUnsolvable", call<why_unsolvable>)
        .function("samples", call<samples>)
        .function("histogram", call<histogram>)
        .function("read", call<read>)
        .function("board", call<board>)
        .function("goal", call<goal>)
        .function("sizeOf", call<size_of>);
}

}  // namespace tilebase::web
