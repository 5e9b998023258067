#include "core/table_file.hpp"
#include "query/builtin.hpp"

namespace tilebase::detail {

TableBytes small_table(const Board& usual_goal, Metric metric) {
    const std::string name = table_name(usual_goal, metric);
    return TableBytes::in_memory("built-in " + name, builtin_table(name));
}

}  // namespace tilebase::detail
