#include "query/grade/agreement.hpp"

#include <map>
#include <set>

#include "core/moves.hpp"
#include "query/grade/mentions.hpp"
#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

using Mentions = std::vector<Mention>;
using Topic = Mention::Kind;

/// All that is said of one solution, by kind.
struct Testimony {
    explicit Testimony(const Account& account) : steps(account.steps_shown) {
        for (const Passage& passage : account.passages) {
            at = passage.at;
            std::string_view rest = passage.text;
            for (const Claim& claim : passage.claims) {
                const bool is_glossed =
                    claim.answer.has_moves() && claim.answer.length == 2 && contains(claim.text, '(');
                if (is_glossed && steps > 0) continue;  // `D (down)` is one move.
                hear(claim);
                if (!claim.answer.has_moves(2) || claim.text.data() < rest.data()) continue;
                // A list is not heard again move by move.
                hear(std::string_view(rest.data(), claim.text.data()));
                rest = {text_end(claim.text), text_end(rest)};
            }
            hear(rest);
        }
        hear_singles();
    }

    /// Labelled single moves that recur are each their step's, unless lists grow or shrink between them.
    /// One alone under the goal is given as the whole path.
    void hear_singles() {
        const auto is_before_goal = [&](const Mention& said) { return said.at < steps; };
        const auto is_between = [&](const Mention& list) { return list.at >= 0 && list.at < steps; };
        const bool recur = singles.size() > 1 && std::ranges::none_of(lists, is_between);
        for (const auto& [claim, place] : singles) {
            const bool is_all = singles.size() == 1 && place == steps && claim->is_marked();
            if (is_all && std::ranges::none_of(moves, is_before_goal)) doubts.push_back(claim);
            at = place;
            if (recur || claim->says_answer) hear(claim->text);
        }
        std::ranges::stable_sort(moves, {}, &Mention::at);
    }

    void add(Mention mention) {
        mention.at = at;
        (mention.kind == Topic::Move   ? moves
         : mention.kind == Topic::List ? lists
                                       : counts)
            .push_back(mention);
    }

    void hear(std::string_view text) {
        for (const Mention& mention : mentions_in(text)) add(mention);
    }

    void hear(const Claim& claim) {
        const Answer& said = claim.answer;
        const bool denies = said.says_unsolvable() && claim.standing != Claim::Standing::Labelled;
        if (denies || !said.remark.empty()) return doubts.push_back(&claim);
        if (said.is_count()) return add({Topic::Count, claim.whole, static_cast<int>(said.length)});
        // One move is a list only if it is marked, and could be the whole path.
        const bool is_one = said.has_moves() && said.length == 1;
        if (!is_one || (claim.is_marked() && steps <= 1)) {
            const bool may_be_menu = !claim.is_marked() && at <= 0 && steps > 0;
            add({.kind = Topic::List, .text = claim.text, .is_loose = may_be_menu});
        } else if (said.steps[0].way() == Slide::any_way) {
            // Under the goal, a lone number is a figure, unless the other steps have theirs.
            if (at == steps && moves.empty()) return;
            add({Topic::Move, claim.text, said.steps[0].tile(), Slide::any_way, true});
        } else if (claim.standing != Claim::Standing::Bare) {
            singles.emplace_back(&claim, at);
        }
    }

    std::int64_t steps;
    std::int64_t at = 0;
    Mentions moves;
    Mentions lists;
    Mentions counts;
    std::vector<std::pair<const Claim*, std::int64_t>> singles;
    std::vector<const Claim*> doubts;  ///< "No solution", and moves with a count that is not theirs.
};

/// Is it a list of moves that in no style tells this path? If no step is shown, another of the same length to
/// the same board will do.
bool belies(const Mention& list, const Account& account, const Path& path, const Board& end, bool has_menus,
            Metric metric) {
    const Board& start = *account.start;
    const std::size_t moves = account.answer.steps.size();
    bool is_list = false;
    for (const MoveStyle style : {MoveStyle::OfBlank, MoveStyle::OfTile, MoveStyle::Number}) {
        Answer told = read_answer(list.text, {style, max_side, Metric::Single, true});
        if (!told.has_moves()) told = read_moves(leading_moves(list.text), {style, max_side});
        const std::optional<Path> way = path_of(start, told.steps, metric);
        const bool is_as_good =
            account.steps_shown == 0 && way && told.steps.size() == moves && play(start, *way) == end;
        if (way == path || is_as_good) return false;
        const auto back = account.backwards ? path_of(end, told.steps, metric) : std::nullopt;
        if (back && reversed(*back) == path) return false;
        if (is_choice(told.steps, list.is_loose || has_menus, has_menus ? 0 : moves)) return false;
        // Numbers with no mark may be figures.
        const bool may_be_figures = style == MoveStyle::Number && (list.is_loose || !told.has_moves(2));
        const bool has_tiles =
            std::ranges::all_of(told.steps, [&](Slide step) { return step.tile() < start.shape().cells(); });
        is_list =
            is_list || (told.has_moves(account.steps_shown <= 1 ? 1 : 2) && has_tiles && !may_be_figures);
    }
    return is_list;
}

/// Where the blank goes. A direction that is nobody's is the blank's, or if `turned` the tile's.
int way_of_blank(const Mention& move, bool turned) {
    const bool is_of_tile = move.number > 0 || (move.number < 0 && turned);
    return is_of_tile && move.way != Slide::any_way ? 3 - move.way : move.way;
}

/// Numbers that count the steps name no tile, and nor does the board's size above each board.
void drop_numbering(Mentions& moves, const Account& account) {
    for (const auto& counting : {std::pair(0, 1), {1, 1}, {2, 1}, {account.start->columns(), 0}}) {
        const int first = counting.first;
        const int rise = counting.second;
        const auto is_in_turn = [&](const Mention& move) {
            return move.is_loose && move.number == first + rise * move.at;
        };
        std::map<std::int64_t, bool> in_turn;  // For each step that has a number.
        for (const Mention& move : moves) {
            if (move.is_loose && move.at >= 0 && move.at < account.steps_shown) {
                in_turn[move.at] |= is_in_turn(move);
            }
        }
        if (!std::ranges::all_of(in_turn, [](const auto& step) { return step.second; })) continue;
        std::map<std::int64_t, bool> is_numbered;
        for (Mention& move : moves) {
            const bool numbers_next_start =
                move.is_loose && move.at == account.steps_shown && move.number == first - 1;
            // A step has one number of its own. The same again is its tile.
            const bool numbers_step = is_in_turn(move) && !std::exchange(is_numbered[move.at], true);
            if (numbers_step || numbers_next_start) move.number = -1;
        }
        break;
    }
    std::erase_if(moves, [](const Mention& move) { return move.number <= 0 && move.way == Slide::any_way; });
}

/// The first that does not tell its step, in the style in which most do; or null.
template <class Index>
const Mention* false_move(std::span<const Mention> moves, std::span<const Slide> steps,
                          const Index& step_of) {
    const auto first_false = [&](bool turned) {
        return std::ranges::find_if_not(moves, [&](const Mention& move) {
            const auto step = static_cast<std::size_t>(step_of(move));
            if (step >= steps.size() || (move.number > 0 && move.number != steps[step].tile())) return false;
            return move.way == Slide::any_way || way_of_blank(move, turned) == steps[step].way();
        });
    };
    const auto found = std::max(first_false(false), first_false(true));
    return found == moves.end() ? nullptr : &*found;
}

/// One that the boards belie, or nothing. Moves stand all above their boards or all below; or, if
/// `moves_lead`, each above the board that it is made on.
std::optional<Mention> false_step(Mentions moves, const Account& account, bool moves_lead) {
    const std::span<const Slide> steps = account.answer.steps;
    const std::int64_t last = account.steps_shown;
    drop_numbering(moves, account);
    Mentions beside;
    for (auto first = moves.begin(), end = first; first != moves.end(); first = end) {
        end = std::find_if(first, moves.end(), [&](const Mention& move) { return move.at != first->at; });
        const std::span<const Mention> group(first, end);
        const auto with_ways =
            std::ranges::count_if(group, [](const Mention& move) { return move.way != Slide::any_way; });
        const bool tells_all = last > 1 && std::ssize(group) == last && with_ways % last == 0;
        if (tells_all && (first->at < 0 || first->at == last)) {
            const Mention* wrong =
                false_move(group, steps, [&](const Mention& move) { return &move - group.data(); });
            if (wrong != nullptr) return *wrong;
            continue;
        }
        // Several directions, or several tiles, are a menu.
        const Mention* named = &*std::ranges::max_element(group, {}, &Mention::number);
        const Mention* directed = &*std::ranges::min_element(group, {}, &Mention::way);
        const bool is_one_move = std::ranges::all_of(group, [&](const Mention& move) {
            const bool is_same_way =
                move.way == Slide::any_way || way_of_blank(move, false) == way_of_blank(*directed, false);
            return is_same_way && (move.number <= 0 || move.number == named->number);
        });
        if (is_one_move && first->at >= 0) beside.insert(beside.end(), first, end);
    }
    const auto fit = [&](std::span<const Mention> some, int shift) {
        return false_move(some, steps, [&](const Mention& move) { return move.at + shift; }) == nullptr;
    };
    const auto closing = std::ranges::find(beside, last, &Mention::at);
    if (closing != beside.end() && fit(beside, -1)) return std::nullopt;
    if (moves_lead && fit({beside.begin(), closing}, 1)) return std::nullopt;
    // Under the goal, a sentence may tell again which tile was the last to move.
    const Mention* wrong = false_move(beside, steps, [&](const Mention& move) {
        return move.number > 0 ? std::min(move.at, last - 1) : move.at;
    });
    return wrong != nullptr ? std::optional(*wrong) : std::nullopt;
}

/// What is wrong with the moves that the text tells, or nothing.
std::string false_moves(const Account& account, const Testimony& said, bool moves_lead, Metric metric) {
    const Answer& answer = account.answer;
    const auto is_between_steps = [&](const Mention& list) {
        return list.at > 0 && list.at < account.steps_shown;
    };
    const auto is_list = [](const Mention& list) {
        return !list.is_loose && read_answer(list.text, {}).has_moves(2);
    };
    if (answer.says_unsolvable() && std::ranges::any_of(said.lists, is_list)) {
        return "the text gives moves, and also says that there is no solution";
    }
    const auto path = answer.kind == Answer::Kind::Moves && account.start != nullptr
                          ? path_of(*account.start, answer.steps, metric)
                          : std::nullopt;
    if (!path) return "";
    if (!said.doubts.empty()) {
        const Claim& doubt = *said.doubts[0];
        return doubt.answer.remark.empty() ? "the text gives moves, and also says " + in_quotes(doubt.text)
                                           : doubt.answer.remark;
    }
    const bool has_menus = std::ranges::any_of(said.lists, [&](const Mention& list) {
        return is_between_steps(list) && read_moves(list.text, {}).has_moves(2);
    });
    const Board end = play(*account.start, *path);
    for (const Mention& list : said.lists) {
        if (is_between_steps(list) || !belies(list, account, *path, end, has_menus, metric)) continue;
        return formatted("the moves {} are not those that {}", in_quotes(list.text),
                         account.steps_shown > 0 ? "the boards show" : "the text gives elsewhere");
    }
    const auto step = account.steps_shown == 0 || account.backwards
                          ? std::nullopt
                          : false_step(said.moves, account, moves_lead);
    return step ? in_quotes(stripped(step->text)) + " is not the move that the boards show" : "";
}

/// A count is known again by the letters of its label.
std::string name_of_count(const Mention& count) {
    std::string name;
    std::ranges::copy_if(count.text, std::back_inserter(name), is_letter);
    return name.ends_with('s') ? name.substr(0, name.size() - 1) : name;
}

/// Those that stand before the first step or after the last, and do not recur at the boards. At the end of
/// the text, one more than there are boards is a total too.
Mentions totals_of(Mentions counts, std::int64_t steps, bool ends_text) {
    struct Seen {
        std::int64_t times = 0;
        bool is_between = false;
        const char* last = nullptr;
    };
    std::map<std::string, Seen> seen;
    for (const Mention& count : counts) {
        Seen& own = seen[name_of_count(count)];
        own = {own.times + 1, own.is_between || (count.at >= 0 && count.at < steps), count.text.data()};
    }
    std::erase_if(counts, [&](const Mention& count) {
        const auto [times, is_between, last] = seen[name_of_count(count)];
        const bool recurs = is_between && times >= std::max<std::int64_t>(steps, 2);
        const bool is_spare = ends_text && times == steps + 2 && count.text.data() == last;
        return (count.at > 0 && count.at < steps) || (recurs && !is_spare);
    });
    return counts;
}

bool is_length(const Mention& count, const Answer& answer, Metric metric) {
    if (answer.kind != Answer::Kind::Moves) return false;
    const bool counts_pushes = metric == Metric::Multi && count.number == count_pushes(answer.steps);
    const bool is_only_tile =
        answer.steps.size() == 1 && answer.steps[0] == Slide(count.number, Slide::any_way);
    return count.number == answer.length || (count.is_loose && count.number == answer.length + 1) ||
           counts_pushes || is_only_tile;
}

}  // namespace

bool is_choice(std::span<const Slide> list, bool may_be_any, std::size_t moves) {
    const bool all_differ = list.size() <= 4 && std::ranges::all_of(list, [&](Slide step) {
                                return step.tile() == 0 && std::ranges::count(list, step) == 1;
                            });
    if (!all_differ || list.size() < 2) return false;
    const bool is_legend = list.size() == 4 && (moves != 4 || list[0].way() + list[1].way() == 3);
    return is_legend || (may_be_any && list.size() != moves);
}

std::vector<Answer> agreed_answers(std::vector<Account> accounts, Metric metric) {
    std::vector<std::string> faults(accounts.size());
    // What stands above the first start shows what stands above the others.
    std::set<std::string> leads;
    bool moves_lead = false;
    for (std::size_t i = 0; i < accounts.size(); ++i) {
        const Account& account = accounts[i];
        if (account.answer.kind == Answer::Kind::Unreadable) continue;
        Testimony said(account);
        if (i == 0) {
            moves_lead = std::ranges::any_of(
                said.moves, [](const Mention& move) { return move.at < 0 && move.way != Slide::any_way; });
        }
        if (faults[i].empty()) faults[i] = false_moves(account, said, moves_lead, metric);
        for (const Mention& count :
             totals_of(std::move(said.counts), account.steps_shown, i + 1 == accounts.size())) {
            if (i == 0 && count.at < 0) leads.insert(name_of_count(count));
            const std::size_t other = count.at == account.steps_shown && i + 1 < accounts.size() ? i + 1 : i;
            if (is_length(count, account.answer, metric) ||
                is_length(count, accounts[other].answer, metric)) {
                continue;
            }
            const std::size_t owner = leads.contains(name_of_count(count)) ? other : i;
            const Answer& answer = accounts[owner].answer;
            if (answer.kind != Answer::Kind::Moves || !faults[owner].empty()) continue;
            faults[owner] = formatted("the text says {}, but shows {}", in_quotes(count.text),
                                      counted(answer.length, "move"));
        }
    }
    std::vector<Answer> answers;
    for (std::size_t i = 0; i < accounts.size(); ++i) {
        // A solution that is wrong anyway keeps the verdict that tells more.
        const bool stands = faults[i].empty() || !accounts[i].may_be_right;
        answers.push_back(stands ? std::move(accounts[i].answer) : Answer{.remark = std::move(faults[i])});
    }
    return answers;
}

}  // namespace tilebase::detail
