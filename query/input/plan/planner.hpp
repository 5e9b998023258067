// The plans of one file, and the look ahead that makes them.
#pragma once

#include <memory>
#include <unordered_map>

#include "query/input/plan/plan.hpp"
#include "query/input/syntax/syntax.hpp"

namespace tilebase::detail {

/// Copies share the plans that are settled. Only the original may settle more, and only while no copy reads.
class Planner {
public:
    struct Entry {
        Entry(std::string_view names, const ReadOptions& options) : form(names, options) {}

        Form form;
        std::optional<Plan> plan;
    };

    /// Throws NoSuchColumn.
    Planner(Dialect dialect, const ReadOptions& options);

    [[nodiscard]] const Dialect& dialect() const { return shared_->dialect; }
    [[nodiscard]] Planner follower() const;

    /// The form and plan of a record; good until the next call. `after` and `state` are where its step ended.
    /// Null, with the chunk starved, if it needs more text, or a plan that this planner may not settle.
    std::pair<const Form*, const Plan*> plan_for(const Record& record, const Cursor& after,
                                                 const SyntaxState& state) {
        const bool same = last_ && (shared_->table || last_->form.names == record.names);
        return same && last_->plan ? std::pair<const Form*, const Plan*>(&last_->form, &*last_->plan)
                                   : find_plan(record, after, state);
    }

    /// Did at least half of the file's first records hold a pair each?
    [[nodiscard]] bool pairs_take_one_record() const { return shared_->pairs_take_one_record; }

private:
    struct Shared {
        Dialect dialect;
        std::shared_ptr<Entry> table;  // All of a table's rows have this form.
        std::unordered_map<std::string, std::shared_ptr<Entry>> settled;
        std::size_t size = 0;  // Of those, roughly in bytes.
        Precedents precedents;
        bool pairs_take_one_record = false;
    };

    [[nodiscard]] std::shared_ptr<Entry> entry_for(const std::string& names) const;
    std::pair<const Form*, const Plan*> find_plan(const Record& record, const Cursor& after,
                                                  const SyntaxState& state);
    void survey(const Record& record, Cursor after, SyntaxState state);

    const ReadOptions* options_;
    std::shared_ptr<Shared> shared_;
    bool follows_ = false;
    std::shared_ptr<Entry> last_;
    Plan guess_;
};

}  // namespace tilebase::detail
