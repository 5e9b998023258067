#pragma once

#include <atomic>

#include "core/board.hpp"
#include "query/grade/grade.hpp"

namespace tilebase::detail {

/// The first puzzles and their answers, from which to tell whether they were meant for other flags.
class Evidence {
public:
    explicit Evidence(Metric metric) : metric_(metric) {}

    using Hear = std::function<void(const Board& board, const Board& goal, const Answer&)>;
    /// Reads some answers again by a rubric, for the goal of this name or else their own.
    using Reread = std::function<void(std::optional<GoalName>, const Rubric&, const Hear&)>;

    /// It keeps fewer of those that are long, or must be searched for.
    void add(Reread reread, std::size_t answers, std::size_t bytes, bool searches);
    void add(const Board& board, const Board& goal, bool has_goal, std::string_view answer, bool searches);
    /// Any thread may ask this, though only one at a time may add.
    [[nodiscard]] bool is_full() const { return weight_ >= 1000; }

    /// A sentence that names the `--goal` and `--moves` under which most would reach the goal; or nothing.
    [[nodiscard]] std::string hint(const Tablebase& tables, const Rubric& rubric, int threads) const;

private:
    /// How many are right. If `any` way to the goal counts, only a claimed distance takes a search.
    [[nodiscard]] std::size_t count_right(const Tablebase& tables, std::optional<GoalName> goal,
                                          const Rubric& rubric, bool any) const;

    Metric metric_;
    std::vector<Reread> kept_;
    std::size_t answers_ = 0;
    std::atomic<std::size_t> weight_ = 0;
};

}  // namespace tilebase::detail
