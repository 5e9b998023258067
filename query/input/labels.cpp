#include "query/input/labels.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "query/input/prose.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// What parts a line, from the loosest binding to the tightest.
constexpr std::string_view delimiters = ":=\t|;,";

/// Where the quotes or brackets that open at `at` close, or the end of the text. npos if none open there.
std::size_t closing(std::string_view text, std::size_t at) {
    const char open = text[at];
    if (open == '"' || (open == '\'' && (at == 0 || !is_letter(text[at - 1])))) {
        return text.find(open, at + 1);
    }
    return bracket_step(open) == 1 ? std::min(bracket_end(text, at) - 1, text.size()) : npos;
}

/// The next `delimiter` outside quotes and brackets, or npos.
std::size_t find_outside(std::string_view text, char delimiter) {
    if (!contains(text, delimiter)) return npos;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == delimiter) return at;
        if (const std::size_t end = closing(text, at); end != npos) at = end;
    }
    return npos;
}

class Finder {
public:
    explicit Finder(const Spelling& spelling) : spelling_(spelling) {}

    std::vector<Labelled> in(std::string_view line) && {
        search(line, 0, false);
        // Spaces may part the fields of a line whose board has commas in it.
        if (found_.empty()) search_words(line);
        return std::move(found_);
    }

private:
    static constexpr int deepest = 12;
    static constexpr std::size_t most = 64;

    bool take(std::string_view text) {
        if (text.size() < 4 || found_.size() == most) return false;
        if (is_letter(text[0]) && is_letter(text[1]) && spelling_.blank.empty()) return false;
        const Cells cells = read_cells(text, spelling_);
        if (!shape_of(cells, spelling_) || may_be_date(cells, spelling_)) return false;
        found_.push_back({cells, Role::None, text});
        return true;
    }

    /// After a colon, a board needs nothing to close it: `Board: 1 0 3 4 2 5 7 8 6 Cost: 3`.
    std::size_t take_leading(std::string_view text) {
        const std::string_view cells =
            text.substr(0, text.size() - read_spaced(text, spelling_).stray.size());
        for (const std::string_view lead : {cells, cells.substr(0, cells.find_first_of("(["))}) {
            if (take(lead)) return lead.size();
        }
        return 0;
    }

    void search(std::string_view text, int depth, bool after_colon) {
        if (depth > deepest || count_digits(text) < 3 || take(text)) return;
        if (std::ranges::all_of(text, is_digit)) return;
        if (after_colon) text.remove_prefix(take_leading(text));
        for (const char delimiter : delimiters) {
            std::size_t end = find_outside(text, delimiter);
            if (end == npos) continue;
            for (after_colon = false; end != npos; end = find_outside(text, delimiter)) {
                search(text.substr(0, end), depth + 1, after_colon);
                text.remove_prefix(end + 1);
                after_colon = delimiter == ':' || delimiter == '=';
            }
            return search(text, depth + 1, after_colon);
        }
        search_enclosed(text, depth);
    }

    void search_enclosed(std::string_view text, int depth) {
        std::size_t plain = 0;
        for (std::size_t at = 0; at < text.size(); ++at) {
            const std::size_t end = closing(text, at);
            if (end == npos) continue;
            search_words(text.substr(plain, at - plain));
            search(text.substr(at + 1, end - at - 1), depth + 1, false);
            at = end;
            plain = std::min(end + 1, text.size());
        }
        search_words(text.substr(plain));
    }

    /// A board in one word, or in just as many packed rows as it needs: `set b12 345 678`.
    void search_words(std::string_view text) {
        const Shape shape = spelling_.expected();
        std::string_view rows;
        int row_count = 0;
        const auto end_rows = [&] {
            if (std::exchange(row_count, 0) == shape.rows && shape.cols > 2) take(rows);
        };
        while (!text.empty()) {
            std::size_t size = 0;
            while (size < text.size() && text[size] != ' ' && !is_wide_space(text.substr(size))) ++size;
            const std::string_view word = text.substr(0, size);
            if (std::ssize(word) == shape.cols && count_digits(word) >= shape.cols - 1) {
                rows = {row_count++ == 0 ? word.data() : rows.data(), word.data() + size};
            } else if (size > 0) {
                end_rows();
                take(word);
            }
            text.remove_prefix(size + separator_size(text.substr(size)));
        }
        end_rows();
    }

    static bool is_wide_space(std::string_view text) {
        return !is_ascii(text[0]) && separator_size(text) != 0;
    }

    const Spelling& spelling_;
    std::vector<Labelled> found_;
};

/// The last field of `before` that has letters: `board` in `moves to goal: 3, board: `.
std::string_view nearest_label(std::string_view before) {
    before = trim(before, " :=");
    if (before.ends_with(')')) before = before.substr(0, before.rfind('('));  // An aside.
    while (!before.empty() && !is_letter(before.back())) before.remove_suffix(1);
    return before.substr(before.find_last_of(delimiters) + 1);
}

/// Why these boards are not all that the line means to hold; empty if they are.
std::string doubt_about(std::string_view line, const std::vector<Labelled>& boards,
                        const ReadOptions& options) {
    if (boards.size() == 2 && options.pairs) return "";
    if (boards.size() > 1 && contains(line, "{\"")) {
        return "the line holds several boards, and is not read as JSON: it is broken, or has text above it";
    }
    if (boards.size() > 1) {
        return concat("the line holds ", boards.size(), " boards; choose one with --column",
                      boards.size() == 2 ? ", or pass --pairs for a start and its goal" : "");
    }
    // A start whose goal is spoiled must not be answered for another goal.
    const auto at = static_cast<std::size_t>(boards[0].text.data() - line.data());
    for (const std::string_view side : {line.substr(0, at), line.substr(at + boards[0].text.size())}) {
        if (!options.pairs && role_named(side) != Role::Goal) continue;
        if (resembles_board(side, options.spelling.expected())) {
            return "a second board in the line cannot be read; if it has lost a leading 0, pass --pad-zero";
        }
    }
    return "";
}

}  // namespace

std::vector<Labelled> boards_in(std::string_view line, const Spelling& spelling) {
    auto found = Finder(spelling).in(line);
    const auto look_alike = [&](const Labelled& board) { return !legal_board(board.cells, spelling); };
    const bool any_legal = !std::ranges::all_of(found, look_alike);

    std::vector<Labelled> boards;
    std::size_t start = 0;
    for (const auto& board : found) {
        const auto at = static_cast<std::size_t>(board.text.data() - line.data());
        std::string_view label = nearest_label(line.substr(start, at - start));
        start = at + board.text.size();
        // A label may follow its board, if it says no more: `123804765 (goal)`.
        if (label.empty() && found.size() == 1 && names_only_a_role(line.substr(start))) {
            label = line.substr(start);
        }
        const Role role = role_named(label);
        // A spoiled start or goal is no look-alike: its label says what it is.
        if (!any_legal || !look_alike(board) || role != Role::None) {
            boards.push_back({board.cells, role, board.text});
        }
    }
    return boards;
}

void read_labelled(std::string_view line, const std::vector<Labelled>& boards, const ReadOptions& options,
                   Record& record) {
    if (std::string doubt = doubt_about(line, boards, options); !doubt.empty()) {
        record.whole = true;
        return record.fail(std::move(doubt));
    }
    const std::size_t start = boards.size() == 2 && boards[0].role == Role::Goal ? 1 : 0;
    record.set_board(boards[start].cells, options.spelling);
    record.role = boards[start].role;
    if (boards.size() == 1) return;
    Record goal;
    goal.start(record.line);
    goal.set_board(boards[1 - start].cells, options.spelling);
    record.set_goal(goal);
}

}  // namespace tilebase::detail
