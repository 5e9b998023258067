// The plans of one file, and the look ahead that makes them.
#pragma once

#include <memory>
#include <unordered_map>

#include "query/read/plan.hpp"
#include "query/read/syntax.hpp"

namespace tilebase::detail {

/// Copies share the plans that are settled. Only the original may settle more, and only while no copy reads.
class Planner {
public:
    struct Entry {
        Entry(std::string_view names, const ReadOptions& options) : form(names, options) {}

        Form form;
        std::optional<Plan> plan;
        std::optional<Plan> used;  ///< The last that gave an answer, while the look ahead is open.
    };

    /// Throws NoSuchColumn.
    Planner(Dialect dialect, const ReadOptions& options);

    [[nodiscard]] const Dialect& dialect() const { return shared_->dialect; }
    [[nodiscard]] Planner follower() const;

    /// The form and plan of a record; good until the next call. `after` and `state` are where its step ended.
    /// Null, with the chunk starved, if it needs more text, or a plan that this planner may not settle.
    std::pair<const Form*, const Plan*> plan_for(const Record& record, const Cursor& after,
                                                 const SyntaxState& state) {
        const bool same = last_ && (shared_->table || last_->form.names == record.names());
        return same && last_->plan ? std::pair<const Form*, const Plan*>(&last_->form, &*last_->plan)
                                   : find_plan(record, after, state);
    }

    /// On a pipe, plans are made from the records that have arrived, and the look ahead stays open for the
    /// rest. Each record must then be heard before it is read.
    [[nodiscard]] bool is_looking() const { return shared_->look != nullptr; }
    /// Returns the fault of a record that shows a plan to be wrong after it has given answers; else nothing.
    /// A follower starves.
    std::string hear(const Record& record, const Cursor& after);
    /// Notes that the last plan has given an answer.
    void use_plan() {
        if (last_->plan && last_->plan->start) last_->used = last_->plan;
    }

    /// Did at least half of the file's first records hold a pair each?
    [[nodiscard]] bool pairs_take_one_record() const { return shared_->pairs_take_one_record; }

private:
    /// The surveys of all the forms that are new among some records.
    struct Look {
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

    struct Shared {
        Dialect dialect;
        std::shared_ptr<Entry> table;  // All of a table's rows have this form.
        std::unordered_map<std::string, std::shared_ptr<Entry>> settled;
        std::size_t size = 0;  // Of those, roughly in bytes.
        Precedents precedents;
        bool pairs_take_one_record = false;
        std::unique_ptr<Look> look;
    };

    [[nodiscard]] std::shared_ptr<Entry> entry_for(const std::string& names) const;
    std::pair<const Form*, const Plan*> find_plan(const Record& record, const Cursor& after,
                                                  const SyntaxState& state);
    void look_ahead(const Record& record, Cursor after, SyntaxState state);
    void count(const Record& record, const Cursor& after, Look& look) const;
    void settle(const Look& look);

    const ReadOptions* options_;
    std::shared_ptr<Shared> shared_;
    bool follows_ = false;
    std::shared_ptr<Entry> last_;
    Plan guess_;
};

}  // namespace tilebase::detail
