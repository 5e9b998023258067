// One solution of a trace, as far as it has been read.
#pragma once

#include "query/grade/boards.hpp"
#include "query/grade/claims.hpp"

namespace tilebase::detail {

/// One that no board allows, unless a move leads from one to the other.
Slide slide_between(const Board& from, const Board& to, Metric metric);

inline bool one_move_on(const Board& from, const Board& to, Metric metric) {
    return slide_between(from, to, metric) != Slide();
}

/// Marked moves that may stand before the steps; but `Moves: U, D, L, R` only tells which there are.
bool is_opening_list(const Claim& claim);

class ShownSolution {
public:
    explicit ShownSolution(Metric metric) : metric_(metric) {}

    std::optional<Board> goal{};
    const Board* start = nullptr;
    const Board* last = nullptr;
    const ShownBoard* spoiled = nullptr;  ///< The first of its boards that cannot be read.
    bool start_shown = false;
    bool goal_echoed = false;
    bool backwards = false;

    [[nodiscard]] std::size_t steps() const { return steps_.size(); }
    [[nodiscard]] bool at_goal() const { return last != nullptr && *last == goal; }
    [[nodiscard]] bool reaches(const Board& board) const {
        return last != nullptr && one_move_on(*last, board, metric_);
    }

    // Of what has been said since the last step.
    [[nodiscard]] bool is_silent() const {
        return at_goal() ? !told_.move && !told_.denial : told_.claims.empty();
    }
    [[nodiscard]] bool is_denied() const { return told_.denial; }
    [[nodiscard]] bool has_a_move() const { return told_.move; }
    /// Has it moves that could be all of it?
    [[nodiscard]] bool is_told() const;
    [[nodiscard]] bool ended() const { return at_goal() || is_told() || is_denied(); }

    void hear(const Claim& claim);
    /// What has been said so far stands before its steps.
    void open();
    void step_to(const Board& board);

    [[nodiscard]] Answer answer() const;

private:
    struct Told {
        std::vector<const Claim*> claims;
        bool denial = false;
        bool move = false;
        bool list = false;
    };

    [[nodiscard]] Answer told_answer() const;
    [[nodiscard]] bool is_belied_by(const Claim& claim, const Path& shown) const;
    [[nodiscard]] bool is_belied_step_by_step() const;

    Metric metric_;
    std::vector<Slide> steps_;
    std::vector<const Claim*> opening_;
    std::vector<int> single_ways_;  // Of the moves that stand alone between its boards.
    Told told_;
    bool denied_above_ = false;
    bool tells_each_step_ = false;  // Moves stand between its boards, so no list of them ends it.
};

}  // namespace tilebase::detail
