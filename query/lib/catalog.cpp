#include "query/lib/catalog.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "core/goal.hpp"
#include "core/table_names.hpp"
#include "core/text.hpp"
#include "query/lib/builtin.hpp"
#include "tilebase/errors.hpp"

namespace tilebase::detail {
namespace {

std::string describe(const Board& goal) {
    return concat("the ", to_string(goal.shape), " goal ", to_string(goal));
}

Lookup lookup_in(const Table& table, const Board& goal) {
    if (const auto lookup = Lookup::of(table, goal)) return *lookup;
    throw TableError(concat(table.name(), ": its table, for ", describe(table.goal()), ", cannot serve ",
                            describe(goal), "; `", generator_command(goal), "` writes one that can"));
}

std::unique_ptr<Table> find_table(const Board& goal) {
    const std::vector<Board> goals = equivalent_goals(goal);
    const std::string usual_name = table_name(goals.front());
    if (const std::string_view bytes = builtin_table(usual_name); !bytes.empty()) {
        return Table::from_bytes("built-in " + usual_name, bytes);
    }
    const auto folder = tables_folder();
    if (folder) {
        for (const Board& equivalent : goals) {
            const std::string path = concat(*folder, "/", table_name(equivalent));
            if (::access(path.c_str(), F_OK) == 0 || errno != ENOENT) return Table::open(path);
        }
    }
    throw TableError(concat("there is no table for ", describe(goal), folder ? " in " + *folder : "",
                            "; write it with `", generator_command(goal), "`"));
}

}  // namespace

Catalog::Catalog(const std::optional<std::string>& path) : chosen_(path ? Table::open(*path) : nullptr) {}

Board Catalog::default_goal(Shape shape) const {
    return chosen_ && chosen_->goal().shape == shape ? chosen_->goal() : goal_board(GoalName::Last, shape);
}

Lookup Catalog::lookup(const Board& goal) const {
    return lookup_in(chosen_ ? *chosen_ : table_for(goal), goal);
}

const Table& Catalog::table_for(const Board& goal) const {
    std::atomic<const Table*>& slot = found_[goal.shape.rows][goal.shape.cols][goal.blank()];
    if (const Table* table = slot.load(std::memory_order_acquire)) return *table;

    const std::lock_guard lock(mutex_);
    auto table =
        std::ranges::find_if(opened_, [&](const auto& open) { return Lookup::of(*open, goal).has_value(); });
    if (table == opened_.end()) table = opened_.insert(table, find_table(goal));
    slot.store(table->get(), std::memory_order_release);
    return **table;
}

}  // namespace tilebase::detail
