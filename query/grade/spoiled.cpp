#include "query/grade/spoiled.hpp"

#include <set>

#include "core/large_notation.hpp"
#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

using PlacedLines = std::span<const PlacedLine>;

/// Judges lines by one legal board: its shape, and how it is written.
class Likeness {
public:
    /// Before the `first` legal board, far less makes a spoiled one: it would be the puzzle.
    Likeness(Shape shape, const ShownBoard& model, bool first, const Spelling& spelling, MoveStyle style)
        : shape_(shape), model_(model), first_(first), spelling_{shape, spelling.blank}, style_(style) {}

    /// The one that starts with the first of these lines, and how many it takes.
    [[nodiscard]] std::pair<ShownBoard, std::size_t> at(PlacedLines lines) const {
        std::size_t count = rows_at(lines);
        if (count > 0 && !first_ && !is_mostly_tiles(lines.first(count))) count = 0;
        const bool is_word = count == 0 && !is_flat(lines[0]);
        if (is_word && !is_packed(lines[0])) return {};
        lines = lines.first(std::max<std::size_t>(count, 1));
        const std::string_view text(lines[0].text.data(),
                                    lines.back().text.data() + lines.back().text.size());
        return {
            explained(text, lines[0].number, is_word ? std::string(lines[0].longest) : rows_text(lines, '/')),
            lines.size()};
    }

    /// The same for what stands between the legal boards of one line, which may be several spoiled ones.
    [[nodiscard]] std::optional<ShownBoard> beside(std::string_view text, std::uint64_t number) const {
        const PlacedLine line{CellLine(text, spelling_), number};
        const bool is_many = std::max(line.chain, line.cells_or_signs) >= shape_.cells() - 1 &&
                             line.chain_strays <= 2 && std::ranges::any_of(line.runs, &CellRun::has_blank);
        if (is_many || is_flat(line)) {
            const auto run = std::ranges::max_element(line.runs, {}, &CellRun::width);
            return explained(text, number, run == line.runs.end() ? text : run->text);
        }
        return is_packed(line) ? std::optional(explained(text, number, line.longest)) : std::nullopt;
    }

private:
    [[nodiscard]] ShownBoard explained(std::string_view text, std::uint64_t line,
                                       std::string_view cells_text) const {
        const Cells cells = read_cells(cells_text, spelling_);
        ShownBoard shown{
            .text = text,
            .line = line,
            .is_full_grid = shape_of(cells, spelling_) == shape_ && !is_legal_board(cells, spelling_)};
        if (shown.is_full_grid) {
            shown.fault = shape_.is_compact() ? explain(cells, spelling_)
                                              : read_large_board(cells_text, spelling_).fault;
        } else {
            shown.fault =
                formatted("it is not one of {}, with its blank written as 0, _ or what --blank says",
                          to_string(shape_));
        }
        return shown;
    }

    /// With no word beside it, all that stands in a line is of its row.
    static int width(const PlacedLine& line) {
        return line.bare ? std::max({line.row.width, line.chain, line.cells_or_signs}) : line.row.width;
    }

    /// A number with more digits than any tile is a figure.
    [[nodiscard]] bool has_cells(const CellRun& row) const {
        return row.largest <= std::max(99, 2 * shape_.cells());
    }

    [[nodiscard]] std::vector<int> values_in(PlacedLines lines) const {
        std::vector<int> values;
        for (const PlacedLine& line : lines) {
            for (const CellRun& run : line.bare || line.chain_strays > 0
                                          ? std::span<const CellRun>(line.runs)
                                          : std::span<const CellRun>(&line.row, 1)) {
                if (const Cells packed = run.packed ? read_cells(run.text, spelling_) : Cells{};
                    packed.packed) {
                    values.insert(values.end(), packed.values.begin(),
                                  packed.values.begin() + std::min(packed.count, compact_cells));
                } else {
                    std::ranges::copy(read_large_cells(run.text, spelling_).values,
                                      std::back_inserter(values));
                }
            }
        }
        return values;
    }

    [[nodiscard]] std::int64_t different_tiles(const std::vector<int>& values) const {
        return std::ranges::count_if(std::set(values.begin(), values.end()),
                                     [&](int tile) { return tile < shape_.cells(); });
    }

    /// A table of figures has neither half of a board's tiles, nor just its cells.
    [[nodiscard]] bool is_mostly_tiles(PlacedLines lines) const {
        const std::vector<int> values = values_in(lines);
        return different_tiles(values) >= std::max(shape_.cells() / 2, 2) ||
               (std::ssize(values) == shape_.cells() && std::ranges::max(values) <= shape_.cells());
    }

    [[nodiscard]] bool is_near_row(const PlacedLine& line) const {
        if (line.used || !has_cells(line.row)) return false;
        if (line.row.packed && !(line.bare && model_.packed && model_.in_rows)) return false;
        return line.row.width == shape_.columns || line.cells_or_signs == shape_.columns ||
               (line.bare && line.chain_strays < 2 && within_a_cell(width(line), shape_.columns));
    }

    /// Two rows with something else between or beside them must be more like a board's: their tiles differ.
    [[nodiscard]] bool could_share_a_board(const PlacedLine& one, const PlacedLine& other) const {
        const auto is_row = [&](const PlacedLine& line) {
            return line.bare && width(line) == shape_.columns && is_near_row(line);
        };
        const auto is_near = [&](const PlacedLine& line) {
            return within_a_cell(width(line), shape_.columns);
        };
        if (!(is_row(one) || is_row(other)) || !is_near(one) || !is_near(other) ||
            one.row.packed != other.row.packed) {
            return false;
        }
        std::vector<int> values = values_in({&one, 1});
        std::ranges::copy(values_in({&other, 1}), std::back_inserter(values));
        return different_tiles(values) >= std::max(2 * shape_.columns - 1, one.bare && other.bare ? 3 : 4);
    }

    /// How many of the first lines are rows of one: none, or at least two.
    [[nodiscard]] std::size_t rows_at(PlacedLines lines) const {
        const auto goes_on = [&](std::size_t i) {
            return i < lines.size() && lines[i].after_words == 0 && is_near_row(lines[i]);
        };
        std::size_t count = 1;
        if (is_near_row(lines[0]) && goes_on(1) && lines[0].row.width + lines[1].row.width > 2) {
            while (goes_on(count) && !lines[count].parted && std::cmp_less_equal(count, shape_.rows)) ++count;
        }
        if (count > 1) return count;
        for (int between = 0;
             count < lines.size() && !lines[count].used && (between += lines[count].after_words) < 2;
             ++count, ++between) {
            if (!could_share_a_board(lines[0], lines[count])) continue;
            for (++count; std::cmp_less(count, shape_.rows) && goes_on(count);) ++count;
            return count;
        }
        return 0;
    }

    /// A list of tiles to push has no blank. Before the first board, only its label can tell it from one.
    [[nodiscard]] bool is_flat(const PlacedLine& line) const {
        const CellRun& row = line.row;
        const int cells = shape_.cells();
        if (row.packed || !has_cells(row) || line.chain_strays > 2 || cells < 6) return false;
        if (!within_a_cell(line.chain, cells) && !within_a_cell(row.width, cells) &&
            line.cells_or_signs != cells) {
            return false;
        }
        const bool has_blank =
            std::ranges::any_of(line.runs, &CellRun::has_blank) || line.cells_or_signs > row.width;
        if (!has_blank && Label(line.label_or_above(row.label)).marks) return false;
        if (first_) return true;
        return has_blank ? is_mostly_tiles({&line, 1})
                         : style_ != MoveStyle::Number && different_tiles(values_in({&line, 1})) >= cells - 2;
    }

    /// Is it labelled as the model is, but for numbers; or as a board or a step?
    [[nodiscard]] bool has_a_boards_label(std::string_view text) const {
        const auto letters = [](std::string_view label) {
            std::string kept;
            std::ranges::copy_if(label, std::back_inserter(kept), is_letter);
            return kept;
        };
        const Label label(text);
        return !label.is_figure &&
               (label.says_board || (!model_.in_rows && text.data() != model_.label.data() &&
                                     letters(text) == letters(model_.label)));
    }

    /// One word, of a cell a character. Among boards that are written otherwise, its tiles must differ.
    [[nodiscard]] bool is_packed(const PlacedLine& line) const {
        const bool in_pieces =
            model_.packed && line.chain == shape_.rows && std::ssize(line.longest) == shape_.columns;
        const std::string_view word =
            in_pieces ? line.text.substr(line.text.find_last_of(":=") + 1) : line.longest;
        std::string cells;
        std::ranges::copy_if(word, std::back_inserter(cells), [](char c) {
            return separator_size({&c, 1}) == 0;
        });
        if (shape_.cells() < 6 || !within_a_cell(std::ssize(cells), shape_.cells())) return false;
        if (std::ranges::count_if(cells, is_digit) < std::min(shape_.cells(), 10) - 2) return false;
        if (is_decimal_number(word) && !contains(model_.text, '.')) return false;
        const std::string_view label(line.text.data(), word.data());
        const bool tiles_differ = std::ssize(std::set(cells.begin(), cells.end())) >= shape_.cells() - 2;
        return (tiles_differ || (model_.packed && !model_.in_rows)) &&
               (std::ranges::none_of(label, is_letter) || has_a_boards_label(label));
    }

    Shape shape_;
    const ShownBoard& model_;
    bool first_;
    Spelling spelling_;
    MoveStyle style_;
};

}  // namespace

std::vector<ShownBoard> spoiled_boards(PlacedLines lines, std::span<const ShownBoard> legal, Shape expected,
                                       const Spelling& spelling, MoveStyle style) {
    const ShownBoard none;
    const auto like = [&](std::size_t model, bool first) {
        return legal.empty() ? Likeness(expected, none, true, spelling, style)
                             : Likeness(legal[model].board->shape(), legal[model], first, spelling, style);
    };
    std::vector<ShownBoard> found;
    for (std::size_t i = 0, next = 0; i < lines.size(); ++i) {
        const PlacedLine& line = lines[i];
        const char* rest = line.text.data();
        const auto look_up_to = [&](const char* end, std::size_t model) {
            auto shown = rest < end ? like(model, next == 0).beside({rest, end}, line.number) : std::nullopt;
            if (shown) found.push_back(std::move(*shown));
        };
        for (; next < legal.size() && legal[next].line == line.number; ++next) {
            look_up_to(legal[next].text.data(), next);
            rest = legal[next].text.data() + legal[next].text.size();
        }
        if (rest != line.text.data()) look_up_to(line.text.data() + line.text.size(), next - 1);
        if (line.used) continue;

        std::pair<ShownBoard, std::size_t> spoiled;
        if (next < legal.size() || legal.empty()) spoiled = like(next, next == 0).at(lines.subspan(i));
        if (spoiled.second == 0 && next > 0) spoiled = like(next - 1, false).at(lines.subspan(i));
        if (spoiled.second == 0) continue;
        found.push_back(std::move(spoiled.first));
        i += spoiled.second - 1;
    }
    return found;
}

}  // namespace tilebase::detail
