#include "core/gaps.hpp"

#include <vector>

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

using namespace std::string_view_literals;
using Places = std::vector<std::size_t>;

/// No board's text is longer, so a long field costs nothing here.
constexpr std::size_t longest_text = std::size_t{16} * max_side * max_side;

bool is_cell(char c) { return is_digit(c) || is_letter(c); }

/// The bytes taken by a separator that always parts two cells, as a space does not.
std::size_t divider_size(std::string_view text) {
    for (const std::string_view divider :
         {","sv, ";"sv, "\t"sv, "|"sv, "\u2502"sv, "\u2503"sv, "\u2551"sv, "\uFF0C"sv}) {
        if (text.starts_with(divider)) return divider.size();
    }
    return 0;
}

/// Where cells hold nothing: between two dividers, or else between one and the end of a row.
Places empty_cells(std::string_view text) {
    Places inner;
    Places outer;
    for (std::size_t at = 0, divider = 0; at <= text.size(); at += std::max<std::size_t>(divider, 1)) {
        const bool after_divider = divider != 0;
        divider = divider_size(text.substr(at));
        if (!after_divider && at > 0 && !contains("\n\r/[({", text[at - 1])) continue;
        const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \"'", at), text.size()));
        const bool closes = !rest.empty() && contains("])}", rest[0]);  // `[1,2,]` has two cells.
        if (divider_size(rest) != 0) (after_divider ? inner : outer).push_back(at);
        if (after_divider &&
            (rest.empty() || contains("\n\r/", rest[0]) || (closes && rest.data() != &text[at]))) {
            outer.push_back(at);
        }
    }
    return inner.empty() ? outer : inner;
}

/// Where more than one space parts two cells; or else, in a grid, where two start or end a row.
Places wide_spaces(std::string_view text) {
    Places inner;
    Places outer;
    const auto at_edge = [&](std::size_t at) { return at >= text.size() || contains("\n\r", text[at]); };
    for (std::size_t at = text.find("  "), end = 0; at != npos; at = text.find("  ", end)) {
        end = std::min(text.find_first_not_of(' ', at), text.size());
        if (at == 0 || at_edge(at - 1) || at_edge(end)) {
            if (end == at + 2 && contains(text, '\n')) outer.push_back(at + 1);
        } else if (is_cell(text[at - 1]) && is_cell(text[end])) {
            inner.push_back(at + 1);
        }
    }
    return inner.empty() ? outer : inner;
}

/// Where one row has a space, and each of the others a cell.
Places holes_in_columns(std::string_view text) {
    std::vector<std::string_view> rows;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
        end = std::min(text.find('\n', at), text.size());
        rows.push_back(text.substr(at, end - at));
    }
    Places holes;
    for (std::size_t column = 0; rows.size() > 1 && rows.size() <= max_side &&
                                 column < std::min<std::size_t>(rows[0].size(), 16 * max_side);
         ++column) {
        const auto lacks_cell = [&](std::string_view row) {
            return column >= row.size() || !is_cell(row[column]);
        };
        if (std::ranges::count_if(rows, lacks_cell) != 1) continue;
        const std::string_view row = *std::ranges::find_if(rows, lacks_cell);
        const bool after_divider =
            column > 0 && column < row.size() && divider_size(row.substr(column - 1)) != 0;
        if (column < row.size() && row[column] == ' ' && !after_divider) {
            holes.push_back(row.data() + column - text.data());
        }
    }
    return holes;
}

}  // namespace

std::optional<std::string> fill_gap(std::string_view text, const Spelling& spelling) {
    if (text.size() > longest_text || std::ranges::count_if(text, is_cell) < 3) return std::nullopt;
    const auto with_blank = [&](std::size_t at, std::size_t size, std::string_view blank) {
        std::string filled = std::string(text).replace(at, size, blank);
        return is_legal_board(read_cells(filled, spelling), spelling) ? std::optional(std::move(filled))
                                                                      : std::nullopt;
    };
    for (const auto find : {empty_cells, wide_spaces}) {
        const Places gaps = find(text);
        if (auto filled = gaps.size() == 1 ? with_blank(gaps[0], 0, " _ ") : std::nullopt) return filled;
    }
    for (const std::size_t hole : holes_in_columns(text)) {
        if (auto filled = with_blank(hole, 1, "_")) return filled;
    }
    return std::nullopt;
}

}  // namespace tilebase::detail
