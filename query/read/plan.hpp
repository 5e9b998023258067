// Which field is the start, and which the goal. One plan serves every record of a form, whatever it holds.
#pragma once

#include <map>

#include "query/read/form.hpp"

namespace tilebase::detail {

struct Plan {
    /// Places in the form. A record that has only a goal has it as its start, in the role of a goal.
    std::optional<std::size_t> start;
    std::optional<std::size_t> goal;
    /// In a doubt, the places that could be the start, or the goal.
    std::vector<std::size_t> rivals;
    /// Those that are called a goal, and held none in the first records.
    std::vector<std::size_t> unused_goals;
};

/// For the names that held boards under a file's other plans: the role that each had.
using Precedents = std::map<std::string, Role>;

/// What each place holds, over the first records of one form.
class Survey {
public:
    Survey(const Form& form, const ReadOptions& options) : form_(form), options_(options) {}

    void add(const Record& record);

    [[nodiscard]] int records() const { return records_; }
    /// Has any place that could be the start held a legal board? Until then, a plan is no more than a guess
    /// at which fault to name.
    [[nodiscard]] bool has_boards() const { return has_boards_; }

    /// The legal ones, in all places.
    [[nodiscard]] int boards() const { return boards_; }

    [[nodiscard]] Plan plan(const Precedents& precedents) const;
    void remember(const Plan& plan, Precedents& precedents) const;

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

    void tally(const Place& place, const Texts& texts, const Stated& stated, const std::optional<Board>& goal,
               Tally& tally) const;
    void tally_large(std::string_view text, const Cells& cells, Tally& tally) const;
    void tally_other(const Name& said, std::string_view text, const Cells& cells, bool date,
                     Tally& tally) const;
    [[nodiscard]] Tally at(std::size_t place) const {
        return place < tallies_.size() ? tallies_[place] : Tally{};
    }
    [[nodiscard]] bool may_start(std::size_t place) const;
    [[nodiscard]] bool is_spoiled(std::size_t place) const;
    [[nodiscard]] bool is_goal(std::size_t place) const;
    [[nodiscard]] std::optional<std::size_t> likeliest(const Places& places) const;
    void choose_start(Places starts, const Places& others, Plan& plan) const;
    void add_spoiled(const Places& others, Places& starts) const;
    void settle(const Places& starts, Plan& plan) const;

    const Form& form_;
    const ReadOptions& options_;
    std::vector<Tally> tallies_;  // For the places that any record has reached.
    int records_ = 0;
    int boards_ = 0;
    bool has_boards_ = false;
};

}  // namespace tilebase::detail
