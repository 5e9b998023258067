#include "query/catalog.hpp"

#include <algorithm>

#include "core/goal.hpp"
#include "core/lead.hpp"
#include "core/metric.hpp"
#include "core/os/environment.hpp"
#include "core/os/file.hpp"
#include "core/table_names.hpp"
#include "core/text.hpp"
#include "generator/partition.hpp"
#include "query/builtin.hpp"
#include "query/lookup/kernel.hpp"
#include "tilebase/errors.hpp"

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

TableInfo describe_axes(const AxisFile& file) {
    TableInfo info{file.name(), file.goal(), file.file_size(), entries_of(file.indexes())};
    for (const AxisIndex& index : file.indexes()) {
        const AxisHistogram histogram = file.histogram(info.axes.size());
        const auto& [axis, colours] = index.colouring();
        info.axes.push_back({axis.shape,
                             axis.home,
                             {colours.begin(), colours.end()},
                             {histogram.begin(), std::ranges::find(histogram, 0)}});
    }
    return info;
}

}  // namespace

Catalog::Catalog(const std::optional<std::string>& path, std::optional<Metric> metric)
    : simd_(allowed_simd()),
      chosen_(path ? std::make_unique<Entry>(TableBytes::of_file(*path), metric) : nullptr),
      metric_(chosen_ ? chosen_->metric : metric.value_or(Metric::Single)) {}

Catalog::Entry::Entry(const TableBytes& bytes, std::optional<Metric> wanted) : name(bytes.name) {
    const Lead lead = Lead::of(bytes);
    metric = lead.metric;
    if (lead.kind == Lead::Kind::Exact) {
        goal = table.emplace(bytes).goal();
    } else {
        goal = metric == Metric::Multi ? axes.emplace(bytes).goal() : file.emplace(bytes).patterns().goal();
    }
    if (metric == wanted.value_or(metric)) return;
    throw TableWanted(formatted("{}: its table is for the {}-tile metric, and cannot serve the {}-tile one",
                                name, to_string(metric), to_string(*wanted)),
                      TableWanted::Why::Unfit, goal, *wanted);
}

Board Catalog::default_goal(Shape shape) const {
    return chosen_ && chosen_->goal.shape() == shape ? chosen_->goal : goal_board(GoalName::Last, shape);
}

Lookup Catalog::lookup(const Board& goal) const {
    // One that was missing may have been written since.
    const Slot& slot = exact(goal) != nullptr ? slot_for(goal) : find(goal);
    if (slot.lookup) return {*slot.lookup, goal};
    if (slot.entry.is_a_file()) {
        throw TableError(formatted("{}: it holds {}, and this needs an exact table", slot.entry.name,
                                   slot.entry.axes ? "axis tables" : "patterns"));
    }
    const auto folder = tables_folder();
    throw TableWanted(formatted("there is no table for {}{}", describe(goal), folder ? " in " + *folder : ""),
                      TableWanted::Why::Missing, goal, metric_);
}

Lookup Catalog::numbering(const Board& goal) const {
    const Lookup found = lookup(goal);
    if (chosen_ || goal.shape().cells() > small_cells ||
        found.table().goal() == equivalent_goals(goal).front()) {
        return found;
    }
    const std::lock_guard lock(mutex_);
    return *Lookup::of(*stand_in(goal).table, goal);
}

const PatternFile* Catalog::pattern_file(const Board& goal) const {
    const std::optional<PatternFile>& file = slot_for(goal).entry.file;
    return file ? &*file : nullptr;
}

const AxisFile* Catalog::axis_file(const Board& goal) const {
    const std::optional<AxisFile>& file = slot_for(goal).entry.axes;
    return file ? &*file : nullptr;
}

TableInfo Catalog::describe_table(const Board& goal) const {
    if (const AxisFile* axes = axis_file(goal)) return describe_axes(*axes);
    const PatternFile* file = pattern_file(goal);
    if (file == nullptr) {
        const Lookup exact = lookup(goal);
        const Table& table = exact.table();
        return {table.name(), table.goal(), table.file_size(), state_count(goal.shape())};
    }
    TableInfo info{file->name(), file->patterns().goal(), file->file_size(), file->patterns().entries()};
    for (const Pattern& pattern : file->patterns().all()) {
        const PatternHistogram histogram = file->histogram(info.patterns.size());
        info.patterns.push_back({{}, {histogram.begin(), std::ranges::find(histogram, 0)}});
        for (int cell = 0; cell < goal.shape().cells(); ++cell) {
            if ((pattern.home >> cell & 1) != 0) info.patterns.back().tiles.push_back(info.goal[cell]);
        }
    }
    return info;
}

const Guide& Catalog::guide(const Board& goal, int threads) const {
    Entry& entry = slot_for(goal).entry;
    const std::lock_guard lock(entry.making);
    const auto make_small = [&](const Board& own_goal, const std::vector<CellSet>& homes, std::size_t first) {
        const Patterns& patterns = entry.small_patterns.emplace(own_goal, homes);
        Crew crew(threads);
        return Partition(patterns,
                         entry.small_bits.emplace(search_patterns(patterns, crew, {}, first)).bytes.data());
    };
    const auto& file = entry.file;
    if (!file) {
        if (entry.guide) return *entry.guide;
        return entry.guide.emplace(Guide{
            make_small(entry.goal, partition(entry.goal, PatternSize::Small), 0), Detours(goal.shape()),
            [](std::string_view cause) { throw TableError(formatted("the tables in memory: {}", cause)); }});
    }
    if (!entry.guide) {
        entry.guide.emplace(Guide{{file->patterns(), file->bits(threads).data()},
                                  Detours(goal.shape()),
                                  [&file](std::string_view cause) { file->fail(cause); }});
    }
    // A second bound halves the nodes, but takes as long to make as many searches do.
    constexpr int often = 64;
    const auto turned = ++entry.guide_asked == often
                            ? turned_partition(entry.goal, file->patterns().all()[0].home)
                            : std::nullopt;
    if (turned) {
        Partition second = make_small(turned->goal, turned->homes, 1);
        second.tables[0] = entry.guide->first.tables[0];
        entry.better_guide.emplace(*entry.guide).turned = std::move(second);
    }
    return entry.better_guide ? *entry.better_guide : *entry.guide;
}

AxisGuides& Catalog::axis_guides(const Board& goal, int threads) const {
    Entry& entry = slot_for(goal).entry;
    const std::lock_guard lock(entry.making);
    if (entry.axis_guides) return *entry.axis_guides;
    const auto& file = entry.axes;
    if (!file) return entry.axis_guides.emplace(entry.goal, threads);
    return entry.axis_guides.emplace(
        AxisGuide{file->tables(threads), [&file](std::string_view cause) { file->fail(cause); }});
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

Catalog::Entry& Catalog::stand_in(const Board& goal) const {
    const auto known =
        std::ranges::find_if(stand_ins_, [&](const Entry& entry) { return entry.serves(goal); });
    if (known != stand_ins_.end()) return *known;
    const Board usual = equivalent_goals(goal).front();
    return goal.shape().cells() <= small_cells
               ? stand_ins_.emplace_front(small_table(usual, metric_), metric_)
               : stand_ins_.emplace_front(usual);
}

Catalog::Entry& Catalog::entry_for(const Board& goal) const {
    if (chosen_) return *chosen_;
    const auto known = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return !entry.is_outdated && entry.serves(goal); });
    if (known != entries_.end()) return *known;
    const auto shelved = find_table(goal, metric_);
    return shelved ? open(shelved->path, shelved->goal) : stand_in(goal);
}

const Catalog::Slot& Catalog::find(const Board& goal) const {
    const std::lock_guard lock(mutex_);
    Entry& entry = entry_for(goal);
    if (!entry.serves(goal)) {
        throw TableWanted(formatted("{}: its table, for {}, cannot serve {}", entry.name,
                                    describe(entry.goal), describe(goal)),
                          TableWanted::Why::Unfit, goal, metric_);
    }
    std::atomic<const Slot*>& place = place_of(goal);
    const Slot* slot = place;
    if (slot == nullptr || &slot->entry != &entry) {
        place = slot =
            &slots_.emplace_front(Slot{entry, entry.table ? Lookup::of(*entry.table, goal) : std::nullopt});
    }
    return *slot;
}

}  // namespace tilebase::detail
