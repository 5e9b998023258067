#include "query/catalog.hpp"

#include "core/moves.hpp"
#include "core/os/environment.hpp"
#include "core/os/file.hpp"
#include "core/text.hpp"
#include "generator/generator.hpp"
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

using Offer = Earned<Heuristic>::Offer;

/// The tables that are made in memory for a goal that has no file.
std::vector<Offer> offers_for(const Board& goal, Metric metric) {
    const auto offer = [](std::uint64_t price, auto search) {
        return Offer{price, [search](Crew& crew, const Pulse& pulse) {
                         return std::make_shared<Heuristic>(
                             search(crew, [&](std::string_view, auto, auto) { pulse(); }));
                     }};
    };
    if (metric == Metric::Single) {
        return {offer(0, [goal](Crew& crew, const TableProgress&) {
            return search_patterns(partition(goal, PatternSize::Small), crew);
        })};
    }
    std::vector<Offer> offers;
    for (const AxisSize size : {AxisSize::Tiny, AxisSize::Small, AxisSize::Medium}) {
        // An entry takes about as long to make as two nodes. Whoever has needed a quarter of that is likely
        // to need the rest.
        std::uint64_t entries = 0;
        for (const Colouring& colouring : colourings(goal, size)) entries += colouring.entries();
        offers.push_back(
            offer(size == AxisSize::Tiny ? 0 : entries / 2, [=](Crew& crew, const TableProgress& progress) {
                return search_axes(goal, colourings(goal, size), crew, progress);
            }));
    }
    return offers;
}

}  // namespace

Catalog::Catalog(const std::optional<std::string>& path, std::optional<Metric> metric)
    : simd_(allowed_simd()),
      chosen_(path ? std::make_unique<Entry>(TableBytes::of_file(*path), metric) : nullptr),
      metric_(chosen_ ? chosen_->file->head().metric : metric.value_or(Metric::Single)) {}

Catalog::Entry::Entry(const TableBytes& bytes, std::optional<Metric> wanted)
    : file(std::make_unique<TableFile>(bytes)), goal(file->head().goal) {
    if (const Metric metric = file->head().metric; metric != wanted.value_or(metric)) {
        throw TableWanted(
            formatted("{}: its table is for the {}-tile metric, and cannot serve the {}-tile one",
                      file->name(), to_string(metric), to_string(*wanted)),
            TableWanted::Why::Unfit, goal, *wanted);
    }
    const auto read = [this](Crew& crew, const Pulse&) {
        return std::make_shared<Heuristic>(*file, crew.size());
    };
    if (!file->head().ranking()) heuristics.emplace(std::vector<Offer>{{0, read}});
}

Catalog::Entry::Entry(Board usual_goal, Metric metric)
    : goal(std::move(usual_goal)), heuristics(offers_for(goal, metric)) {}

Board Catalog::default_goal(Shape shape) const {
    return chosen_ && chosen_->goal.shape() == shape ? chosen_->goal : goal_board(GoalName::Last, shape);
}

const TableFile* Catalog::file(const Board& goal) const {
    return goal.is_compact() ? slot_for(goal).entry.file.get() : nullptr;
}

const TableFile& Catalog::required_file(const Board& goal) const {
    require_table(goal.shape());
    // One that was missing may have been written since.
    if (const TableFile* found = file(goal) != nullptr ? file(goal) : find(goal).entry.file.get()) {
        return *found;
    }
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
    return {*stand_in(goal).file, goal};
}

const PathCache* Catalog::path_cache(const Lookup& lookup) const {
    const Slot& slot = slot_for(lookup.goal());
    if (!lookup.table().is_whole() || slot.entry.file.get() != &lookup.table()) return nullptr;
    auto& made = slot.entry.paths[lookup.reduction().symmetry()];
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

Catalog::Entry& Catalog::stand_in(const Board& goal) const {
    const auto known =
        std::ranges::find_if(stand_ins_, [&](const Entry& entry) { return entry.serves(goal); });
    if (known != stand_ins_.end()) return *known;
    const Board usual = equivalent_goals(goal).front();
    return goal.shape().cells() <= small_cells
               ? stand_ins_.emplace_front(small_table(usual, metric_), metric_)
               : stand_ins_.emplace_front(usual, metric_);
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
        throw TableWanted(formatted("{}: its table, for {}, cannot serve {}", entry.file->name(),
                                    describe(entry.goal), describe(goal)),
                          TableWanted::Why::Unfit, goal, metric_);
    }
    std::atomic<const Slot*>& place = place_of(goal);
    const Slot* slot = place;
    if (slot == nullptr || &slot->entry != &entry) {
        place = slot = &slots_.emplace_front(
            Slot{entry, entry.heuristics ? std::nullopt : std::optional(Lookup(*entry.file, goal))});
    }
    return *slot;
}

}  // namespace tilebase::detail
