#include "query/grade/rows.hpp"

#include <tuple>

#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

/// The bytes of a sign that ends a run, as a word would.
std::size_t break_size(std::string_view text, const Spelling& spelling) {
    if (is_alphanumeric(text[0]) || spelling.blank == text.substr(0, 1)) return 0;
    if (contains(":=<>#`!", text[0])) return 1;
    if (text.starts_with("**") || text.starts_with("->")) return 2;
    return text.starts_with("\xE2\x86") && text.size() > 2 ? 3 : 0;  // An arrow.
}

std::string_view take_cell_word(std::string_view& text, const Spelling& spelling) {
    while (const std::size_t gap = separator_size(text)) text.remove_prefix(gap);
    std::size_t size = text.empty() ? 0 : std::max(break_size(text, spelling), numpy_scalar_size(text));
    const auto in_word = [&] {
        return is_alphanumeric(text[size]) ||
               (separator_size(text.substr(size)) == 0 && break_size(text.substr(size), spelling) == 0);
    };
    if (size == 0) {
        while (size < text.size() && in_word()) ++size;
    }
    return std::exchange(text, text.substr(size)).substr(0, size);
}

/// One word as a run. Its width is 0 unless it is cells.
CellRun run_of_word(std::string_view word, const Spelling& spelling) {
    if (const auto number = word.size() < 3 ? parse_decimal<int>(word) : std::nullopt) {
        return {.width = 1, .largest = *number, .has_blank = *number == 0};
    }
    // Only such words are worth reading: with a digit, or as short as a blank, or as long as a board.
    if (word.size() > 2 && word.size() < 6 && word != spelling.blank &&
        std::ranges::none_of(word, is_digit)) {
        return {};
    }
    const LargeCells spaced = read_large_cells(word, spelling);
    const Cells packed = read_cells(word, spelling);
    if (!spaced.stray.empty() || spaced.count == 0) {
        return packed.stray.empty() && packed.count > 0 ? CellRun{.width = 1, .largest = 9999, .packed = true}
                                                        : CellRun{};
    }
    return {.width = spaced.count,
            .largest = std::ranges::max(spaced.values),
            .packed = packed.packed,
            .has_blank = std::ranges::min(spaced.values) == 0};
}

/// `1.` or `1)` before cells that are not written so.
bool is_numbering(std::string_view word, std::string_view rest, const Spelling& spelling) {
    const std::string_view next = take_cell_word(rest, spelling);
    return word.size() > 1 && word.ends_with('.') && !next.empty() && !next.ends_with('.');
}

void extend(CellRun& run, const CellRun& word) {
    run.packed = run.width == 0 && word.packed;
    run.width += word.width;
    run.largest = std::max(run.largest, word.largest);
    run.has_blank = run.has_blank || word.has_blank;
}

/// A run as a row: a packed word is as wide as it is long, and brackets may set the row off from a figure.
CellRun row_in(const CellRun& run, const Spelling& spelling) {
    CellRun row = run;
    if (run.packed) {
        const Cells cells = read_cells(run.text, spelling);
        row.width = cells.count;
        row.largest = std::ranges::max(cells.values);
        return row;
    }
    if (run.width < 3 || run.text.find_first_of("[({])}") == npos) return row;
    for (const std::string_view part : parts_of(run.text)) {
        CellRun inner{part, run.label};
        for (std::string_view rest = part, word; !(word = take_cell_word(rest, spelling)).empty();) {
            extend(inner, run_of_word(word, spelling));
        }
        if (inner.width > 1 && 2 * inner.width > run.width && inner.width < run.width) return inner;
    }
    return row;
}

/// A comma beside a word only sets that off, and shows no gap.
std::string_view without_outer_commas(std::string_view run, std::string_view line) {
    const bool ends_line = run.data() + run.size() == line.data() + line.size();
    if (run.data() != line.data() && run.starts_with(',')) run.remove_prefix(1);
    return !ends_line && trim(run).ends_with(',') ? run.substr(0, run.rfind(',')) : run;
}

/// The word, and what came before it if only a slash parts them.
std::string_view joined_by_slash(std::string_view before, std::string_view word) {
    const char* const end = before.data() + before.size();
    return !before.empty() && end + 1 == word.data() && *end == '/'
               ? std::string_view(before.data(), word.data() + word.size())
               : word;
}

/// It may stand in a cell's place, as a bullet or a dash would not.
bool is_sign(std::string_view word) {
    return word.size() < 4 && !contains("-.", word[0]) && std::ranges::none_of(word, is_letter);
}

}  // namespace

CellLine::CellLine(std::string_view line, const Spelling& spelling) : text(line) {
    const char* words_from = line.data();
    const char* words_to = line.data();
    CellRun run;
    const auto end_run = [&](const char* end) {
        if (run.width == 0) return;
        run.text = without_outer_commas({words_to, end}, line);
        run.label = {words_from, words_to};
        runs.push_back(std::exchange(run, {}));
        words_from = end;
    };
    int links = 0;  // Of the present chain.
    int strays = 0;
    int lettered = 0;  // Words with a letter that are no links.
    int in_a_row = 0;
    std::string_view stray;
    std::string_view joined;
    for (std::string_view rest = line, word; !(word = take_cell_word(rest, spelling)).empty();) {
        joined = joined_by_slash(joined, word);
        if (joined.size() > longest.size() && std::ranges::any_of(word, is_digit)) longest = joined;
        const bool is_break =
            break_size(word, spelling) != 0 || (run.width == 0 && is_numbering(word, rest, spelling));
        const CellRun cells = is_break ? CellRun{} : run_of_word(word, spelling);
        in_a_row = cells.width > 0 || (!is_break && is_sign(word)) ? in_a_row + std::max(cells.width, 1) : 0;
        cells_or_signs = std::max(cells_or_signs, in_a_row);
        if (cells.width == 0) {
            const bool may_link = run.width > 0 && !is_break;
            end_run(word.data());
            words_to = word.data() + word.size();
            stray = may_link ? word : std::string_view();
            lettered += static_cast<int>(std::ranges::any_of(word, is_letter));
            if (!may_link) links = strays = 0;
            continue;
        }
        if (!stray.empty()) {
            lettered -= static_cast<int>(std::ranges::any_of(std::exchange(stray, {}), is_letter));
            ++links;
            ++strays;
        }
        extend(run, cells);
        links += cells.width;
        if (links > chain) std::tie(chain, chain_strays) = std::pair(links, strays);
    }
    end_run(line.data() + line.size());
    bare = lettered == 0;
    for (const CellRun& each : runs) {
        const CellRun candidate = row_in(each, spelling);
        if (candidate.width >= row.width + (candidate.packed ? 1 : 0)) row = candidate;
    }
}

std::string_view PlacedLine::label_or_above(std::string_view label) const {
    return std::ranges::any_of(label, is_letter) ? label : above;
}

std::vector<PlacedLine> placed_lines(std::string_view text, const Spelling& spelling) {
    std::vector<PlacedLine> lines;
    std::string_view above;
    int wordy = 0;
    bool parted = false;
    for (std::uint64_t number = 1; !text.empty(); ++number) {
        const std::string_view line = take_line_of(text);
        if (std::ranges::none_of(line, is_alphanumeric)) {
            parted = parted || trim(line).empty();
            continue;
        }
        CellLine cells(line, spelling);
        if (!cells.runs.empty() || !cells.longest.empty()) {
            lines.push_back(
                {std::move(cells), number, above, std::exchange(wordy, 0), std::exchange(parted, false)});
        } else {
            ++wordy;
        }
        above = line;
    }
    return lines;
}

std::string rows_text(std::span<const PlacedLine> lines, char between) {
    std::string text;
    // A tab after every row ends its last cell, and shows no gap.
    const bool tabs =
        std::ranges::all_of(lines, [](const PlacedLine& line) { return line.row.text.ends_with('\t'); });
    for (const PlacedLine& line : lines) {
        text.append(line.row.text.substr(0, line.row.text.size() - (tabs ? 1 : 0))) += between;
    }
    text.pop_back();
    return text;
}

bool is_decimal_number(std::string_view text) {
    text = trim(text);
    return contains(text, '.') && text.find_first_not_of("0123456789.") == npos;
}

std::vector<std::string_view> parts_of(std::string_view run) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    const auto cut = [&](std::size_t end, std::size_t next) {
        const std::string_view part = run.substr(start, end - start);
        if (std::ranges::any_of(part, is_alphanumeric)) parts.push_back(part);
        start = next;
    };
    int depth = 0;
    for (std::size_t at = 0; at < run.size(); ++at) {
        const bool opens = contains("[({", run[at]);
        const bool closes = contains("])}", run[at]);
        if ((opens && depth == 0) || (closes && depth <= 1)) cut(at, at + 1);
        depth = opens ? depth + 1 : closes ? std::max(depth - 1, 0) : depth;
        if (depth > 0 || opens || closes || separator_size(run.substr(at)) != 0) continue;
        std::size_t end = at;
        while (end < run.size() && (run[end] == '/' || separator_size(run.substr(end)) == 0)) ++end;
        if (end - at >= 6) {
            cut(at, at);
            cut(end, end);
        }
        at = end - 1;
    }
    cut(run.size(), run.size());
    return parts;
}

}  // namespace tilebase::detail
