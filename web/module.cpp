// The library for package/index.ts, which has checked the arguments' types. No exception leaves here: it
// would leak. A call returns {value} or {error, message}.
#include <emscripten/bind.h>

#include <cstring>

#include "core/goal.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::web {
namespace {

using emscripten::val;

template <class Number>
std::optional<Number> to_number(const val& value) {
    return value.isUndefined() ? std::nullopt : std::optional(static_cast<Number>(value.as<double>()));
}

/// Text, or rows of numbers.
Given to_given(const val& board) {
    if (board.isString()) return Given(board.as<std::string>());
    Given given;
    for (const val& row : emscripten::vecFromJSArray<val>(board)) {
        for (const double cell : emscripten::convertJSArrayToNumberVector<double>(row)) given.add(cell);
        given.end_row();
    }
    return given;
}

val to_js(const Board& board) {
    val rows = val::array();
    for (const Tile* row = board.by_cell().data(); row < board.by_cell().data() + board.shape().cells();
         row += board.columns()) {
        rows.call<void>("push", val::array(row, row + board.columns()));
    }
    return rows;
}
template <std::integral Number>
val to_js(Number number) {
    return val(static_cast<double>(number));
}
template <class Value>
val to_js(const std::optional<Value>& value) {
    return value ? to_js(*value) : val::null();
}

/// One call's arguments.
struct Request {
    Request(const Tablebase& shared, val given) : options(std::move(given)), tables(shared.with(effort())) {
        if (const val pair = options["size"]; !pair.isUndefined()) {
            size = Shape{pair[0].as<int>(), pair[1].as<int>()};
        }
        if (const val own = options["goal"]; !own.isUndefined()) goal = to_given(own);
    }

    [[nodiscard]] Effort effort() const {
        Effort effort{.threads = 1};
        if (const auto seconds = to_number<double>(options["timeout"])) effort.timeout.emplace(*seconds);
        if (const val hear = options["onProgress"]; !hear.isUndefined()) {
            effort.keep_going = [hear](const Progress& progress) {
                return hear(progress.at_least, to_js(progress.nodes)).isTrue();
            };
        }
        return effort;
    }
    [[nodiscard]] Given board() const { return to_given(options["board"]); }
    [[nodiscard]] Question question() const { return tables.question(board(), goal, size); }
    [[nodiscard]] MoveStyle style() const { return move_style(options["moves"].as<std::string>()); }

    val options;
    Tablebase tables;
    std::optional<Shape> size;
    std::optional<Given> goal;
};

val distance(const Request& request) {
    const auto [board, goal] = request.question();
    return to_js(request.tables.distance(board, goal));
}

val distances(const Request& request) {
    const Board goal = request.tables.goal(request.goal, request.size);
    const auto tiles = emscripten::convertJSArrayToNumberVector<Tile>(request.options["tiles"]);
    std::vector<Distance> found(tiles.size() / goal.shape().cells());
    request.tables.distances(tiles, found, goal);
    return val(emscripten::typed_memory_view(found.size(), found.data())).call<val>("slice");
}

val solve(const Request& request) {
    const auto [board, goal] = request.question();
    const MoveStyle style = request.style();
    const auto path = request.tables.solve(board, goal);
    return path ? val(write_moves(board, *path, style)) : val::null();
}

val best_moves(const Request& request) {
    const auto [board, goal] = request.question();
    const MoveStyle style = request.style();
    val moves = val::array();
    for (const Move move : request.tables.best_moves(board, goal)) {
        moves.call<void>("push", write_moves(board, {move}, style));
    }
    return moves;
}

val legal_moves(const Request& request) {
    const Board board = request.board().board(request.size);
    val moves = val::array();
    for (const Move move : detail::all_moves) {
        const auto after = board.moved(move);
        if (!after) continue;
        val entry = val::object();
        entry.set("blankMoves", write_moves(board, {move}));
        entry.set("tileMoves", write_moves(board, {move}, MoveStyle::OfTile));
        entry.set("tile", (*after)[board.blank()]);
        entry.set("board", to_js(*after));
        moves.call<void>("push", entry);
    }
    return moves;
}

val why_unsolvable(const Request& request) {
    const auto [board, goal] = request.question();
    const auto reason = tilebase::why_unsolvable(board, goal);
    if (!reason) return val::null();
    const auto [a, b] = mending_swap(board, goal);
    val why = val::object();
    why.set("reason", *reason);
    why.set("swap", val::array(std::vector<int>{board[a], board[b]}));
    why.set("swapped", to_js(board.swapped(a, b)));
    why.set("goals", val::array());
    for (const std::string_view name : detail::reachable_goals(LargeBoard(board))) {
        why["goals"].call<void>("push", std::string(name));
    }
    return why;
}

val sample(const Request& request) {
    Selection selection{.seed = to_number<std::uint64_t>(request.options["seed"]), .without_table = true};
    selection.least_depth = to_number<int>(request.options["least"]).value_or(selection.least_depth);
    selection.most_depth = to_number<int>(request.options["most"]).value_or(selection.most_depth);
    return to_js(request.tables.sample(request.tables.goal(request.goal, request.size), selection).at(0));
}

val histogram(const Request& request) {
    const Board goal = request.tables.goal(request.goal, request.size);
    try {
        const std::vector<std::uint64_t> counts = request.tables.histogram(goal);
        return val::array(std::vector<double>(counts.begin(), counts.end()));
    } catch (const TableError&) {
        return val::null();
    }
}

val board(const Request& request) { return to_js(request.board().board(request.size)); }
val goal(const Request& request) { return to_js(request.tables.goal(request.goal, request.size)); }

val size_of(const Request& request) {
    const auto shape = request.board().shape();
    return shape ? val::array(std::vector{shape->rows, shape->columns}) : val::null();
}

template <val (*Answer)(const Request&)>
val guarded(const Tablebase& tables, val options) {
    val result = val::object();
    const auto fail = [&](const char* kind, const std::exception& error) {
        result.set("error", std::string(kind));
        // As bytes, since it may quote text that is cut within a character.
        result.set("message",
                   val(emscripten::typed_memory_view(std::strlen(error.what()),
                                                     reinterpret_cast<const std::uint8_t*>(error.what())))
                       .call<val>("slice"));
    };
    try {
        result.set("value", Answer(Request(tables, std::move(options))));
    } catch (const BoardError& error) {
        fail("board", error);
    } catch (const Stopped& error) {
        fail("stopped", error);
        result.set("value", error.at_least());
    } catch (const std::exception& error) {
        fail("range", error);
    }
    return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(tilebase) {
    emscripten::class_<Tablebase>("Tablebase")
        .constructor<>()
        .function("distance", guarded<distance>)
        .function("distances", guarded<distances>)
        .function("solve", guarded<solve>)
        .function("bestMoves", guarded<best_moves>)
        .function("legalMoves", guarded<legal_moves>)
        .function("whyUnsolvable", guarded<why_unsolvable>)
        .function("sample", guarded<sample>)
        .function("histogram", guarded<histogram>)
        .function("board", guarded<board>)
        .function("goal", guarded<goal>)
        .function("sizeOf", guarded<size_of>);
}

}  // namespace tilebase::web
