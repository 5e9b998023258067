#include "core/table_names.hpp"

#include "core/text.hpp"

namespace tilebase::detail {

std::string table_name(const Board& goal, Metric metric) {
    const bool blank_last = goal.blank() == goal.shape().cells() - 1;
    return formatted("{}{}{}.tb.zst", to_string(goal.shape()),
                     blank_last ? "" : formatted("-blank{}", goal.blank()),
                     metric == Metric::Multi ? "-multi" : "");
}

}  // namespace tilebase::detail
