#include "query/solve/grade/extract.hpp"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "core/missing.hpp"
#include "query/solve/grade/claims.hpp"
#include "query/solve/grade/words.hpp"
#include "query/solve/grade/wrappings.hpp"

namespace tilebase::detail {
namespace {

/// The number that a claim may be a count of moves by. Among tiles, a lone one may be either.
std::optional<std::int64_t> count_of(const Claim& claim) {
    if (claim.answer.kind == Answer::Kind::Unreadable || claim.answer.has_moves(2)) return std::nullopt;
    const Answer answer = claim.answer.is_count() ? claim.answer : read_unlabelled(claim.text, {});
    return answer.is_count() ? std::optional(answer.length) : std::nullopt;
}

/// Does nothing but space stand between them?
bool are_neighbours(std::string_view one, std::string_view other) {
    if (other.data() < one.data()) std::swap(one, other);
    const char* const end = one.data() + one.size();
    return end >= other.data() || std::none_of(end, other.data(), is_alphanumeric);
}

Extracted extract_one(std::string_view text, Notation notation) {
    std::string room;
    text = without_thinking(text, room);
    std::optional<Claim> best;
    std::optional<Claim> list;    // The last of several moves,
    std::optional<Claim> single;  // and the last of any.
    // Under a label that is no mark, moves come before a count.
    const auto order = [](const Claim& claim) {
        return std::pair(claim.standing,
                         claim.standing == Claim::Standing::Labelled && claim.answer.is_count());
    };
    bool is_count = false;
    visit_claims(text, notation, Among::Prose, [&](Claim& claim) {
        if (!list && claim.answer.has_moves(2)) list = claim;
        if (!single && claim.answer.has_moves()) single = claim;
        if (!best || order(claim) < order(*best)) {
            is_count = count_of(claim).has_value();
            best = std::move(claim);
        }
        return best->standing == Claim::Standing::Marked && (!is_count || list);
    });
    if (!best) return {{}, {.remark = "no answer was found: none is marked, and no line holds only one"}};

    const std::optional<std::int64_t> count = count_of(*best);
    const bool contradicts = count && list && list->standing != Claim::Standing::Labelled &&
                             are_neighbours(list->whole, best->whole);
    if (count == 1 && single && single->answer.length == 1) {
        best = std::move(single);
    } else if (count && list && list->answer.length == count) {
        best = std::move(list);
    } else if (contradicts) {
        best->answer = {.remark = formatted("the answer is {}, beside a list of {}", *count,
                                            counted(list->answer.length, "move"))};
    }
    const std::string_view shown = trim(best->text, " \t\r\n*`");
    return {std::string(shown), std::move(best->answer)};
}

/// Hears a JSON list of texts, and stops at anything else.
struct Turns : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Turns> {
    // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
    static bool Default() { return false; }
    bool StartArray() { return !std::exchange(started, true); }
    static bool EndArray(rapidjson::SizeType size) { return size > 0; }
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
    std::uint64_t count = 0;
};

}  // namespace

Extracted extract(std::string_view text, Notation notation) {
    const std::string_view content = trim(text, " \t\r\n");
    if (is_missing(content)) return {{}, {Answer::Kind::Missing}};
    if (content.starts_with('[') && content.ends_with(']')) {
        Turns turns;
        turns.notation = notation;
        rapidjson::MemoryStream stream(content.data(), content.size());
        if (!rapidjson::Reader().Parse(stream, turns).IsError()) return std::move(turns.game);
    }
    return extract_one(text, notation);
}

}  // namespace tilebase::detail
