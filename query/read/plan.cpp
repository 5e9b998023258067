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
                return place != run && schema_.overlap(place, run);
            });
        }
        if (goals.size() > 1) return {.rivals = goals};

        if (!goals.empty()) plan.goal = goals[0];
        if (plan.start) return plan;
        choose_start(starts, others, plan);
        if (plan.start && schema_.places[*plan.start].said.role == Role::Goal) return plan;
        // A field that stood beside the start does not take its place in a record that lacks it.
        if (plan.start && earlier(*plan.start).value_or(Role::Start) != Role::Start) return {};
        if (plan.start) watch(others, plan);
        return plan;
    }

    /// Is the start named as one, with nothing beside it that only more records could explain?
    [[nodiscard]] bool is_evident(const Plan& plan) const {
        if (!plan.start || (options_.pairs && !plan.goal && schema_.fields > 1)) return false;
        const auto is_distance = [&](std::size_t place) { return at(place).small > 0; };
        const auto is_named = [&](std::size_t place) { return schema_.places[place].said.is_board; };
        const bool is_called_start = schema_.asked || schema_.places[*plan.start].said.has_board_word;
        return is_called_start && std::ranges::all_of(plan.unused_goals, is_distance) &&
               std::ranges::none_of(plan.watched, is_named);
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
        int figures = 0;     // Numbers that are not nearly a board.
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
        if (!run && is_lost(text)) {
            tally.errors += text.size() > 1 ? 1 : 0;
            return;
        }
        ++tally.present;
        if (!run && is_small_number(text) && text.size() < 4) return void(++tally.small);
        if (place.said.is_time && is_decimal(text)) return void(++tally.figures);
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
            tally_other(place.said, text, cells, tally);
        }
    }

    /// For one field that is no legal board.
    void tally_other(const Name& said, std::string_view text, const Cells& cells, Tally& tally) const {
        const Spelling& spelling = options_.spelling;
        const bool nearly = is_nearly_board(text, spelling);
        const bool grid = grid_shape(cells, spelling) && !is_decimal(text);
        const bool is_cells = cells.stray.empty() && !cells.packed && cells.count >= 4;
        const bool is_long_word = count_words(text) == 1 && text.size() >= 9 && !contains(text, '.');
        const bool is_lost_number = is_scientific(text) || text.starts_with("###");
        // A name makes a spoiled board of what would otherwise be a figure, a word or a list.
        const bool by_name = said.is_board ? grid || is_cells
                                           : said.role != Role::None && (grid || (is_cells && cells.ragged));
        const bool by_strong_name = (said.is_board && is_long_word) || (said.is_role && is_lost_number);
        tally.garbled += nearly || (grid && !cells.packed) || by_name || by_strong_name ? 1 : 0;
        tally.figures += !nearly && text.find_first_not_of("0123456789.") == npos ? 1 : 0;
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

    /// Beside a start that is named as one, only a place that holds boards, or nothing yet, may rival it.
    /// Beside another, any may but one that holds figures.
    void watch(const Places& others, Plan& plan) const {
        const bool is_named = schema_.places[*plan.start].said.has_board_word;
        for (const std::size_t place : others) {
            if (schema_.overlap(place, plan.start) || schema_.overlap(place, plan.goal)) continue;
            const Tally tally = at(place);
            const bool holds_figures = tally.figures > 0 && 2 * (tally.figures + tally.small) > tally.present;
            const bool may_rival = is_named || place < schema_.runs ? is_spoiled(place) : !holds_figures;
            if (may_rival) plan.watched.push_back(place);
        }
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
        // Beside a small board that is called one, the numbers up to 24 or 35 in some order are a list.
        const auto is_named = [&](std::size_t place) { return schema_.places[place].said.has_board_word; };
        const auto is_list = [&](std::size_t place) {
            return at(place).large == at(place).boards && at(place).large > 0 && !is_named(place);
        };
        if (std::ranges::any_of(starts,
                                [&](std::size_t place) { return at(place).large == 0 && is_named(place); })) {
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

/// The survey of a schema that is new among some records.
struct Planner::Pending {
    std::shared_ptr<Entry> entry;
    Survey survey;
    int last;  // The last record that counts for it.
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
    guess_ = alone.plan(shared_->precedents);
    if (!alone.has_boards() || dialect().syntax == Dialect::Syntax::Lines) return {&last_->schema, &guess_};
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
    std::unordered_map<std::string, std::size_t> by_names{
        {shared_->table ? "" : first.entry->schema.names, 0}};
    const std::uint64_t horizon = after.offset() + record_limit;
    int records = 1;
    for (Record record; records <= pending.back().last && after.offset() < horizon;) {
        const Step step = take_step(after, dialect(), *options_, state, record);
        if (after.chunk->starved) return;
        if (step == Step::End) break;
        if (step == Step::Skip) continue;
        const int number = records++;
        if (!record.has_fields()) continue;
        const std::string& names = shared_->table ? by_names.begin()->first : record.names();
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
    for (const Pending& each : pending) by_boards.emplace(each.survey.boards(), &each);
    int pairs = 0;
    for (const auto& [boards, each] : by_boards) {
        const auto& [entry, survey, last] = *each;
        if (!survey.has_boards()) continue;
        const Schema& schema = entry->schema;
        const Plan& plan = entry->plan.emplace(survey.plan(shared_->precedents));
        shared_->settled.emplace(schema.names, entry);
        shared_->size += 3 * schema.names.size() + schema.places.size() * sizeof(Place) + sizeof(Entry);
        if (plan.goal && schema.places[*plan.goal].name.empty()) pairs += survey.records();
        survey.remember(plan, shared_->precedents);
    }
    if (is_first) shared_->pairs_take_one_record = 2 * pairs >= records;
}

}  // namespace tilebase::detail
