// Holds all that a trace says of each solution against that solution.
#pragma once

#include "query/grade/claims.hpp"

namespace tilebase::detail {

/// Some text beside the boards, and the claims in it.
struct Passage {
    std::string_view text;
    std::span<const Claim> claims;
    std::int64_t at;  ///< How many steps are shown before it; -1 if it stands above the start.
};

struct Account {
    Answer answer;  ///< What the boards show, or else what the text gives.
    const Board* start = nullptr;
    std::int64_t steps_shown = 0;
    bool backwards = false;
    bool may_be_right = false;  ///< It denies that there is a solution, or leads to the goal.
    std::vector<Passage> passages{};
};

/// Is the list a choice of directions, beside a path of so many moves? In one, no direction comes twice.
/// Unless it `may_be_any`, it has all four.
bool is_choice(std::span<const Slide> list, bool may_be_any, std::size_t moves);

/// The answers, with an unreadable one for each that its text contradicts.
std::vector<Answer> agreed_answers(std::vector<Account> accounts, Metric metric);

}  // namespace tilebase::detail
