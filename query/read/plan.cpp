#include "query/read/plan.hpp"

#include <tuple>

namespace tilebase::detail {
namespace {

constexpr std::size_t most_precedents = 64;

/// Past this, the plans are forgotten,
/// so that a file whose names never repeat takes no more memory than others.
constexpr std::size_t most_bytes = std::size_t{8} << 20;

std::string change_of_plan(const Schema& schema, const Plan& before, const Plan& now, bool in_table) {
    const bool same_start = now.start == before.start;
    const auto place = same_start ? now.goal : now.start ? now.start : before.start;
    const std::string flag =
        place ? flag_for(same_start ? "--goal-column" : "--column", schema, *place, in_table)
              : "--goal-column none";
    return formatted("this record shows that those before it were read with the wrong field as their {}; {}",
                     same_start ? "goal" : "board",
                     flag.empty() ? "pass --column, or give a file and no pipe" : "pass " + flag);
}

}  // namespace

/// What each place holds, over the first records of one schema.
class Survey {
public:
    Survey(const Schema& schema, const ReadOptions& options) : schema_(schema), options_(options) {}

    void add(const Record& record) {
        const Texts& texts = record.texts();
        const Stated stated = schema_.stated_in(record);
        const Spelling& spelling = options_.spelling;
        ++records_;
        const std::size_t reached = schema_.runs + std::min(texts.size(), schema_.fields);
        tallies_.resize(std::max(tallies_.size(), reached));
        std::optional<Board> goal;
        for (std::size_t i = 0; i < reached && !goal; ++i) {
            const Place& place = schema_.places[i];
            if (schema_.goal ? i == schema_.goal : place.said.role == Role::Goal) {
                goal = legal_small_board(stated.shaped(cells_at(place, texts, spelling, stated), spelling),
                                         spelling);
            }
        }
        for (std::size_t i = 0; i < reached; ++i) {
            const int before = tallies_[i].boards;
            tally(schema_.places[i], texts, stated, goal, tallies_[i]);
            boards_ += tallies_[i].boards - before;
            has_boards_ = has_boards_ || (tallies_[i].boards > 0 && may_start(i));
        }
    }

    [[nodiscard]] int records() const { return records_; }
    /// Has any place that could be the start held a legal board? Until then, a plan is no more than a guess
    /// at which fault to name.
    [[nodiscard]] bool has_boards() const { return has_boards_; }

    /// The legal ones, in all places.
    [[nodiscard]] int boards() const { return boards_; }

    [[nodiscard]] Plan plan(const Precedents& precedents) const {
        const auto earlier = [&](std::size_t place) {
            const auto found = precedents.find(schema_.places[place].name);
            return found != precedents.end() ? std::optional(found->second) : std::nullopt;
        };

        Plan plan{.start = schema_.asked, .goal = schema_.goal};
        Places goals;
        Places others;
        Places starts;
        for (std::size_t place = 0; place < (has_boards_ ? schema_.places.size() : tallies_.size());
             ++place) {
            if (!schema_.is_free(place)) continue;
            if (schema_.places[place].said.role == Role::Goal) {
                const bool holds_goals =
                    options_.tells_goal() || is_goal(place) || earlier(place) == Role::Goal;
                (holds_goals ? goals : plan.unused_goals).push_back(place);
                continue;
            }
            others.push_back(place);
            if (2 * at(place).boards >= records_ || earlier(place) == Role::Start) starts.push_back(place);
        }
        if (options_.tells_goal()) {
            // Then a field that is called a goal is the start only if no other could be.
            if (!likeliest(others)) others = goals;
            goals.clear();
        }
        // A run of goals is one goal, however its fields are named.
        if (goals.size() > 1 && goals[0] < schema_.runs) {
            std::erase_if(goals, [&, run = goals[0]](std::size_t place) {
                return place != run &&
                       std::ranges::count(schema_.places[run].columns, schema_.places[place].columns[0]) != 0;
            });
        }
        if (goals.size() > 1) return {.rivals = goals};

        if (!goals.empty()) plan.goal = goals[0];
        if (plan.start) return plan;
        choose_start(starts, others, plan);
        if (plan.start && schema_.places[*plan.start].said.role == Role::Goal) return plan;
        // A field that stood beside the start does not take its place in a record that lacks it.
        if (plan.start && earlier(*plan.start).value_or(Role::Start) != Role::Start) return {};
        return plan;
    }

    void remember(const Plan& plan, Precedents& precedents) const {
        for (std::size_t place = 0; place < tallies_.size() && precedents.size() < most_precedents; ++place) {
            const std::string& name = schema_.places[place].name;
            const bool took_part = place == plan.start || place == plan.goal || tallies_[place].boards > 0;
            if (name.empty() || !took_part) continue;
            Role& role = precedents[name];
            if (role == Role::None && place == plan.goal) role = Role::Goal;
            if (role == Role::None && place == plan.start) role = Role::Start;
        }
    }

private:
    struct Tally {
        int present = 0;     // Not a missing value.
        int errors = 0;      // A missing value that is not empty.
        int boards = 0;      // Legal ones;
        int goals = 0;       // and of those, the goal in force.
        int large = 0;       // and those of more than `compact_cells`.
        int garbled = 0;     // Nearly a board.
        int puzzling = 0;    // With many digits.
        int goal_names = 0;  // `snail`
        int small = 0;       // A distance, say.
    };
    using Places = std::vector<std::size_t>;

    [[nodiscard]] Tally at(std::size_t place) const {
        return place < tallies_.size() ? tallies_[place] : Tally{};
    }

    [[nodiscard]] bool may_start(std::size_t place) const {
        if (schema_.asked) return place == schema_.asked;
        return (schema_.places[place].said.role != Role::Goal || options_.tells_goal()) &&
               schema_.is_free(place);
    }

    void tally(const Place& place, const Texts& texts, const Stated& stated, const std::optional<Board>& goal,
               Tally& tally) const {
        const Spelling& spelling = options_.spelling;
        const bool run = place.columns.size() > 1;
        const std::string_view text = bare(text_at(place, texts));
        if (!run && is_missing(text)) {
            tally.errors += text.size() > 1 ? 1 : 0;
            return;
        }
        ++tally.present;
        if (!run && is_small_number(text) && text.size() < 4) return void(++tally.small);
        if (place.said.is_time && is_decimal(text)) return;
        const Cells read = cells_at(place, texts, spelling, stated);
        const Cells cells = stated.shaped(read, spelling);
        const bool date = may_be_date(cells, spelling) && cells.rows == read.rows;
        if (const auto board = date ? std::nullopt : legal_board(cells, spelling)) {
            ++tally.boards;
            tally.large += cells.large ? 1 : 0;
            tally.goals +=
                *board == (goal && !cells.large ? *goal : goal_board(options_.goal, board->shape())) ? 1 : 0;
        } else if (cells.large && grid_shape(cells, spelling)) {
            ++tally.garbled;
        } else if (run) {
            tally.puzzling += place.columns.size() >= 4 ? 1 : 0;
            const bool may_be_board =
                place.columns.size() <= compact_cells || place.said.is_board || cells.large;
            tally.garbled +=
                may_be_board && !cells.ragged && cells.count >= spelling.expected().cells() - 1 ? 1 : 0;
        } else {
            tally_other(place.said, text, cells, date, tally);
        }
    }

    /// For one field that is no legal board.
    void tally_other(const Name& said, std::string_view text, const Cells& cells, bool date,
                     Tally& tally) const {
        const Spelling& spelling = options_.spelling;
        const bool grid =
            grid_shape(cells, spelling) && (!date || said.is_board) && (!cells.packed || !is_decimal(text));
        const bool nearly = resembles_board(text, spelling.expected()) && !is_decimal(text);
        const bool cells_by_name = said.is_board && cells.stray.empty() && cells.count >= 4 && !cells.packed;
        const bool lost_by_name = said.is_role && (is_scientific(text) || text.starts_with("###") ||
                                                   (cells.stray.empty() && cells.ragged));
        tally.garbled += grid || nearly || cells_by_name || lost_by_name ? 1 : 0;
        tally.puzzling += looks_like_puzzle(text) ? 1 : 0;
        tally.goal_names += parse_goal_name(text) ? 1 : 0;
        tally.small += is_small_number(text) ? 1 : 0;
    }

    /// Does it hold boards, if only garbled ones, in at least half the records that have a value there?
    [[nodiscard]] bool is_spoiled(std::size_t place) const {
        const Tally tally = at(place);
        return 2 * (tally.boards + tally.garbled) >= tally.present;
    }

    [[nodiscard]] bool is_goal(std::size_t place) const {
        const Name& said = schema_.places[place].said;
        const Tally tally = at(place);
        if (tally.present == 0) return said.is_role || said.is_board;
        const bool mostly_goals = 2 * (tally.garbled + tally.goal_names) >= tally.present;
        const bool goal_by_name = said.is_goal && 2 * tally.small < tally.present;
        return tally.boards > 0 || mostly_goals || goal_by_name;
    }

    /// The place with the most boards; without any, the one whose fault is most worth naming.
    [[nodiscard]] std::optional<std::size_t> likeliest(const Places& places) const {
        const auto likelihood = [&](std::size_t place) {
            const Name& said = schema_.places[place].said;
            const Tally tally = at(place);
            return std::tuple(tally.boards, said.has_board_word && tally.boards + tally.garbled > 0,
                              schema_.places[place].columns.size() > 1 && tally.garbled > 0,
                              said.is_board && tally.present == 0, tally.garbled,
                              said.is_board && tally.small == 0, tally.puzzling);
        };
        const auto best = std::ranges::max_element(places, {}, likelihood);
        if (best == places.end() || likelihood(*best) == decltype(likelihood(*best)){}) return std::nullopt;
        return *best;
    }

    /// No field stands in for a spoiled one. So beside those that hold boards, one is a candidate if it is
    /// named as a board is and they are not, or if it may be the other half of a pair.
    void add_spoiled(const Places& others, Places& starts) const {
        const auto named = [&](std::size_t place) { return schema_.places[place].said.has_board_word; };
        const bool any_named = std::ranges::any_of(starts, named);
        const bool only_goals = std::ranges::all_of(
            starts, [&](std::size_t place) { return at(place).goals == at(place).boards; });
        const std::size_t first = starts.front();
        for (const std::size_t place : others) {
            if (starts.size() > 2) break;
            if (std::ranges::count(starts, place) != 0) continue;
            const Tally tally = at(place);
            const bool named_as_board = schema_.places[place].said.is_board && tally.small == 0;
            const bool may_be_the_start = is_spoiled(place) || tally.boards > 0 || only_goals;
            const bool better_named = named_as_board && !any_named && may_be_the_start;
            const bool start_before_goals =
                named_as_board && only_goals && place < first && is_spoiled(place);
            const bool lacks_half = options_.pairs && starts.size() == 1;
            const bool other_half = lacks_half && is_spoiled(place) && tally.present + tally.errors > 0;
            if (better_named || start_before_goals || other_half) starts.push_back(place);
        }
        std::ranges::sort(starts);
    }

    void settle(const Places& starts, Plan& plan) const {
        if (starts.size() == 1) {
            plan.start = starts[0];
            return;
        }
        if (options_.pairs && may_be_pair(starts, plan, options_)) {
            const auto is_start = [&](std::size_t place) {
                return schema_.places[place].said.role == Role::Start;
            };
            const std::size_t first = is_start(starts[1]) && !is_start(starts[0]) ? 1 : 0;
            plan.start = starts[first];
            plan.goal = starts[1 - first];
            return;
        }
        const auto holds_more = [&](std::size_t place) {
            return at(place).goals == 0 || at(place).goals < at(place).boards;
        };
        const auto more = std::ranges::count_if(starts, holds_more);
        for (const std::size_t place : starts) {
            if (schema_.places[place].said.has_board_word && more == (holds_more(place) ? 1 : 0)) {
                plan.start = place;
                return;
            }
        }
        plan.rivals = starts;
    }

    void choose_start(Places starts, const Places& others, Plan& plan) const {
        // Beside a small board, the numbers up to 24 or 35 in some order are a list, unless they are called a
        // board.
        const auto is_list = [&](std::size_t place) {
            return at(place).large > 0 && at(place).large == at(place).boards &&
                   !schema_.places[place].said.has_board_word;
        };
        if (std::ranges::any_of(starts, [&](std::size_t place) { return at(place).large == 0; })) {
            std::erase_if(starts, is_list);
        }
        if (starts.empty() || !has_boards_) {
            const auto place = likeliest(starts.empty() ? others : starts);
            if (place) starts = {*place};
        }
        if (starts.empty()) {
            plan.start = schema_.goal ? std::nullopt : std::exchange(plan.goal, std::nullopt);
            return;
        }
        const bool is_whole_pair = options_.pairs && plan.goal && starts.size() == 1;
        if (has_boards_ && !is_whole_pair) add_spoiled(others, starts);
        settle(starts, plan);
    }

    const Schema& schema_;
    const ReadOptions& options_;
    std::vector<Tally> tallies_;  // For the places that any record has reached.
    int records_ = 0;
    int boards_ = 0;
    bool has_boards_ = false;
};

/// The surveys of all the schemas that are new among some records.
struct Planner::Look {
    struct Pending {
        std::shared_ptr<Entry> entry;
        Survey survey;
        int last;  // The last record that counts for it.
    };

    std::vector<Pending> pending;
    std::unordered_map<std::string, std::size_t> by_names;
    int records = 0;
    std::uint64_t reached = 0;  // Where the last of them ends in the input.
    std::uint64_t horizon = 0;
    Precedents precedents;  // As they were before it.
    bool is_first = false;
    std::string fault;  // Of the last record.

    [[nodiscard]] bool is_done() const { return records > pending.back().last || reached >= horizon; }
};

Planner::Planner(Dialect dialect, const ReadOptions& options)
    : options_(&options), shared_(std::make_shared<Shared>(Shared{std::move(dialect)})) {
    if (shared_->dialect.syntax != Dialect::Syntax::Table) return;
    last_ = shared_->table = std::make_shared<Entry>(shared_->dialect.names, options);
    if (!last_->schema.lacks.empty()) throw NoSuchColumn(last_->schema.lacks);
}

Planner Planner::follower() const {
    Planner copy = *this;
    copy.follows_ = true;
    // What every record reads must not share a cache line with what another thread writes.
    const bool is_cheap_to_copy = last_ && last_->plan && last_->schema.places.size() < 64;
    if (is_cheap_to_copy) copy.last_ = std::make_shared<Entry>(*last_);
    return copy;
}

std::shared_ptr<Planner::Entry> Planner::entry_for(const std::string& names) const {
    if (shared_->table) return shared_->table;
    const auto found = shared_->settled.find(names);
    return found != shared_->settled.end() ? found->second : std::make_shared<Entry>(names, *options_);
}

std::pair<const Schema*, const Plan*> Planner::find_plan(const Record& record, const Cursor& after,
                                                         const SyntaxState& state) {
    if (!has_last_schema(record)) last_ = entry_for(record.names());
    if (last_->plan) return {&last_->schema, &*last_->plan};

    Survey alone(last_->schema, *options_);
    alone.add(record);
    if (!alone.has_boards() || dialect().syntax == Dialect::Syntax::Lines) {
        guess_ = alone.plan(shared_->precedents);
        return {&last_->schema, &guess_};
    }
    after.chunk->starved = follows_;
    if (!follows_) look_ahead(record, after, state);
    if (after.chunk->starved) return {};
    return {&last_->schema, &*last_->plan};
}

/// Settles every new schema among the next `first_records` records, each from its first `first_records`. So
/// it reads up to twice as many, and no record is surveyed more than twice.
void Planner::look_ahead(const Record& record, Cursor after, SyntaxState state) {
    Look look{.pending = {{last_, Survey(last_->schema, *options_), first_records - 1}},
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
    shared_->look = cut_short ? std::make_shared<Look>(std::move(look)) : nullptr;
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
        look.pending.push_back({entry, Survey(entry->schema, *options_), number + first_records - 1});
    }
    Look::Pending& pending = look.pending[found->second];
    if (number <= pending.last) pending.survey.add(record);
}

void Planner::settle(const Look& look) {
    // The best attested schemas set the precedents, even if a spoiled record comes first.
    std::multimap<int, const Look::Pending*, std::greater<>> by_boards;
    for (const Look::Pending& pending : look.pending) by_boards.emplace(pending.survey.boards(), &pending);
    shared_->precedents = look.precedents;
    int pairs = 0;
    for (const auto& [boards, pending] : by_boards) {
        const auto& [entry, survey, last] = *pending;
        if (!survey.has_boards()) continue;
        const Plan& plan = entry->plan.emplace(survey.plan(shared_->precedents));
        if (shared_->settled.emplace(entry->schema.names, entry).second) {
            shared_->size +=
                3 * entry->schema.names.size() + entry->schema.places.size() * sizeof(Place) + sizeof(Entry);
        }
        if (plan.goal && entry->schema.places[*plan.goal].name.empty()) pairs += survey.records();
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
        // A doubt about this record's own schema speaks for itself, and may yet pass.
        const bool is_own = record.has_fields() && entry == entry_for(record.names());
        if (is_own && !entry->plan->start) continue;
        look.fault = change_of_plan(entry->schema, *used, *entry->plan, shared_->table != nullptr);
        entry->used.reset();
    }
    return look.fault;
}

}  // namespace tilebase::detail
