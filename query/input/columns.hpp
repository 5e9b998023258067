// Which fields of a table's row, or of a JSON record, hold the board, the goal and the answer.
#pragma once

#include "query/input/fields.hpp"
#include "query/input/reader.hpp"

namespace tilebase::detail {

/// Learns from the first rows which columns hold boards, then reads those alone.
class Columns {
public:
    /// Names may be empty. Throws NoSuchColumn.
    Columns(std::vector<std::string> names, const ReadOptions& options);

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    void read(const Fields& fields, Record& record);

    /// The board's column, if no other matters to `read`.
    [[nodiscard]] std::optional<std::size_t> only_column() const {
        const bool alone =
            starts_.size() == 1 && starts_[0].columns.size() == 1 && goals_.empty() && !answer_;
        return alone ? std::optional(starts_[0].columns[0]) : std::nullopt;
    }

private:
    /// Where a board might be: one column, or a run with a cell or a row in each.
    struct Place {
        std::string name;
        std::vector<std::size_t> columns;
        bool held_board = false;  // A legal one, in some row.
    };

    void add_runs();
    void add(Place place);
    [[nodiscard]] Place find(const ColumnSpec& spec) const;

    [[nodiscard]] Cells cells_at(const Place& place, const Fields& fields) const;
    [[nodiscard]] bool holds_board(const Place& place, const Fields& fields) const;
    [[nodiscard]] bool may_be_spoiled(const Place& place, const Fields& fields) const;
    [[nodiscard]] bool is_goal(const Place& place, const Fields& fields) const;
    void learn(const Fields& fields);
    void read_start(const Fields& fields, Record& record) const;
    void read_goal(const Place& place, const Fields& fields, Record& record) const;

    std::vector<std::string> names_;
    const ReadOptions& options_;
    std::vector<Place> starts_;  // Those that may still be the board's.
    std::vector<Place> goals_;   // Those named as a goal.
    std::optional<std::size_t> answer_;
    int rows_to_learn_ = 16;
};

}  // namespace tilebase::detail
