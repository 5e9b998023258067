#include "query/input/text_line.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "query/input/prose.hpp"

namespace tilebase::detail {
namespace {

/// The line's only word, or nothing.
std::string_view lone_word(std::string_view text) {
    const std::string_view word = take_word(text);
    return is_empty_row(text) ? word : std::string_view();
}

}  // namespace

TextLine::TextLine(std::string_view line, const Spelling& spelling)
    : text(line), cells(read_cells(line, spelling)) {
    if (const std::size_t hash =
            cells.stray.empty() || spelling.blank == "#" ? std::string_view::npos : text.find('#');
        hash != std::string_view::npos) {
        if (const Cells before = read_cells(text.substr(0, hash), spelling); before.stray.empty()) {
            text = text.substr(0, hash);
            cells = before;
        }
    }
    if (cells.stray.empty() && (cells.packed || std::ranges::any_of(text, is_digit))) {
        kind = shape_of(cells, spelling) ? Kind::Board : cells.flat() ? Kind::Numbers : Kind::Other;
    } else if (is_rule(text)) {
        kind = Kind::Rule;
    } else if (is_empty_row(text)) {
        kind = text.size() < line.size() ? Kind::Comment : Kind::Empty;
    }
}

bool TextLine::has_bars() const {
    return contains(text, '|') || contains(text, "\u2502") || contains(text, "\u2503") ||
           contains(text, "\u2551");
}

int TextLine::bracket_balance() const {
    int balance = 0;
    for (const char c : text) balance += bracket_step(c);
    return balance;
}

bool TextLine::opens_brackets() const {
    return kind == Kind::Numbers && cells.count >= 2 && bracket_balance() > 0 &&
           text.find_first_of("])}") != std::string_view::npos;
}

std::optional<Shape> TextLine::as_size() const {
    if (count_digits(text) > 4) return std::nullopt;
    std::string_view rest = text;
    const std::string_view first = take_word(rest);
    const std::string_view second = take_word(rest);
    auto shape = parse_shape(second.empty() ? first : text);
    if (!shape && is_empty_row(rest)) {
        shape = parse_shape(concat(first, "x", second.empty() ? first : second));
    }
    if (!shape || std::min(shape->rows, shape->cols) < 2 || std::max(shape->rows, shape->cols) > 99) {
        return std::nullopt;
    }
    return shape;
}

std::optional<std::uint64_t> TextLine::as_count(Shape shape) const {
    const std::string_view word = lone_word(text);
    // One digit short of a packed board, it is more likely a board that has lost its leading 0.
    if (std::ssize(word) >= shape.cells() - 1 || (word.size() > 2 && word[0] == '0')) return std::nullopt;
    return parse_decimal<std::uint64_t>(word);
}

bool TextLine::is_short(Shape shape) const {
    if (kind == Kind::Numbers) return cells.count <= std::max(shape.cells() - shape.cols, shape.cols + 1);
    return count_digits(text) <= shape.cells() - shape.cols;
}

bool TextLine::is_fragment(const Spelling& spelling) const {
    if (!is_short(spelling.expected()) || count_digits(text) == 0) return false;
    int balance = 0;
    std::string_view rest = text;
    for (std::string_view word; !(word = take_word(rest)).empty();) {
        const bool cells_mostly =
            2 * count_digits(word) > std::ssize(word) || read_spaced(word, spelling).count == 1;
        balance += cells_mostly ? 1 : -1;
    }
    return balance > 0 || count_letters(text) == 0;
}

bool TextLine::is_garbled_row(const Spelling& spelling) const {
    int words = 0;
    for (std::string_view rest = text, word; !(word = take_word(rest)).empty(); ++words) {
        if (word.size() > 1 && !is_missing(word)) return false;
    }
    return words == spelling.expected().cols && is_fragment(spelling);
}

std::size_t TextLine::label_size() const {
    if (kind != Kind::Other) return 0;
    std::size_t start = text.size();
    while (start > 0 && text[start - 1] != ':' && text[start - 1] != '=') --start;
    for (std::size_t at = start; at < text.size() && !is_digit(text[at]); ++at) {
        if (bracket_step(text[at]) == 1) return at;
    }
    return start;
}

}  // namespace tilebase::detail
