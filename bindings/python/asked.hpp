#pragma once

#include "bindings/python/tables.hpp"

namespace tilebase::python {

/// The arguments that all calls share. It needs the GIL, and does not outlive its call.
struct Asked {
    [[nodiscard]] const Tablebase& tables() const { return self.get(limits.metric); }

    [[nodiscard]] std::optional<Given> given_goal() const {
        return goal.is_none() ? std::nullopt : std::optional(to_given(goal, blank));
    }
    [[nodiscard]] Board goal_alone() const {
        const std::optional<Given> given = given_goal();
        return tables().goal(given, size);
    }
    [[nodiscard]] Question question() const {
        // Reading them may run Python's code, and so another thread, which may replace the tables.
        const Given start = to_given(board, blank);
        const std::optional<Given> end = given_goal();
        return tables().question(start, end, size);
    }

    Tables& self;
    nb::handle board;
    nb::handle goal;
    std::optional<Shape> size;
    std::optional<std::string> blank;
    Limits limits;
};

}  // namespace tilebase::python
