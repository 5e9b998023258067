#pragma once

#include <string>

#include "core/board.hpp"

namespace tilebase::detail {

/// `3x4.tb.zst` with the blank last, else as `3x4-blank5.tb.zst`: only the blank's cell matters.
/// `-multi` stands before the dot.
std::string table_name(const Board& goal, Metric metric = Metric::Single);

/// A TableError that a new table would mend. It says which, so that a front end can say how to write it.
class TableWanted : public TableError {
public:
    enum class Why { Missing, Unfit, Damaged };

    TableWanted(const std::string& message, Why reason, std::optional<Board> table_goal,
                Metric table_metric = Metric::Single, std::string table_path = {})
        : TableError(message),
          why(reason),
          goal(table_goal),
          metric(table_metric),
          path(std::move(table_path)) {}

    Why why;
    std::optional<Board> goal;  ///< Nothing if the file's head cannot be read.
    Metric metric;
    std::string path;  ///< Of a damaged table.
};

}  // namespace tilebase::detail
