#include "query/read/plan.hpp"

#include <tuple>

namespace tilebase::detail {
namespace {

constexpr std::size_t most_precedents = 64;

/// Past this, the plans are forgotten,
/// so that a file whose names never repeat takes no more memory than others.
constexpr std::size_t most_bytes = std::size_t{8} << 20;

}  // namespace

/// What each place holds, over the first records of one schema.
class Survey {
public:
    Survey(const Schema& schema, const ReadOptions& options) : schema_(schema), options_(options) {}

    void add(const Record& record) {
        const Texts& texts = record.texts();
        const Stated stated = schema_.stated_in(record);
        const Spelling& spelling = options_.spelling;
        ++records;
        const std::size_t reached = schema_.runs + std::min(texts.size(), schema_.fields);
        tallies_.resize(std::max(tallies_.size(), reached));
        std::optional<Board> goal;
        for (std::size_t i = 0; i < reached && !goal; ++i) {
            if (schema_.goal ? i != schema_.goal : said(i).role != Role::Goal) continue;
            const Cells cells = cells_at(schema_.places[i], texts, spelling, stated);
            goal = legal_small_board(stated.shaped(cells, spelling), spelling);
        }
        for (std::size_t i = 0; i < reached; ++i) {
            tally(schema_.places[i], texts, stated, goal, tallies_[i]);
            has_boards = has_boards || (tallies_[i].boards > 0 && may_start(i));
        }
    }

    int records = 0;
    int boards = 0;  ///< The legal ones, in all places.
    /// Has any place that could be the start held a legal board? Until then, a plan is no more than a guess
    /// at which fault to name.
    bool has_boards = false;

    [[nodiscard]] Plan plan(const Precedents& precedents) const {
        const auto earlier = [&](std::size_t place) {
            const auto found = precedents.find(schema_.places[place].name);
            return found != precedents.end() ? std::optional(found->second) : std::nullopt;
        };

        Plan plan{.start = schema_.asked, .goal = schema_.goal};
        Places goals;
        Places others;
        Places starts;
        const std::size_t places = has_boards ? schema_.places.size() : tallies_.size();
        for (std::size_t place = 0; place < places; ++place) {
            if (!schema_.is_free(place)) continue;
            if (said(place).role == Role::Goal) {
                const bool was_goal = options_.tells_goal() || earlier(place) == Role::Goal;
                (was_goal || is_goal(place) ? goals : plan.watched).push_back(place);
                continue;
            }
            others.push_back(place);
            if (2 * at(place).boards >= records || earlier(place) == Role::Start) starts.push_back(place);
        }
        if (options_.tells_goal()) {
            // Then a field that is called a goal is the start only if no other could be.
            if (!likeliest(others)) others = goals;
            goals.clear();
        }
        // A run of goals is one goal, however its fields are named.
        const std::size_t run = goals.empty() ? npos : goals[0];
        std::erase_if(goals, [&](std::size_t place) { return place != run && schema_.overlap(place, run); });
        if (goals.size() > 1) return {.rivals = goals};

        if (!goals.empty()) plan.goal = goals[0];
        if (plan.start) return plan;
        choose_start(starts, others, plan);
        if (!plan.start || said(*plan.start).role == Role::Goal) return plan;
        // A field that stood beside the start does not take its place in a record that lacks it.
        if (earlier(*plan.start).value_or(Role::Start) != Role::Start) return {};
        const auto is_watched = [&](std::size_t place) { return may_rival(place, plan); };
        std::ranges::copy_if(others, std::back_inserter(plan.watched), is_watched);
        return plan;
    }

    /// Is the start named as one, with nothing beside it that only more records could explain?
    [[nodiscard]] bool is_evident(const Plan& plan) const {
        const bool lacks_half = options_.pairs && !plan.goal && schema_.fields > 1;
        const bool is_called_start = plan.start && (schema_.asked || said(*plan.start).has_board_word);
        return is_called_start && !lacks_half && std::ranges::none_of(plan.watched, [&](std::size_t place) {
                   return said(place).role == Role::Goal ? at(place).small == 0 : said(place).is_board;
               });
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
        int present = 0;  // Not a missing value.
        int errors = 0;   // A missing value that is not empty, or a list that is too short for a board.
        int boards = 0;   // Legal ones;
        int solved = 0;   // of those, the goal in force;
        int goals = 0;    // and that, or a list that only happens to be a board.
        int garbled = 0;  // Meant as a board, or the name of a goal.
        int figures = 0;  // Other numbers and ids;
        int small = 0;    // and of those, the ones that could be a distance.
    };
    using Places = std::vector<std::size_t>;

    [[nodiscard]] const Name& said(std::size_t place) const { return schema_.places[place].said; }
    [[nodiscard]] Tally at(std::size_t place) const {
        return place < tallies_.size() ? tallies_[place] : Tally{};
    }

    [[nodiscard]] bool may_start(std::size_t place) const {
        if (schema_.asked) return place == schema_.asked;
        return (said(place).role != Role::Goal || options_.tells_goal()) && schema_.is_free(place);
    }

    void tally(const Place& place, const Texts& texts, const Stated& stated, const std::optional<Board>& goal,
               Tally& tally) {
        const Spelling& spelling = options_.spelling;
        const std::string_view text = place.is_run() ? "" : bare(text_at(place, texts));
        if (!place.is_run() && is_lost(text)) return void(tally.errors += text.size() > 1 ? 1 : 0);
        ++tally.present;
        const bool is_figure =
            (is_small_number(text) && text.size() < 4) || (place.said.is_time && is_decimal(text));
        const Cells read = is_figure ? Cells() : cells_at(place, texts, spelling, stated);
        const Cells cells = stated.shaped(read, spelling);
        const bool date = may_be_date(cells, spelling) && cells.rows == read.rows;
        if (const auto board = date ? std::nullopt : legal_board(cells, spelling)) {
            ++tally.boards;
            ++boards;
            const Board in_force = goal && !cells.large ? *goal : goal_board(options_.goal, board->shape());
            tally.solved += board == in_force ? 1 : 0;
            // The numbers up to 24 or 35 in some order are more likely a list than a rival to a named board.
            tally.goals += board == in_force || (cells.large && !place.said.has_board_word) ? 1 : 0;
        } else if (!is_figure && is_garbled(place, text, cells)) {
            ++tally.garbled;
        } else if (cells.count > 4 && !cells.packed && !place.is_run()) {
            ++tally.errors;
        } else if (count_digits(text) > 0 && count_words(text) == 1 && text[0] != '[') {
            ++tally.figures;
            tally.small += is_small_number(text) ? 1 : 0;
        }
    }

    /// For a value that is no legal board. A name makes a spoiled one of what would be a figure, a word or a
    /// list.
    [[nodiscard]] bool is_garbled(const Place& place, std::string_view text, const Cells& cells) const {
        const Spelling& spelling = options_.spelling;
        const Name& name = place.said;
        const bool grid = grid_shape(cells, spelling) && !is_decimal(text);
        if ((grid && !cells.packed) || is_nearly_board(text, spelling)) return true;
        if (place.is_run()) {
            const bool may_be_board = place.columns.size() <= compact_cells || name.is_board || cells.large;
            return may_be_board && !cells.ragged && cells.count >= spelling.expected().cells() - 1;
        }
        const bool is_cells = cells.stray.empty() && !cells.packed && cells.count >= 4;
        const bool is_long_word = count_words(text) == 1 && text.size() >= 9 && !contains(text, '.');
        if (name.is_board && (grid || is_cells || is_long_word)) return true;
        if (name.role == Role::Goal && (grid || parse_goal_name(text))) return true;
        return name.is_role && (is_scientific(text) || text.starts_with("###") || (is_cells && cells.ragged));
    }

    /// Does it hold boards, if only garbled ones, in at least half the records that have a value there?
    [[nodiscard]] bool is_spoiled(std::size_t place) const {
        const Tally tally = at(place);
        return 2 * (tally.boards + tally.garbled) >= tally.present;
    }

    [[nodiscard]] bool is_goal(std::size_t place) const {
        const Tally tally = at(place);
        if (tally.present == 0) return said(place).is_role || said(place).is_board;
        const bool goal_by_name = said(place).is_goal && 2 * tally.small < tally.present;
        return tally.boards > 0 || is_spoiled(place) || goal_by_name;
    }

    /// A start that is named as one may be rivalled only by a place that holds boards, or nothing yet.
    /// Another may be by any but one that holds ids or long numbers.
    [[nodiscard]] bool may_rival(std::size_t place, const Plan& plan) const {
        if (schema_.overlap(place, plan.start) || schema_.overlap(place, plan.goal)) return false;
        if (said(*plan.start).has_board_word || place < schema_.runs) return is_spoiled(place);
        return at(place).figures == at(place).small || 2 * at(place).figures <= at(place).present;
    }

    /// The place with the most boards; without any, the one whose fault is most worth naming.
    [[nodiscard]] std::optional<std::size_t> likeliest(const Places& places) const {
        const auto likelihood = [&](std::size_t place) {
            const Tally tally = at(place);
            return std::tuple(tally.boards, said(place).has_board_word && tally.boards + tally.garbled > 0,
                              schema_.places[place].is_run() && tally.garbled > 0,
                              said(place).is_board && tally.present == 0, tally.garbled,
                              said(place).is_board && tally.small == 0,
                              schema_.places[place].columns.size() >= 4);
        };
        const auto best = std::ranges::max_element(places, {}, likelihood);
        if (best == places.end() || likelihood(*best) == decltype(likelihood(*best)){}) return std::nullopt;
        return *best;
    }

    /// No field stands in for a spoiled one. So beside those that hold boards, one is a candidate if it is
    /// named as a board is and they are not, if it has lost what may be the start of solved boards, or if it
    /// may be the other half of a pair.
    void add_spoiled(const Places& others, Places& starts) const {
        const auto named = [&](std::size_t place) { return said(place).has_board_word; };
        const bool any_named = std::ranges::any_of(starts, named);
        const bool only_goals = std::ranges::all_of(
            starts, [&](std::size_t place) { return at(place).goals == at(place).boards; });
        const std::size_t first = starts.front();
        for (const std::size_t place : others) {
            if (starts.size() > 2) break;
            if (std::ranges::count(starts, place) != 0) continue;
            const Tally tally = at(place);
            const bool named_as_board = said(place).is_board && tally.small == 0;
            const bool may_be_the_start = is_spoiled(place) || tally.boards > 0 || only_goals;
            const bool better_named = named_as_board && !any_named && may_be_the_start;
            const bool before_goals = named_as_board && only_goals && place < first && is_spoiled(place);
            const bool is_always_solved = !any_named && at(first).solved == at(first).boards;
            const bool has_lost_start = is_always_solved && place < first && tally.errors + tally.boards > 0;
            const bool lacks_half = options_.pairs && starts.size() == 1;
            const bool other_half = lacks_half && is_spoiled(place) && tally.present + tally.errors > 0;
            if (better_named || before_goals || has_lost_start || other_half) starts.push_back(place);
        }
        std::ranges::sort(starts);
    }

    void settle(const Places& starts, Plan& plan) const {
        if (starts.size() == 1) return void(plan.start = starts[0]);
        if (options_.pairs && starts.size() == 2 && !plan.goal && !options_.no_goal_column) {
            const bool turned = said(starts[1]).role == Role::Start && said(starts[0]).role != Role::Start;
            plan.start = starts[turned ? 1 : 0];
            plan.goal = starts[turned ? 0 : 1];
            return;
        }
        const auto holds_more = [&](std::size_t place) {
            return at(place).goals == 0 || at(place).goals < at(place).boards;
        };
        const auto more = std::ranges::count_if(starts, holds_more);
        for (const std::size_t place : starts) {
            const bool others_hold_goals = more == (holds_more(place) ? 1 : 0);
            if (said(place).has_board_word && others_hold_goals) return void(plan.start = place);
        }
        plan.rivals = starts;
    }

    void choose_start(Places starts, const Places& others, Plan& plan) const {
        if (starts.empty() || !has_boards) {
            const auto place = likeliest(starts.empty() ? others : starts);
            if (place) starts = {*place};
        }
        if (starts.empty()) {
            plan.start = schema_.goal ? std::nullopt : std::exchange(plan.goal, std::nullopt);
            return;
        }
        const bool is_whole_pair = options_.pairs && plan.goal && starts.size() == 1;
        if (has_boards && !is_whole_pair) add_spoiled(others, starts);
        settle(starts, plan);
    }

    const Schema& schema_;
    const ReadOptions& options_;
    std::vector<Tally> tallies_;  // For the places that any record has reached.
};

/// The survey of a schema that is new among some records.
struct Planner::Pending {
    std::shared_ptr<Entry> entry;
    Survey survey;
    int last;  // The last record that counts for it.
};

Planner::Planner(Dialect dialect, const ReadOptions& options)
    : options_(&options), shared_(std::make_shared<Shared>(Shared{std::move(dialect)})) {
    if (!shared_->table) return;
    last_ = entry_for(shared_->dialect.names);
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
    const auto found = shared_->settled.find(names);
    if (found != shared_->settled.end()) return found->second;
    return std::make_shared<Entry>(Entry{{names, *options_}});
}

[[gnu::noinline]] Planner::Found Planner::find_plan(const Record& record, const Cursor& after,
                                                    const SyntaxState& state) {
    if (!has_last_schema(record)) last_ = entry_for(record.names());
    if (last_->plan) return {&last_->schema, &*last_->plan};

    Survey alone(last_->schema, *options_);
    alone.add(record);
    guess_ = alone.plan(shared_->precedents);
    if (!alone.has_boards || dialect().syntax == Dialect::Syntax::Lines) return {&last_->schema, &guess_};
    after.chunk->starved = follows_;
    const bool is_due = (options_->column || !shared_->table) && alone.is_evident(guess_);
    if (!follows_) look_ahead({last_, alone, is_due ? 0 : first_records - 1}, after.glance(), state);
    if (after.chunk->starved) return {};
    return {&last_->schema, &*last_->plan};
}

/// Settles every new schema among the next `first_records` records, each from its first `first_records`. So
/// it reads up to twice as many, and no record is surveyed more than twice.
void Planner::look_ahead(const Pending& first, Cursor after, SyntaxState state) {
    std::vector<Pending> pending{first};
    std::unordered_map<std::string, std::size_t> by_names{{first.entry->schema.names, 0}};
    const std::uint64_t horizon = after.offset() + record_limit;
    int records = 1;
    for (Record record; records <= pending.back().last && after.offset() < horizon;) {
        const Step step = take_step(after, dialect(), *options_, state, record);
        if (after.chunk->starved) return;
        if (step == Step::End) break;
        if (step == Step::Skip) continue;
        const int number = records++;
        if (!record.has_fields()) continue;
        const std::string& names = shared_->table ? first.entry->schema.names : record.names();
        if (!by_names.contains(names)) {
            if (number >= first_records || shared_->settled.contains(names)) continue;
            const auto entry = entry_for(names);
            by_names.emplace(names, pending.size());
            pending.push_back({entry, Survey(entry->schema, *options_), number + first_records - 1});
        }
        if (Pending& own = pending[by_names[names]]; number <= own.last) own.survey.add(record);
    }
    settle(pending, records);
}

void Planner::settle(const std::vector<Pending>& pending, int records) {
    const bool is_first = shared_->size == 0;
    if (shared_->size > most_bytes) {
        shared_->settled.clear();
        shared_->size = 1;
    }
    // The best attested schemas set the precedents, even if a spoiled record comes first.
    std::multimap<int, const Pending*, std::greater<>> by_boards;
    for (const Pending& each : pending) by_boards.emplace(each.survey.boards, &each);
    int pairs = 0;
    for (const auto& [boards, each] : by_boards) {
        const auto& [entry, survey, last] = *each;
        if (!survey.has_boards) continue;
        const Schema& schema = entry->schema;
        const Plan& plan = entry->plan.emplace(survey.plan(shared_->precedents));
        shared_->settled.emplace(schema.names, entry);
        shared_->size += 3 * schema.names.size() + schema.places.size() * sizeof(Place) + sizeof(Entry);
        if (plan.goal && schema.places[*plan.goal].name.empty()) pairs += survey.records;
        survey.remember(plan, shared_->precedents);
    }
    if (is_first) shared_->pairs_take_one_record = 2 * pairs >= records;
}

}  // namespace tilebase::detail
