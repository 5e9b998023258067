#include "query/grade/solution.hpp"

#include "core/moves.hpp"
#include "core/text.hpp"
#include "query/grade/moves.hpp"
#include "query/grade/play.hpp"

namespace tilebase::detail {

Slide slide_between(const Board& from, const Board& to, Metric metric) {
    if (from.shape() != to.shape() || from[to.blank()] == 0) return {};
    const Slide step(from[to.blank()], Slide::any_way);
    Board reached = from;
    if (play_steps(reached, {&step, 1}, metric) == 0 || reached != to) return {};
    const int change = to.blank() - from.blank();
    return {step.tile(), change >= from.columns() ? 0 : change <= -from.columns() ? 3 : change < 0 ? 1 : 2};
}

bool is_opening_list(const Claim& claim) {
    const std::vector<Slide>& steps = claim.answer.steps;
    const bool is_legend = steps.size() == 4 && std::ranges::all_of(steps, [&](Slide step) {
                               return step.tile() == 0 && std::ranges::count(steps, step) == 1;
                           });
    return claim.standing == Claim::Standing::Marked && claim.answer.has_moves() && !is_legend &&
           (steps.size() > 1 || steps[0].way() != Slide::any_way);
}

bool ShownSolution::is_told() const {
    return !tells_each_step_ && (told_.list || (told_.move && steps_.empty() && goal && reaches(*goal)));
}

void ShownSolution::hear(const Claim& claim) {
    told_.claims.push_back(&claim);
    told_.denial = told_.denial || claim.answer.says_unsolvable();
    told_.move = told_.move || claim.answer.has_moves();
    // An arrow alone only leads from one board to the next.
    const bool is_one =
        claim.answer.has_moves() && claim.answer.length == 1 && claim.standing == Claim::Standing::Bare;
    if (is_one && std::ranges::any_of(claim.text, is_letter)) {
        single_ways_.push_back(claim.answer.steps[0].way());
    }
    told_.list = told_.list || claim.answer.has_moves(2);
}

void ShownSolution::open() {
    for (const Claim* claim : told_.claims) {
        if (is_opening_list(*claim)) opening_.push_back(claim);
    }
    denied_above_ = told_.denial;
    told_ = {};
}

void ShownSolution::step_to(const Board& board) {
    tells_each_step_ = tells_each_step_ || told_.move;
    if (steps_.empty()) open();
    told_ = {};
    steps_.push_back(last != nullptr ? slide_between(*last, board, metric_) : Slide());
    last = &board;
}

/// The last that is marked or denies, or else the last of the best standing.
Answer ShownSolution::told_answer() const {
    const auto standing = [](const Claim* claim) {
        return claim->answer.says_unsolvable() ? Claim::Standing::Marked : claim->standing;
    };
    const Claim* best = *std::ranges::min_element(told_.claims.rbegin(), told_.claims.rend(), {}, standing);
    if (best->answer.kind != Answer::Kind::Unreadable) return best->answer;
    return {.remark = in_quotes(best->text) + " is neither moves nor \"no solution\""};
}

/// Does it start with a list of moves that is in no style that of the steps? One move is a list only if it is
/// marked, and there is one step.
bool ShownSolution::is_belied_by(const Claim& claim, const Path& shown) const {
    const auto is_tile = [&](Slide step) { return step.tile() < start->shape().cells(); };
    const bool may_be_one = steps_.size() == 1 && claim.standing == Claim::Standing::Marked;
    const std::string_view leading = leading_moves(claim.text);
    bool is_list = claim.answer.has_moves(2);
    for (const MoveStyle style : {MoveStyle::OfBlank, MoveStyle::OfTile, MoveStyle::Number}) {
        Answer told = read_answer(claim.text, {style, max_side, Metric::Single, true});
        if (!told.has_moves()) told = read_moves(leading, {style, max_side});
        if (path_of(*start, told.steps, metric_) == shown) return false;
        if (backwards && path_of(*last, told.steps, metric_) == reversed(shown)) return false;
        const bool is_one = may_be_one && told.has_moves() && style != MoveStyle::Number;
        is_list = is_list || ((told.has_moves(2) || is_one) && std::ranges::all_of(told.steps, is_tile));
    }
    return is_list;
}

/// Is a direction named for each step, and are they neither the blank's nor the tiles'?
bool ShownSolution::is_belied_step_by_step() const {
    if (backwards || single_ways_.size() != steps_.size() ||
        std::ranges::count(single_ways_, Slide::any_way) != 0) {
        return false;
    }
    return !std::ranges::equal(single_ways_, steps_, {}, {}, &Slide::way) &&
           !std::ranges::equal(single_ways_, steps_, {}, {}, [](Slide step) { return 3 - step.way(); });
}

Answer ShownSolution::answer() const {
    if (spoiled != nullptr) {
        return {.remark =
                    formatted("the board on line {} cannot be read: {}", spoiled->line, spoiled->fault)};
    }
    if (steps_.empty() && !is_silent()) return told_answer();
    if (steps_.empty() && denied_above_) return {Answer::Kind::Distance, unsolvable};
    if (!steps_.empty() && std::ranges::count(steps_, Slide()) == 0) {
        if (is_belied_step_by_step()) {
            return {.remark = "the moves beside the boards are not those that the boards show"};
        }
        const Path shown = path_of(*start, steps_, metric_).value();
        for (const auto* claims : {&opening_, &told_.claims}) {
            const auto wrong = std::ranges::find_if(
                *claims, [&](const Claim* claim) { return is_belied_by(*claim, shown); });
            if (wrong == claims->end()) continue;
            return {.remark = formatted("the moves {} are not those that the boards show",
                                        in_quotes((*wrong)->text))};
        }
    }
    return {Answer::Kind::Moves, std::ssize(steps_), steps_};
}

}  // namespace tilebase::detail
