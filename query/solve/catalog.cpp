#include "query/solve/catalog.hpp"

#include <algorithm>

#include "core/goal.hpp"
#include "core/table_names.hpp"
#include "core/text.hpp"
#include "platform/environment.hpp"
#include "platform/file.hpp"
#include "query/solve/builtin.hpp"
#include "tilebase/errors.hpp"

namespace tilebase::detail {
namespace {

std::string describe(const Board& goal) {
    return formatted("the {} goal {}", to_string(goal.shape()), to_string(goal));
}

TableBytes find_table(const Board& goal) {
    const std::vector<Board> goals = equivalent_goals(goal);
    const std::string usual_name = table_name(goals.front());
    if (const std::string_view bytes = builtin_table(usual_name); !bytes.empty()) {
        return TableBytes::in_memory("built-in " + usual_name, bytes);
    }
    const auto folder = tables_folder();
    if (folder) {
        for (const Board& equivalent : goals) {
            const std::string path = formatted("{}/{}", *folder, table_name(equivalent));
            if (!is_absent(path)) return TableBytes::of_file(path);
        }
    }
    throw TableWanted(formatted("there is no table for {}{}", describe(goal), folder ? " in " + *folder : ""),
                      TableWanted::Why::Missing, goal);
}

}  // namespace

Catalog::Catalog(const std::optional<std::string>& path)
    : simd_(lowercase(environment("TILEBASE_SIMD")) != "off"),
      chosen_(path ? std::make_unique<Entry>(TableBytes::of_file(*path)) : nullptr) {}

Board Catalog::default_goal(Shape shape) const {
    return chosen_ && chosen()->goal().shape() == shape ? chosen()->goal()
                                                        : goal_board(GoalName::Last, shape);
}

const PathCache* Catalog::path_cache(const Lookup& lookup) const {
    constexpr int often = 64;
    Entry::Paths& paths = slot_for(lookup.goal()).entry.paths[lookup.reduction().symmetry()];
    if (paths.asked < often && ++paths.asked < often) return nullptr;
    if (!paths.made.load(std::memory_order_acquire)) {
        const std::lock_guard lock(mutex_);
        if (!paths.made && PathCache::suits(lookup.table())) paths.cache.emplace(lookup);
        paths.made.store(true, std::memory_order_release);
    }
    return paths.cache ? &*paths.cache : nullptr;
}

const Catalog::Slot& Catalog::fill(std::atomic<const Slot*>& found, const Board& goal) const {
    const std::lock_guard lock(mutex_);
    const auto serves = [&](const auto& entry) { return Lookup::of(entry->table, goal).has_value(); };
    auto open = std::ranges::find_if(opened_, serves);
    if (!chosen_ && open == opened_.end())
        open = opened_.insert(open, std::make_unique<Entry>(find_table(goal)));
    Entry& entry = chosen_ ? *chosen_ : **open;
    const auto lookup = Lookup::of(entry.table, goal);
    if (!lookup) {
        throw TableWanted(formatted("{}: its table, for {}, cannot serve {}", entry.table.name(),
                                    describe(entry.table.goal()), describe(goal)),
                          TableWanted::Why::Unfit, goal);
    }
    if (found == nullptr) found.store(&slots_.emplace_front(Slot{entry, *lookup}), std::memory_order_release);
    return *found;
}

}  // namespace tilebase::detail
