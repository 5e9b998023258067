#include "query/read/planner.hpp"

#include "core/text.hpp"
#include "query/read/advice.hpp"

namespace tilebase::detail {
namespace {

/// Past this, the plans are forgotten,
/// so that a file whose names never repeat takes no more memory than others.
constexpr std::size_t most_bytes = std::size_t{8} << 20;

std::string change_of_plan(const Form& form, const Plan& before, const Plan& now, bool in_table) {
    const bool same_start = now.start == before.start;
    const auto place = same_start ? now.goal : now.start ? now.start : before.start;
    const std::string flag = place
                                 ? flag_for(same_start ? "--goal-column" : "--column", form, *place, in_table)
                                 : "--goal-column none";
    return formatted("this record shows that those before it were read with the wrong field as their {}; {}",
                     same_start ? "goal" : "board",
                     flag.empty() ? "pass --column, or give a file and no pipe" : "pass " + flag);
}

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
    if (!shared_->table && (!last_ || last_->form.names != record.names())) last_ = entry_for(record.names());
    if (last_->plan) return {&last_->form, &*last_->plan};

    Survey alone(last_->form, *options_);
    alone.add(record);
    if (!alone.has_boards() || dialect().syntax == Dialect::Syntax::Lines) {
        guess_ = alone.plan(shared_->precedents);
        return {&last_->form, &guess_};
    }
    after.chunk->starved = follows_;
    if (!follows_) look_ahead(record, after, state);
    if (after.chunk->starved) return {};
    return {&last_->form, &*last_->plan};
}

/// Settles every new form among the next `first_records` records, each from its first `first_records`. So it
/// reads up to twice as many, and no record is surveyed more than twice.
void Planner::look_ahead(const Record& record, Cursor after, SyntaxState state) {
    Look look{.pending = {{last_, Survey(last_->form, *options_), first_records - 1}},
              .by_names = {{record.names(), 0}},
              .horizon = after.offset() + record_limit,
              .precedents = shared_->precedents,
              .is_first = shared_->size == 0};
    count(record, after, look);
    for (Record next; !look.is_done() && after.offset() < look.horizon;) {
        const Step step = take_step(after, dialect(), *options_, state, next);
        if (step == Step::End || after.chunk->starved) break;
        if (step == Step::Record) count(next, after, look);
    }
    const bool cut_short = after.chunk->starved;
    if (after.chunk->idle) after.chunk->starved = false;
    if (after.chunk->starved) return;

    if (shared_->size > most_bytes) {
        shared_->settled.clear();
        shared_->size = 1;
    }
    settle(look);
    shared_->look = cut_short ? std::make_unique<Look>(std::move(look)) : nullptr;
}

void Planner::count(const Record& record, const Cursor& after, Look& look) const {
    const int number = look.records++;
    look.reached = after.offset();
    if (!record.has_fields()) return;
    auto found = look.by_names.find(record.names());
    if (found == look.by_names.end()) {
        if (number >= first_records || shared_->settled.contains(record.names())) return;
        const auto entry = entry_for(record.names());
        found = look.by_names.emplace(record.names(), look.pending.size()).first;
        look.pending.push_back({entry, Survey(entry->form, *options_), number + first_records - 1});
    }
    Look::Pending& pending = look.pending[found->second];
    if (number <= pending.last) pending.survey.add(record);
}

void Planner::settle(const Look& look) {
    // The best attested forms set the precedents, even if a spoiled record comes first.
    std::multimap<int, const Look::Pending*, std::greater<>> by_boards;
    for (const Look::Pending& pending : look.pending) by_boards.emplace(pending.survey.boards(), &pending);
    shared_->precedents = look.precedents;
    int pairs = 0;
    for (const auto& [boards, pending] : by_boards) {
        const auto& [entry, survey, last] = *pending;
        if (!survey.has_boards()) continue;
        const Plan& plan = entry->plan.emplace(survey.plan(shared_->precedents));
        if (shared_->settled.emplace(entry->form.names, entry).second) {
            shared_->size +=
                3 * entry->form.names.size() + entry->form.places.size() * sizeof(Place) + sizeof(Entry);
        }
        if (plan.goal && entry->form.places[*plan.goal].name.empty()) pairs += survey.records();
        survey.remember(plan, shared_->precedents);
    }
    if (look.is_first) shared_->pairs_take_one_record = 2 * pairs >= look.records;
}

std::string Planner::hear(const Record& record, const Cursor& after) {
    Look& look = *shared_->look;
    after.chunk->starved = follows_;
    if (follows_ || after.offset() < look.reached) return "";
    if (after.offset() == look.reached) return look.fault;
    if (look.is_done()) {
        shared_->look.reset();
        return "";
    }
    const bool took_one_record = pairs_take_one_record();
    count(record, after, look);
    settle(look);
    look.fault = options_->pairs && took_one_record != pairs_take_one_record()
                     ? "some pairs take one line, and some two; if each is meant to take one, pass --lines"
                     : "";
    for (const auto& [entry, survey, last] : look.pending) {
        const std::optional<Plan>& used = entry->used;
        if (!used || (used->start == entry->plan->start && used->goal == entry->plan->goal)) continue;
        // A doubt about this record's own form speaks for itself, and may yet pass.
        if (!entry->plan->start && record.has_fields() && entry == entry_for(record.names())) continue;
        look.fault = change_of_plan(entry->form, *used, *entry->plan, shared_->table != nullptr);
        entry->used.reset();
    }
    return look.fault;
}

}  // namespace tilebase::detail
