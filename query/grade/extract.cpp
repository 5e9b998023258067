#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "core/cells.hpp"
#include "query/grade/boards.hpp"
#include "query/grade/claims.hpp"
#include "query/grade/grade.hpp"
#include "query/grade/mentions.hpp"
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

/// Do they say the same, as far as that shows without the puzzle? A numbered list may be only the start of
/// the answer, with prose between its moves.
bool agrees(const Claim& claim, const Answer& answer) {
    const Answer& said = claim.answer;
    if (said.kind != Answer::Kind::Moves || answer.kind != Answer::Kind::Moves ||
        count_of(claim) == answer.length) {
        return said.kind != Answer::Kind::Unreadable &&
               count_of(claim).value_or(said.length) == answer.length;
    }
    const auto [own, other] = std::ranges::mismatch(said.steps, answer.steps, [](Slide a, Slide b) {
        const bool same_tile = a.tile() == b.tile() || a.tile() == 0 || b.tile() == 0;
        return same_tile && (a.way() == b.way() || std::max(a.way(), b.way()) == Slide::any_way);
    });
    return own == said.steps.end() && (other == answer.steps.end() || said.numbered_from == 1);
}

bool is_list(const Claim& claim) {
    return claim.answer.has_moves(2) ||
           (claim.answer.kind == Answer::Kind::Unreadable && starts_like_moves(claim.text));
}

/// Is the line under the rows of a grid that still lacks some?
bool is_in_a_grid(std::string_view above) {
    take_last_line(above);
    int rows = 0;
    int width = 0;
    for (std::string_view line; !trim(line = take_last_line(above)).empty();) {
        if (std::ranges::none_of(line, is_alphanumeric)) continue;
        if (rows == 0) width = bare_row_width(line);
        if (width < 2 || bare_row_width(line) != width) break;
        ++rows;
    }
    return rows > 0 && rows % width != 0;
}

/// The claims that may decide, from the last to the first: those back to a strong mark that is no count.
std::vector<Claim> gather(std::string_view text, Notation notation) {
    std::vector<Claim> claims;
    const char* board_below = nullptr;
    const char* looked_to = text_end(text);
    std::optional<const char*> first_board;
    int lone_moves = 0;
    const auto is_step_or_cell = [&](const Claim& claim) {
        if (claim.answer.says_unsolvable()) return false;
        lone_moves +=
            static_cast<int>(claim.answer.has_moves() && claim.answer.length == 1 && !count_of(claim));
        const char* start = claim.whole.data();
        if (board_below == nullptr) {
            board_below =
                find_board({text_end(claim.whole), std::exchange(looked_to, start)}, notation.style);
        }
        if (board_below != nullptr && !first_board) first_board = find_board(text, notation.style);
        if (board_below != nullptr && *first_board < start) return true;
        return claims.empty() && count_of(claim) && is_in_a_grid({text.data(), start});
    };
    visit_claims(text, notation, Among::Prose, [&](Claim& claim) {
        const Claim::Standing standing = claim.standing;
        // `Let us check the path:` marks nothing that could be an answer.
        const bool says_nothing =
            claim.text.empty() || (claim.answer.kind == Answer::Kind::Unreadable && !is_list(claim));
        const bool is_prose = standing == Claim::Standing::Weak && says_nothing && !claim.says_answer;
        if (is_prose || (standing == Claim::Standing::Bare && is_step_or_cell(claim))) return false;
        const bool may_have_moves =
            count_of(claim) || (claim.answer.kind == Answer::Kind::Moves && claim.answer.length == 0);
        // Of two that differ, one disagrees with any answer, so no more of their kind need be kept.
        const auto is_alike = [&](const Claim& kept) {
            return kept.standing == standing && kept.answer.kind == claim.answer.kind &&
                   kept.answer.has_moves(2) == claim.answer.has_moves(2);
        };
        const auto alike = std::ranges::count_if(claims, is_alike);
        if (alike == 0 || (alike == 1 && !agrees(claim, std::ranges::find_if(claims, is_alike)->answer))) {
            claims.push_back(std::move(claim));
        }
        return standing == Claim::Standing::Withdrawal ||
               (standing == Claim::Standing::Strong && !may_have_moves);
    });
    // Moves that stand one by one are steps, even if the text ends before the board of the last.
    std::erase_if(claims, [&](const Claim& claim) {
        return lone_moves > 1 && claim.standing == Claim::Standing::Bare && claim.answer.has_moves() &&
               claim.answer.length == 1;
    });
    return claims;
}

/// The last of the best standing; but moves outrank a count that is their length.
Claim& choose(std::vector<Claim>& claims) {
    Claim& best = *std::ranges::min_element(claims, {}, [](const Claim& claim) {
        return std::pair(claim.standing,
                         claim.standing == Claim::Standing::Labelled && claim.answer.is_count());
    });
    const std::optional<std::int64_t> count = count_of(best);
    const auto moves = std::ranges::find_if(claims, [&](const Claim& claim) {
        return is_list(claim) || (count == 1 && claim.answer.has_moves());
    });
    if (count && moves != claims.end() && moves->answer.has_moves() && moves->answer.length == count) {
        return *std::ranges::min_element(claims, {}, [&](const Claim& claim) {
            return std::pair(!claim.answer.has_moves(count == 1 ? 1 : 2), claim.standing);
        });
    }
    const auto denial = std::ranges::find_if(claims, &Answer::says_unsolvable, &Claim::answer);
    const bool is_empty = best.answer.length == 0 && best.answer.kind != Answer::Kind::Unreadable;
    return is_empty && denial != claims.end() && stand_together(best, *denial) ? *denial : best;
}

/// Must the other claim agree with the one that is chosen? An earlier draft need not.
bool binds(const Claim& other, const Claim& chosen) {
    const bool is_later = other.whole.data() > chosen.whole.data();
    const bool gives_solution =
        (other.answer.is_solution() && !count_of(other)) || !other.answer.remark.empty();
    const bool are_both_weak = other.standing == Claim::Standing::Weak && chosen.standing == other.standing;
    const bool is_beside_count = count_of(chosen) && is_list(other) && stand_together(chosen, other);
    const bool is_no_path = chosen.answer.says_unsolvable() && other.answer.length == 0 &&
                            other.answer.kind != Answer::Kind::Unreadable;
    return !is_no_path &&
           ((is_later && (other.is_marked() || gives_solution)) || are_both_weak || is_beside_count);
}

/// Does a later line end in a clause that is another solution? `On reflection, it is unsolvable.`
bool is_taken_back(const Claim& claim, std::string_view text, Notation notation) {
    for (std::string_view rest(text_end(claim.whole), text_end(text)); !rest.empty();) {
        const std::string_view line = trim(take_line_of(rest), " .!");
        const std::size_t start = line.find_last_of(",.!");
        if (start == npos) continue;
        const std::string_view clause = trim(line.substr(start + 1));
        const Claim other{Claim::Standing::Bare, clause, clause, read_unlabelled(clause, notation)};
        const bool is_solution =
            other.answer.says_unsolvable() || (other.answer.has_moves(2) && !contains(clause, ' '));
        if (is_solution && !agrees(other, claim.answer) && !Prose(line).has_condition) return true;
    }
    return false;
}

/// Why the claim does not stand clear in its clause and its sentence, or nothing.
std::string_view doubt_about(const Claim& claim, std::string_view text, Notation notation) {
    const Answer& answer = claim.answer;
    if (is_supposed(claim, text)) return "stands in an instruction, a condition or a question";
    if (is_taken_back(claim, text, notation)) return "is taken back below";
    for (const std::string_view side : around(claim, text, ".!?,;:=")) {
        const Prose said(side);
        if (said.negations > 0) return "stands beside a negation";
        bool has_equal = false;
        const auto differs = [&](const Claim& other) {
            if (!other.is_marked() || !other.answer.says_something()) return false;
            return !(has_equal = agrees(other, answer));
        };
        const auto list_differs = [&](const Mention& list) {
            return list.kind == Mention::Kind::List &&
                   !agrees({Claim::Standing::Bare, list.text, list.text, read_moves(list.text, notation)},
                           answer);
        };
        const bool has_other = said.distance.value_or(answer.length) != answer.length ||
                               visit_claims(side, notation, Among::Prose, differs) ||
                               (said.has_moves && std::ranges::any_of(mentions_in(side), list_differs));
        if (has_other || (said.has_or && !has_equal)) return "stands beside another answer";
    }
    return "";
}

Extracted extract_one(std::string_view text, Notation notation) {
    std::array<std::string, 2> rooms;
    text = without_thinking(without_colours(text, rooms[0]), rooms[1]);
    std::vector<Claim> claims = gather(text, notation);
    if (claims.empty()) {
        return {{}, {.remark = "no answer was found: none is marked, and no line holds only one"}};
    }
    Claim& chosen = choose(claims);
    const std::string found(trim(chosen.text, " \t\r\n*`"));
    if (chosen.answer.kind == Answer::Kind::Unreadable) return {found, std::move(chosen.answer)};
    for (const Claim& other : claims) {
        if (&other == &chosen || !binds(other, chosen) || agrees(other, chosen.answer)) continue;
        return {
            found,
            {.remark = formatted("the text says both {} and {}", in_quotes(found), in_quotes(other.text))}};
    }
    const std::string_view doubt = doubt_about(chosen, text, notation);
    return {found, doubt.empty() ? std::move(chosen.answer)
                                 : Answer{.remark = formatted("{} {}", in_quotes(found), doubt)}};
}

/// Hears a JSON list of texts, or of chat messages, whose content may be a list of parts with a `text`.
struct Turns : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Turns> {
    // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
    bool Default() {
        has_others = has_others || objects == 0;
        return true;
    }
    bool StartArray() { return !std::exchange(started, true) || Default(); }
    static bool EndArray(rapidjson::SizeType) { return true; }
    bool StartObject() { return ++objects > 0; }
    bool Key(const char* text, rapidjson::SizeType size, bool) {
        (objects == 1 ? key : part_key).assign(text, size);
        return true;
    }
    bool String(const char* text, rapidjson::SizeType size, bool) {
        if (objects == 0) texts.emplace_back(text, size);
        if (objects == 1 && key == "role") role.assign(text, size);
        const bool is_text = objects == 1 || (objects == 2 && part_key == "text");
        if (key == "content" && is_text) content.append(text, size) += '\n';
        return true;
    }
    bool EndObject(rapidjson::SizeType) {
        if (--objects > 0) return true;
        has_others = has_others || role.empty();
        if (role == "assistant" && !content.empty()) texts.push_back(content);
        is_chat = true;
        role = content = "";
        return true;
    }
    bool Null() { return objects > 0 || String("", 0, false); }
    // NOLINTEND(readability-identifier-naming)

    std::vector<std::string> texts;
    bool is_chat = false;
    bool has_others = false;  ///< Than texts and messages.
    bool started = false;
    int objects = 0;  ///< That are open.
    std::string key, part_key, role, content;
};

Extracted extract_game(std::span<const std::string> turns, Notation notation) {
    if (turns.empty()) return {{}, {.remark = "no message is the assistant's"}};
    if (turns.size() == 1) return extract_one(turns[0], notation);
    Extracted game{"", {Answer::Kind::Moves}};
    for (std::size_t count = 0; const std::string& text : turns) {
        const Extracted turn = extract_one(text, notation);
        if (!turn.answer.has_moves()) return {{}, {.remark = formatted("turn {} holds no move", count + 1)}};
        *game.text += (count++ == 0 ? "" : " ") + *turn.text;
        game.answer.length += turn.answer.length;
        game.answer.steps.insert(game.answer.steps.end(), turn.answer.steps.begin(), turn.answer.steps.end());
    }
    return game;
}

}  // namespace

Extracted extract(std::string_view text, Notation notation) {
    const std::string_view content = stripped(text);
    if (is_missing(content)) return {{}, {Answer::Kind::Missing}};
    if (content.starts_with('[') && content.ends_with(']')) {
        Turns turns;
        rapidjson::MemoryStream stream(content.data(), content.size());
        const bool is_json =
            !rapidjson::Reader().Parse<rapidjson::kParseIterativeFlag>(stream, turns).IsError();
        if (is_json && (turns.is_chat || !turns.texts.empty())) {
            return turns.has_others ? Extracted{std::string(content), read_answer(content, notation)}
                                    : extract_game(turns.texts, notation);
        }
    }
    return extract_one(text, notation);
}

}  // namespace tilebase::detail
