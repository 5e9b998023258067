#pragma once

#include <algorithm>

#include "core/board.hpp"
#include "core/cells.hpp"
#include "core/text.hpp"

namespace tilebase::detail {

/// A column by name, or the columns `first` to `last`, from 1.
struct ColumnSpec {
    std::string text;  ///< As it was typed.
    std::size_t first = 0;
    std::size_t last = 0;

    [[nodiscard]] bool named() const { return first == 0; }
};

/// What the user has said about the input.
struct ReadOptions {
    Spelling spelling;
    /// The goal of records that have none of their own. One that is a board fixes `spelling.shape`.
    GoalSpec goal = GoalName::Last;
    bool goal_given = false;  ///< Then a record's goal may be empty.
    bool pairs = false;
    bool lines = false;
    bool header = false;
    bool graded = false;           ///< Each puzzle will be given an answer to grade.
    bool extract = false;          ///< It will be sought in a longer text.
    bool answer_may_lack = false;  ///< A record without its answer's field is no fault, and says `null`.
    std::optional<ColumnSpec> column;
    std::optional<ColumnSpec> answer_column;
    std::optional<ColumnSpec> goal_column;
    bool no_goal_column = false;  ///< No field is the goal, whatever it is called.

    [[nodiscard]] bool tells_goal() const { return goal_column || no_goal_column; }
    [[nodiscard]] bool asks_for_columns() const { return column || answer_column || goal_column; }
    /// In JSON, only an object has names: a board that stands alone needs no --column NAME.
    [[nodiscard]] bool asks_for_elements() const {
        return answer_column || goal_column || (column && !column->named());
    }
    /// Is this the answer's field, by its name or by its place from 0?
    [[nodiscard]] bool is_answer(std::string_view name, std::size_t place) const {
        if (!answer_column) return false;
        return answer_column->named() ? std::ranges::equal(name, answer_column->text, {}, to_lower, to_lower)
                                      : answer_column->first == place + 1;
    }
    /// The highest column that is asked for by number, or 0.
    [[nodiscard]] std::size_t last_column() const {
        std::size_t last = 0;
        for (const auto* spec : specs()) last = std::max(last, *spec ? (*spec)->last : 0);
        return last;
    }
    /// The first name that is asked for, or an empty one.
    [[nodiscard]] std::string_view wanted_name() const {
        for (const auto* spec : specs()) {
            if (*spec && (*spec)->named()) return (*spec)->text;
        }
        return "";
    }
    [[nodiscard]] bool wants(std::string_view name) const {
        return std::ranges::any_of(
            specs(), [&](const auto* spec) { return *spec && (*spec)->named() && (*spec)->text == name; });
    }

private:
    [[nodiscard]] std::array<const std::optional<ColumnSpec>*, 3> specs() const {
        return {&column, &answer_column, &goal_column};
    }
};

/// A file lacks a column that was asked for.
class NoSuchColumn : public Error {
public:
    using Error::Error;
};

}  // namespace tilebase::detail
