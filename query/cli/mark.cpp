#include "query/cli/mark.hpp"

#include <charconv>

#include "core/text.hpp"

namespace tilebase::detail {

void write_mark(Output& out, Format format, std::string_view answers, std::string_view verdict,
                const Mark& mark) {
    const bool json = format == Format::Jsonl;
    char* row = out.room(answers.size() + 160);
    const auto write_number = [&](std::string_view key, std::optional<std::int64_t> number) {
        row = json ? write_text(row, key) : write_text(row, ",");
        row = number ? std::to_chars(row, row + 20, *number).ptr : json ? write_text(row, "null") : row;
    };
    row = write_text(write_text(row, json ? R"(,"answers":)" : ","), answers);
    row = write_text(write_text(row, json ? R"(,"verdict":")" : ","), verdict);
    write_number(R"(","length":)", mark.length);
    write_number(R"(,"first_mistake":)", mark.first_mistake);
    write_number(R"(,"left":)", mark.left);
    out.commit(row);
}

std::vector<std::string_view> last_mark_keys(const Rubric& rubric) {
    std::vector<std::string_view> keys;
    if (rubric.review) keys.emplace_back("distances");
    if (rubric.extract) keys.emplace_back("answer");
    return keys;
}

std::string last_mark_fields(Format format, const Rubric& rubric, std::span<const Distance> distances,
                             const std::optional<std::string>& answer) {
    const bool json = format == Format::Jsonl;
    std::string fields;
    const auto add = [&](std::string_view key, bool has_value, const std::string& value) {
        fields += json ? formatted(R"(,"{}":)", key) : ",";
        fields += has_value ? value : json ? "null" : "";
    };
    if (rubric.review) {
        std::string list;
        for (const Distance distance : distances) {
            list += (list.empty() ? "" : json ? "," : " ") + std::to_string(distance);
        }
        add("distances", !list.empty(), json ? "[" + list + "]" : text_value(format, list));
    }
    if (rubric.extract) add("answer", answer.has_value(), text_value(format, answer.value_or("")));
    return fields;
}

std::string name_mistakes(std::span<const Distance> distances) {
    std::vector<std::size_t> moves;
    for (std::size_t move = 1; move < distances.size(); ++move) {
        if (distances[move] != unsolvable && distances[move] >= distances[move - 1]) moves.push_back(move);
    }
    if (moves.empty()) return "";
    std::string text = moves.size() == 1 ? "move" : "moves";
    for (const std::size_t move : moves) {
        text += formatted("{} {}", move == moves[0] ? "" : move == moves.back() ? " and" : ",", move);
    }
    const bool all_away =
        std::ranges::all_of(moves, [&](std::size_t move) { return distances[move] > distances[move - 1]; });
    return text + (all_away ? " led away" : " came no closer");
}

}  // namespace tilebase::detail
