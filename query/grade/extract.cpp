#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "core/cells.hpp"
#include "query/grade/answer.hpp"
#include "query/grade/claims.hpp"
#include "query/grade/grade.hpp"
#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

/// The number that a claim may be a count of moves by. Among tiles, a lone one may be either.
std::optional<std::int64_t> count_of(const Claim& claim) {
    if (claim.answer.kind == Answer::Kind::Unreadable || claim.answer.has_moves(2)) return std::nullopt;
    const Answer answer = claim.answer.is_count() ? claim.answer : read_unlabelled(claim.text, {});
    return answer.is_count() ? std::optional(answer.length) : std::nullopt;
}

/// Do they stand in one report: with nothing between them, or for a figure only labelled lines?
bool stand_together(const Claim& count, const Claim& other) {
    const auto [first, last] =
        std::minmax(count.whole, other.whole, [](auto a, auto b) { return a.data() < b.data(); });
    for (std::string_view between(std::min(text_end(first), last.data()), last.data()); !between.empty();) {
        const std::string_view line = take_line_of(between);
        const bool may_be_between = !count.says_answer && label_end(line) != npos;
        if (!may_be_between && std::ranges::any_of(line, is_alphanumeric)) return false;
    }
    return true;
}

/// Hears the claims from the last to the first, and keeps those that may decide.
struct Choice {
    /// Has it heard enough?
    bool hear(Claim& claim) {
        if (claim.standing == Claim::Standing::Withdrawal) {
            if (!best) best = std::move(claim);
            withdrawn = true;
            return !needs_more;
        }
        const Answer& answer = claim.answer;
        const bool is_spoiled = answer.kind == Answer::Kind::Unreadable && starts_like_moves(claim.text);
        const bool is_list = answer.has_moves(2) || is_spoiled;
        if (!list && is_list) list = claim;
        if (!single && answer.has_moves()) single = claim;
        if (!denial && answer.says_unsolvable()) denial = claim;
        const bool outranks = !best || (!withdrawn && order(claim) < order(*best));
        if (outranks) {
            needs_more = count_of(claim) || (answer.kind == Answer::Kind::Moves && answer.length == 0);
            best = std::move(claim);
        }
        return best->standing == Claim::Standing::Marked && (!needs_more || list);
    }

    Claim& chosen() {
        const std::optional<std::int64_t> count = count_of(*best);
        const auto has_that_length = [&](const std::optional<Claim>& moves) {
            return moves && moves->answer.has_moves() && moves->answer.length == count;
        };
        const auto is_beside = [&](const std::optional<Claim>& other) {
            return other && stand_together(*best, *other);
        };
        if (count == 1 && has_that_length(single)) return *single;
        if (has_that_length(list)) return *list;
        const bool says_no_moves = needs_more && best->answer.length == 0;
        if (says_no_moves && is_beside(denial)) return *denial;
        if (count && is_beside(list)) {
            best->answer = {.remark =
                                formatted("the length {} stands beside {}, which is no list of so many moves",
                                          *count, in_quotes(list->text))};
        }
        return *best;
    }

    /// Under a label that is no mark, moves come before a count.
    static std::pair<Claim::Standing, bool> order(const Claim& claim) {
        return {claim.standing, claim.standing == Claim::Standing::Labelled && claim.answer.is_count()};
    }

    std::optional<Claim> best;
    bool needs_more = false;  ///< It is a count, or no moves.
    bool withdrawn = false;
    // The last of each kind.
    std::optional<Claim> list;
    std::optional<Claim> single;
    std::optional<Claim> denial;
};

Extracted extract_one(std::string_view text, Notation notation) {
    std::array<std::string, 2> rooms;
    text = without_thinking(without_colours(text, rooms[0]), rooms[1]);
    Choice choice;
    visit_claims(text, notation, Among::Prose, [&](Claim& claim) { return choice.hear(claim); });
    if (!choice.best) {
        return {{}, {.remark = "no answer was found: none is marked, and no line holds only one"}};
    }
    Claim& claim = choice.chosen();
    return {std::string(trim(claim.text, " \t\r\n*`")), std::move(claim.answer)};
}

/// Hears a JSON list.
struct Turns : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Turns> {
    // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
    bool Default() { return has_others = true; }
    bool StartArray() { return !std::exchange(started, true) || Default(); }
    static bool EndArray(rapidjson::SizeType) { return true; }
    bool String(const char* text, rapidjson::SizeType size, bool) {
        ++count;
        if (game.answer.kind != Answer::Kind::Moves) return true;
        const Extracted turn = extract_one({text, size}, notation);
        if (!turn.answer.has_moves()) {
            game = {{}, {.remark = formatted("turn {} holds no move", count)}};
            return true;
        }
        *game.text += (count == 1 ? "" : " ") + *turn.text;
        game.answer.length += turn.answer.length;
        game.answer.steps.insert(game.answer.steps.end(), turn.answer.steps.begin(), turn.answer.steps.end());
        return true;
    }
    bool Null() { return String("", 0, false); }
    // NOLINTEND(readability-identifier-naming)

    Notation notation;
    Extracted game{"", {Answer::Kind::Moves}};
    bool started = false;
    bool has_others = false;  ///< Than texts.
    std::uint64_t count = 0;
};

}  // namespace

Extracted extract(std::string_view text, Notation notation) {
    const std::string_view content = stripped(text);
    if (is_missing(content)) return {{}, {Answer::Kind::Missing}};
    if (content.starts_with('[') && content.ends_with(']')) {
        Turns turns;
        turns.notation = notation;
        rapidjson::MemoryStream stream(content.data(), content.size());
        if (!rapidjson::Reader().Parse<rapidjson::kParseIterativeFlag>(stream, turns).IsError() &&
            turns.count > 0) {
            return turns.has_others ? Extracted{std::string(content), read_answer(content, notation)}
                                    : std::move(turns.game);
        }
    }
    return extract_one(text, notation);
}

}  // namespace tilebase::detail
