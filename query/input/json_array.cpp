#include "query/input/json_array.hpp"

#include <algorithm>

#include "core/notation.hpp"
#include "core/text.hpp"
#include "query/input/json_syntax.hpp"
#include "query/input/prose.hpp"

namespace tilebase::detail {
namespace {

/// The elements seen so far. A spoiled one is judged by its size.
struct Elements {
    int cells = 0;
    int rows = 0;  // And what is no larger, such as `null`.
    int words = 0;
    int boards = 0;
    int others = 0;

    int& counter_for(std::string_view text, const Spelling& spelling) {
        const Cells read = read_cells(text, spelling);
        const bool string = text[0] == '"';
        if (is_letter(text[0])) return rows;
        if (!string && text[0] != '[') return read.packed && shape_of(read, spelling) ? boards : cells;
        if (read.stray.empty() && read.count > 0) {
            if (read.rows != 0 || read.count > widest_row || shape_of(read, spelling)) return boards;
            return string && read_spaced(text, spelling).count == 1 ? cells : rows;
        }
        if (contains(text, '{') || looks_like_puzzle(text) || std::ranges::count(text, ',') >= widest_row) {
            return others;
        }
        return string && text.size() > 5 ? words : rows;
    }

    [[nodiscard]] bool make_list() const {
        return others > 0 || words > 1 || (boards > 0 && boards + rows + words > 1);
    }
    [[nodiscard]] ArrayKind record() const {
        return boards > 0 ? ArrayKind::BoardAmongNumbers : ArrayKind::Cells;
    }
    /// If the array breaks off here. A board before the break should still be answered.
    [[nodiscard]] ArrayKind broken() const { return boards > 0 && cells == 0 ? ArrayKind::List : record(); }
};

}  // namespace

ArrayKind kind_of_array(JsonScanner& scanner, int depth, const Spelling& spelling) {
    const std::size_t first = scanner.skip_space(1);
    if (scanner.byte(first) == ']') return depth == 0 ? ArrayKind::List : ArrayKind::Cells;
    Elements seen;
    for (std::size_t at = first;; at = scanner.skip_space(at + 1)) {
        if (scanner.byte(at) == '{') return seen.cells == 0 ? ArrayKind::List : seen.record();
        const auto [end, fault] = scanner.value(at, depth + 1);
        if (fault == JsonScanner::Fault::TooLong && at == first && scanner.byte(at) == '[') {
            return ArrayKind::List;
        }
        if (fault != JsonScanner::Fault::None) return seen.broken();
        const std::string_view text = scanner.text(at, end);
        const auto plain = without_escapes(text);
        ++seen.counter_for(plain ? std::string_view(*plain) : text, spelling);
        if (seen.make_list()) return ArrayKind::List;
        at = scanner.skip_space(end);
        if (scanner.byte(at) != ',') return scanner.byte(at) == ']' ? seen.record() : seen.broken();
    }
}

}  // namespace tilebase::detail
