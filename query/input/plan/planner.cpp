#include "query/input/plan/planner.hpp"

#include <list>

namespace tilebase::detail {
namespace {

/// Past this, the plans are forgotten,
/// so that a file whose names never repeat takes no more memory than others.
constexpr std::size_t most_bytes = std::size_t{8} << 20;

}  // namespace

Planner::Planner(Dialect dialect, const ReadOptions& options)
    : options_(&options), shared_(std::make_shared<Shared>(Shared{std::move(dialect)})) {
    if (shared_->dialect.syntax != Dialect::Syntax::Table) return;
    last_ = shared_->table = std::make_shared<Entry>(shared_->dialect.names, options);
    if (!last_->form.lacks.empty()) throw NoSuchColumn(last_->form.lacks);
}

Planner Planner::follower() const {
    Planner copy = *this;
    copy.follows_ = true;
    // What every record reads must not share a cache line with what another thread writes.
    if (last_ && last_->plan && last_->form.places.size() < 64) copy.last_ = std::make_shared<Entry>(*last_);
    return copy;
}

std::shared_ptr<Planner::Entry> Planner::entry_for(const std::string& names) const {
    if (shared_->table) return shared_->table;
    const auto found = shared_->settled.find(names);
    return found != shared_->settled.end() ? found->second : std::make_shared<Entry>(names, *options_);
}

std::pair<const Form*, const Plan*> Planner::find_plan(const Record& record, const Cursor& after,
                                                       const SyntaxState& state) {
    if (!shared_->table && (!last_ || last_->form.names != record.names)) last_ = entry_for(record.names);
    if (last_->plan) return {&last_->form, &*last_->plan};

    Survey alone(last_->form, *options_);
    alone.add(record.texts);
    if (!alone.has_boards() || dialect().syntax == Dialect::Syntax::Lines) {
        guess_ = alone.plan(shared_->precedents);
        return {&last_->form, &guess_};
    }
    after.chunk->starved = follows_;
    if (!follows_) survey(record, after, state);
    if (after.chunk->starved) return {};
    return {&last_->form, &*last_->plan};
}

/// Settles every new form among the next `first_records` records, each from its first `first_records`. So it
/// reads up to twice as many, and no record is surveyed more than twice.
void Planner::survey(const Record& record, Cursor after, SyntaxState state) {
    struct Pending {
        std::shared_ptr<Entry> entry;
        Survey survey;
        int last;  // The last record that counts for it.
    };
    std::list<Pending> pending{{last_, Survey(last_->form, *options_), first_records - 1}};
    std::unordered_map<std::string_view, Pending*> by_names{{record.names, &pending.back()}};
    pending.back().survey.add(record.texts);

    const std::size_t horizon = after.at + record_limit;
    Record next;
    int records = 1;
    while (records <= pending.back().last && after.at < horizon) {
        const Step step = take_step(after, dialect(), *options_, state, next);
        if (step == Step::End || after.chunk->starved) break;
        if (step == Step::Skip) continue;
        const int number = records++;
        if (next.cells || !next.fault.empty()) continue;
        auto found = by_names.find(next.names);
        if (found == by_names.end()) {
            if (number >= first_records || shared_->settled.contains(next.names)) continue;
            const auto entry = entry_for(next.names);
            pending.push_back({entry, Survey(entry->form, *options_), number + first_records - 1});
            found = by_names.emplace(entry->form.names, &pending.back()).first;
        }
        if (number <= found->second->last) found->second->survey.add(next.texts);
    }
    if (after.chunk->idle) after.chunk->starved = false;
    if (after.chunk->starved) return;

    const bool first_survey = shared_->size == 0;
    if (shared_->size > most_bytes) {
        shared_->settled.clear();
        shared_->size = 1;
    }
    // The best attested forms set the precedents, even if a spoiled record comes first.
    pending.sort([](const Pending& a, const Pending& b) { return a.survey.boards() > b.survey.boards(); });
    int pairs = 0;
    for (const auto& [entry, survey, last] : pending) {
        if (!survey.has_boards()) continue;
        const Plan& plan = entry->plan.emplace(survey.plan(shared_->precedents));
        shared_->settled.emplace(entry->form.names, entry);
        shared_->size +=
            3 * entry->form.names.size() + entry->form.places.size() * sizeof(Place) + sizeof(Entry);
        if (plan.goal && entry->form.places[*plan.goal].name.empty()) pairs += survey.records();
        survey.remember(plan, shared_->precedents);
    }
    if (first_survey) shared_->pairs_take_one_record = 2 * pairs >= records;
}

}  // namespace tilebase::detail
