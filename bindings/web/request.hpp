// JavaScript's values to the library's, and back. package/arguments.ts has checked their types.
#pragma once

#include <emscripten/bind.h>

#include "tilebase/tilebase.hpp"

namespace tilebase::web {

using emscripten::val;

template <class Number>
std::optional<Number> to_number(const val& value) {
    return value.isUndefined() ? std::nullopt : std::optional(static_cast<Number>(value.as<double>()));
}

/// A lone surrogate becomes U+FFFD. Embind would join it to the next character, whatever that is.
inline std::string to_utf8(const val& text) { return text.call<std::string>("toWellFormed"); }

/// As rows.
inline val to_js(const Board& board) {
    val rows = val::array();
    const std::vector<int> tiles = board.tiles();
    for (auto first = tiles.begin(); first != tiles.end(); first += board.columns()) {
        rows.call<void>("push", val::array(first, first + board.columns()));
    }
    return rows;
}
template <std::integral Number>
val to_js(Number number) {
    return val(static_cast<double>(number));
}
/// By way of bytes, since a message may quote text that is cut within a character.
inline val to_js(std::string_view text) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const val view(emscripten::typed_memory_view(text.size(), bytes));
    return val::global("TextDecoder").new_().call<val>("decode", view.call<val>("slice"));
}
template <class Value>
val to_js(const std::optional<Value>& value) {
    return value ? to_js(*value) : val::null();
}
template <class Value>
val to_js(const std::vector<Value>& values) {
    val list = val::array();
    for (const Value& value : values) list.call<void>("push", to_js(value));
    return list;
}

inline val object(std::initializer_list<std::pair<const char*, val>> fields) {
    val made = val::object();
    for (const auto& [key, value] : fields) made.set(key, value);
    return made;
}

/// One for each metric.
using Tablebases = std::array<Tablebase, 2>;

/// One call's arguments.
struct Request {
    Request(const Tablebases& shared, val given)
        : options(std::move(given)),
          tables(shared.at(static_cast<std::size_t>(metric_named(text("metric")))).with(effort())) {
        if (const val pair = options["size"]; !pair.isUndefined()) {
            size = Shape{pair[0].as<int>(), pair[1].as<int>()};
        }
        if (const val own = options["goal"]; !own.isUndefined()) goal = to_given(own);
    }

    [[nodiscard]] std::string text(const char* key) const { return to_utf8(options[key]); }
    [[nodiscard]] bool flag(const char* key) const { return options[key].isTrue(); }

    [[nodiscard]] Effort effort() const {
        Effort effort{.threads = 1, .unknown = to_number<Distance>(options["unknown"])};
        if (const auto seconds = to_number<double>(options["timeout"])) effort.timeout.emplace(*seconds);
        if (const val hear = options["onProgress"]; !hear.isUndefined()) {
            effort.keep_going = [hear](const Progress& progress) {
                return hear(progress.at_least, to_js(progress.nodes)).isTrue();
            };
        }
        return effort;
    }

    /// Text, or rows of numbers.
    [[nodiscard]] Given to_given(const val& board) const {
        Given given = board.isString() ? Given(to_utf8(board)) : Given();
        given.spell_blank(blank);
        if (board.isString()) return given;
        for (const val& row : emscripten::vecFromJSArray<val>(board)) {
            for (const double cell : emscripten::convertJSArrayToNumberVector<double>(row)) given.add(cell);
            given.end_row();
        }
        return given;
    }

    [[nodiscard]] Board board() const { return to_given(options["board"]).board(size); }
    [[nodiscard]] Board goal_alone() const { return tables.goal(goal, size); }
    [[nodiscard]] Question question() const {
        return tables.question(to_given(options["board"]), goal, size);
    }
    [[nodiscard]] MoveStyle style() const { return move_style(text("moves")); }

    val options;
    Tablebase tables;
    std::string blank = text("blank");
    std::optional<Shape> size;
    std::optional<Given> goal;
};

}  // namespace tilebase::web
