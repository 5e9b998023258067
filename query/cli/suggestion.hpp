#pragma once

#include "query/input/plan/puzzle.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// The first puzzles and their answers, from which to tell whether they were meant for other flags.
class Evidence {
public:
    /// It keeps fewer of those that must be searched for.
    void add(const Board& board, const Board& goal, bool has_goal, std::string_view answer, bool searches);
    [[nodiscard]] bool is_full() const { return weight_ >= 1000; }

    /// The `--goal` and `--moves` under which most would be right, each after a space; or nothing.
    [[nodiscard]] std::string better_flags(const Tablebase& tables, const Rubric& rubric, int threads) const;

private:
    std::vector<Puzzle> puzzles_;
    int weight_ = 0;
};

}  // namespace tilebase::detail
