#include "query/catalog.hpp"

#include "core/moves.hpp"
#include "core/os/environment.hpp"
#include "core/os/file.hpp"
#include "core/text.hpp"
#include "query/builtin.hpp"
#include "query/lookup/kernel.hpp"

namespace tilebase::detail {
namespace {

std::string describe(const Board& goal) {
    return formatted("the {} goal {}", to_string(goal.shape()), to_string(goal));
}

/// A file in a tables folder, and the goal that its name stands for.
struct Shelved {
    std::string path;
    Board goal;
};

std::optional<Shelved> find_table(const Board& goal, Metric metric) {
    const auto own = tables_folder();
    for (const std::string& folder : tables_folders()) {
        if (!is_searchable(folder)) continue;
        for (const Board& equivalent : equivalent_goals(goal)) {
            // The user can mend only a table of their own.
            const std::string path = formatted("{}/{}", folder, table_name(equivalent, metric));
            if (folder == own ? !is_absent(path) : is_readable(path)) return Shelved{path, equivalent};
        }
    }
    return std::nullopt;
}

}  // namespace

Catalog::Catalog(const std::optional<std::string>& path, std::optional<Metric> metric)
    : simd_(allowed_simd()),
      chosen_(path ? std::make_unique<Entry>(TableBytes::of_file(*path), metric) : nullptr),
      metric_(chosen_ ? chosen_->file.head().metric : metric.value_or(Metric::Single)) {}

Catalog::Entry::Entry(const TableBytes& bytes, std::optional<Metric> wanted) : file(bytes) {
    if (const Metric metric = file.head().metric; metric != wanted.value_or(metric)) {
        throw TableWanted(
            formatted("{}: its table is for the {}-tile metric, and cannot serve the {}-tile one",
                      file.name(), to_string(metric), to_string(*wanted)),
            TableWanted::Why::Unfit, file.head().goal, *wanted);
    }
}

Board Catalog::default_goal(Shape shape) const {
    const bool is_chosen = chosen_ && chosen_->file.head().goal.shape() == shape;
    return is_chosen ? chosen_->file.head().goal : goal_board(GoalName::Last, shape);
}

const TableFile* Catalog::file(const Board& goal) const {
    const auto large_entry = [&] {
        const std::lock_guard lock(mutex_);
        return can_have_table(goal.shape(), metric_) ? entry_for(goal) : nullptr;
    };
    const Entry* entry = goal.is_compact() ? slot_for(goal).entry : large_entry();
    return entry != nullptr ? &entry->file : nullptr;
}

Heuristics* Catalog::heuristics(const Board& goal) const {
    if (goal.shape().cells() > mapped_cells) return nullptr;
    const TableFile* const table = file(goal);
    const Board usual = equivalent_goals(goal).front();
    const std::lock_guard lock(mutex_);
    for (Shelf& shelf : shelves_) {
        if (shelf.goal == usual && shelf.file == table) return &*shelf.heuristics;
    }
    Shelf& shelf = shelves_.emplace_front(usual, table);
    return &shelf.heuristics.emplace(usual, metric_, table,
                                     [&](std::size_t bytes) { make_room(shelf, bytes); });
}

void Catalog::make_room(Shelf& shelf, std::size_t bytes) const {
    constexpr std::size_t most_bytes = std::size_t{100} * sizeof(void*) << 20;
    const std::lock_guard lock(mutex_);
    shelf.bytes = bytes;
    for (Shelf& other : shelves_) {
        if (&other == &shelf) continue;
        if (other.bytes > 0 && bytes + other.bytes > most_bytes) {
            other.heuristics->forget();
            other.bytes = 0;
        }
        bytes += other.bytes;
    }
}

const TableFile& Catalog::required_file(const Board& goal) const {
    require_table(goal.shape(), metric_);
    if (goal.is_compact() && file(goal) == nullptr) find(goal);  // It may have been written since.
    if (const TableFile* found = file(goal)) return *found;
    const auto folder = tables_folder();
    throw TableWanted(formatted("there is no table for {}{}", describe(goal), folder ? " in " + *folder : ""),
                      TableWanted::Why::Missing, goal, metric_);
}

Lookup Catalog::lookup(const Board& goal) const {
    const TableFile& table = required_file(goal);
    if (table.head().ranking()) return {table, goal};
    throw TableError(formatted("{}: it holds {}, and this needs an exact table", table.name(),
                               table.head().axes() ? "axis tables" : "patterns"));
}

Lookup Catalog::numbering(const Board& goal) const {
    Lookup found = lookup(goal);
    const bool is_as_built_in = found.table().head().goal == equivalent_goals(goal).front();
    if (chosen_ || goal.shape().cells() > small_cells || is_as_built_in) return found;
    const std::lock_guard lock(mutex_);
    return {built_in(goal).file, goal};
}

const PathCache* Catalog::path_cache(const Lookup& lookup) const {
    const Slot& slot = slot_for(lookup.goal());
    if (!lookup.table().is_whole() || &slot.entry->file != &lookup.table()) return nullptr;
    auto& made = slot.entry->paths[lookup.reduction().symmetry()];
    std::call_once(made.first, [&] {
        if (PathCache::suits(lookup)) made.second = std::make_unique<PathCache>(lookup);
    });
    return made.second.get();
}

void Catalog::look_again(const Board& goal) const {
    const std::lock_guard lock(mutex_);
    for (Entry& entry : entries_) entry.is_outdated = entry.is_outdated || entry.serves(goal);
    for (auto& by_columns : found_) {
        for (auto& by_blank : by_columns) std::ranges::fill(by_blank, nullptr);
    }
}

Catalog::Entry& Catalog::open(const std::string& path, const Board& goal) const {
    const TableBytes bytes = TableBytes::of_file(path);
    try {
        if (entries_.emplace_front(bytes, metric_).serves(goal)) return entries_.front();
        entries_.pop_front();
        throw TableError(formatted("{}: its table cannot serve {}", path, describe(goal)));
    } catch (const TableError& error) {
        // Whatever the file holds, its name says what it should.
        throw TableWanted(error.what(), TableWanted::Why::Damaged, goal, metric_, path);
    }
}

Catalog::Entry& Catalog::built_in(const Board& goal) const {
    const auto known =
        std::ranges::find_if(built_ins_, [&](const Entry& entry) { return entry.serves(goal); });
    if (known != built_ins_.end()) return *known;
    return built_ins_.emplace_front(small_table(equivalent_goals(goal).front(), metric_), metric_);
}

Catalog::Entry* Catalog::entry_for(const Board& goal) const {
    if (chosen_ && chosen_->serves(goal)) return chosen_.get();
    // A large board does without a table that is for another.
    if (chosen_ && !goal.is_compact()) return nullptr;
    if (chosen_) {
        throw TableWanted(formatted("{}: its table, for {}, cannot serve {}", chosen_->file.name(),
                                    describe(chosen_->file.head().goal), describe(goal)),
                          TableWanted::Why::Unfit, goal, metric_);
    }
    const auto known = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return !entry.is_outdated && entry.serves(goal); });
    if (known != entries_.end()) return &*known;
    if (const auto shelved = find_table(goal, metric_)) return &open(shelved->path, shelved->goal);
    return goal.shape().cells() <= small_cells ? &built_in(goal) : nullptr;
}

const Catalog::Slot& Catalog::find(const Board& goal) const {
    const std::lock_guard lock(mutex_);
    Entry* const entry = entry_for(goal);
    std::atomic<const Slot*>& place = place_of(goal);
    const Slot* slot = place;
    if (slot == nullptr || slot->entry != entry) {
        const bool is_exact = entry != nullptr && entry->file.head().ranking() != nullptr;
        place = slot = &slots_.emplace_front(
            Slot{entry, is_exact ? std::optional(Lookup(entry->file, goal)) : std::nullopt});
    }
    return *slot;
}

}  // namespace tilebase::detail
