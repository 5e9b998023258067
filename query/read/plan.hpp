// From the names of fields to a schema, and from the first records of a schema to its plan.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "query/read/syntax.hpp"

namespace tilebase::detail {

/// One field, or a run of fields that hold a cell or a row each.
struct Place {
    std::string name;
    std::vector<std::size_t> columns;
    Name said{name};
    int rows = 0;  ///< As the names of a run state them; else 0.

    [[nodiscard]] bool is_run() const { return columns.size() > 1; }
};

/// Its fields as the text of one board. Empty if the record lacks one of them.
std::string text_of_run(const Place& place, const Texts& texts);

Cells cells_of_run(const Place& place, const Texts& texts, const Spelling& spelling);

/// The text of its first field.
inline std::string_view text_at(const Place& place, const Texts& texts) {
    return place.columns[0] < texts.size() ? texts[place.columns[0]] : std::string_view();
}

/// The cells at a place, not yet in the stated shape. A field that the record lacks is empty.
inline Cells cells_at(const Place& place, const Texts& texts, const Spelling& spelling,
                      const Stated& stated = {}) {
    if (place.is_run()) return cells_of_run(place, texts, spelling);
    return stated.read(text_at(place, texts), spelling);
}

Place column_range(std::size_t first, std::size_t count);

/// A set of field names, and the places in it where a board could be.
struct Schema {
    Schema(std::string_view field_names, const ReadOptions& options);

    std::string names;
    std::size_t fields = 0;
    /// The runs, then each field in its order. So a short row's places come first.
    std::vector<Place> places;
    std::size_t runs = 0;

    std::optional<std::size_t> asked;   ///< The place that --column names.
    std::optional<std::size_t> goal;    ///< The one that --goal-column names.
    std::optional<std::size_t> answer;  ///< The field that --answer-column names.
    bool answer_is_last = false;        ///< No later field has a name, though that one has.
    std::string lacks;                  ///< Why one of those is not there.

    /// The shape that a record's fields state, or else the text before them.
    [[nodiscard]] Stated stated_in(const Record& record) const;

    /// Have they a field in common?
    [[nodiscard]] bool overlap(std::size_t place, std::optional<std::size_t> other) const;
    /// May the place be the start or the goal? Not if a flag has given one of its fields another use.
    [[nodiscard]] bool is_free(std::size_t place) const;
};

/// Which field is the start, and which the goal. One plan serves every record of a schema, whatever it holds.
struct Plan {
    /// Places in the schema. A record that has only a goal has it as its start, in the role of a goal.
    std::optional<std::size_t> start;
    std::optional<std::size_t> goal;
    /// In a doubt, the places that could be the start, or the goal.
    std::vector<std::size_t> rivals;
    /// Where a board is not passed over: the places that are called a goal and held none in the first
    /// records, and those that may rival the start.
    std::vector<std::size_t> watched;
};

/// For the names that held boards under a file's other plans: the role that each had.
using Precedents = std::map<std::string, Role>;

/// The plans of one file, and the look ahead that makes them.
/// Copies share the plans that are settled. Only the original may settle more, and only while no copy reads.
class Planner {
public:
    using Found = std::pair<const Schema*, const Plan*>;
    struct Entry {
        Schema schema;
        std::optional<Plan> plan{};
    };

    /// Throws NoSuchColumn.
    Planner(Dialect dialect, const ReadOptions& options);

    [[nodiscard]] const Dialect& dialect() const { return shared_->dialect; }
    [[nodiscard]] Planner follower() const;

    /// A record's schema and plan, good until the next call. `after` and `state` are where its step ended.
    /// Null, with the chunk starved, if it needs more text, or a plan that this planner may not settle.
    Found plan_for(const Record& record, const Cursor& after, const SyntaxState& state) {
        if (has_last_schema(record) && last_->plan) return {&last_->schema, &*last_->plan};
        return find_plan(record, after, state);
    }

    /// Did at least half of the file's first records hold a pair each?
    [[nodiscard]] bool pairs_take_one_record() const { return shared_->pairs_take_one_record; }

private:
    struct Pending;

    struct Shared {
        Dialect dialect;
        bool table = dialect.syntax == Dialect::Syntax::Table;  // All its rows have one schema.
        std::unordered_map<std::string, std::shared_ptr<Entry>> settled;
        std::size_t size = 0;  // Of those, roughly in bytes.
        Precedents precedents;
        bool pairs_take_one_record = false;
    };

    [[nodiscard]] bool has_last_schema(const Record& record) const {
        return last_ && (shared_->table || last_->schema.names == record.names());
    }
    [[nodiscard]] std::shared_ptr<Entry> entry_for(const std::string& names) const;
    Found find_plan(const Record& record, const Cursor& after, const SyntaxState& state);
    void look_ahead(const Pending& first, Cursor after, SyntaxState state);
    void settle(const std::vector<Pending>& pending, int records);

    const ReadOptions* options_;
    std::shared_ptr<Shared> shared_;
    bool follows_ = false;
    std::shared_ptr<Entry> last_;
    Plan guess_;
};

// Advice on fields. Each is a clause that starts with `; `, or nothing.

/// --column, by number, for a record in which the plan finds no board.
std::string column_advice(const Record& record, const Spelling& spelling);

/// `--column NAME` or the like, by the place's name, else by its number if it is in a table; or nothing.
std::string flag_for(std::string_view flag, const Schema& schema, const Place& place, bool in_table);

/// The legal boards that runs of cells in a line or an array make, whatever parts them.
std::vector<Board> runs_in(const Record& record, const Spelling& spelling);

/// --column or --pairs, for a record whose plan is a doubt.
std::string doubt_advice(const Schema& schema, const Plan& plan, const Record& record,
                         const ReadOptions& options);

/// Is a JSON field's text a list of records?
bool holds_many(std::string_view text, const Spelling& spelling);

/// A `jq` command, for a JSON record that holds many.
std::string nesting_advice(const Schema& schema, const Record& record, const Spelling& spelling);

}  // namespace tilebase::detail
