#include "query/read/spelling_advice.hpp"

#include "core/missing.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// What the user would have to call the blank: -1, the highest number, or the first word or sign that is no
/// cell.
std::optional<std::string> missing_blank(std::string_view text, const Cells& cells, Spelling spelling) {
    if (cells.stray.empty()) {
        spelling.blank = contains(text, "-1") ? "-1" : std::to_string(cells.count);
        return (text.empty() ? legal_board(cells, spelling).has_value() : is_legal_as(text, spelling))
                   ? std::optional(spelling.blank)
                   : std::nullopt;
    }
    std::string_view rest = cells.stray;
    const std::string_view word = take_word(rest);
    const std::string_view sign = word.substr(std::min(word.find_first_not_of("0123456789"), word.size()), 1);
    for (const std::string_view blank : {word, sign}) {
        spelling.blank = blank;
        const bool allowed =
            !blank.empty() && blank.find_first_of(std::string_view(":=\\\0", 4)) == std::string_view::npos;
        // A missing value is more likely lost than the blank, but where a data frame has made the blank one.
        if (allowed && !starts_with_error(blank) && (blank[0] != '-' || blank.size() == 1) &&
            is_legal_as(text, spelling)) {
            return spelling.blank;
        }
    }
    return std::nullopt;
}

bool lacks_only_blank(Cells cells, const Spelling& spelling) {
    cells.push_symbol();
    return !cells.packed && legal_board(cells, spelling);
}

}  // namespace

std::string spelling_advice(std::string_view text, const Cells& cells, const Spelling& spelling) {
    if (text.size() > longest_advised) return "";
    if (!shape_of(cells, spelling) && is_legal_as(text, {spelling.shape, spelling.blank, true})) {
        return "; if a leading 0 was lost, pass --pad-zero";
    }
    if (const auto blank = missing_blank(text, cells, spelling)) {
        return formatted("; if {} is the blank, pass --blank {}", in_quotes(*blank), shell_word(*blank));
    }
    Flags sizes;
    for (int rows = 2; rows <= max_side && cells.flat() && !spelling.shape; ++rows) {
        const Spelling sized{Shape{rows, cells.count / rows}, spelling.blank};
        if (cells.count % rows == 0 && is_legal_board(cells, sized)) {
            sizes.push_back("--size " + to_string(*sized.shape));
        }
    }
    if (sizes.size() > 4) {
        sizes.erase(sizes.begin(), sizes.begin() + std::ssize(sizes) / 2 - 1);  // The squarest.
    }
    if (!sizes.empty()) return "; for another shape, pass " + either(sizes);
    return lacks_only_blank(cells, spelling) ? formatted("; {}", no_gap_shows) : "";
}

}  // namespace tilebase::detail
