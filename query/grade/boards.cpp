#include "query/grade/boards.hpp"

#include <set>
#include <tuple>

#include "core/notation.hpp"
#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

/// Cells with nothing but separators between them.
struct CellRun {
    std::string_view text;   ///< With all the separators around it, in which a gap may show.
    std::string_view label;  ///< The words since the last run.
    int width = 0;
    int largest = 0;
    bool packed = false;  ///< It is one word, of a cell a character.
    bool has_blank = false;
};

bool within_a_cell(std::int64_t count, int wanted) { return std::abs(count - wanted) <= 1; }

/// The bytes of a sign that ends a run, as a word would.
std::size_t break_size(std::string_view text, const Spelling& spelling) {
    if (is_alphanumeric(text[0]) || spelling.blank == text.substr(0, 1)) return 0;
    if (std::ranges::count(std::array{':', '=', '<', '>', '#', '`', '!'}, text[0]) != 0) return 1;
    if (text.starts_with("**") || text.starts_with("->")) return 2;
    return text.starts_with("\xE2\x86") && text.size() > 2 ? 3 : 0;  // An arrow.
}

/// The bytes of a board in letters whose blank is `#`, as the reader cuts it: `#ACDBEGHF`. Else 0.
std::size_t hashed_board_size(std::string_view text, const Spelling& spelling) {
    text = text.substr(0, 32);  // No such board is longer, and the time must stay linear.
    const std::string_view word = contains(text, '#') ? take_word(text) : "";
    return contains(word, '#') && legal_board(read_cells(word, spelling), spelling) ? word.size() : 0;
}

std::string_view take_cell_word(std::string_view& text, const Spelling& spelling) {
    while (const std::size_t gap = separator_size(text)) text.remove_prefix(gap);
    if (text.empty()) return text;
    std::size_t size =
        std::max({break_size(text, spelling), numpy_scalar_size(text), hashed_board_size(text, spelling)});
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
    const bool has_a_likely_size = word.size() <= 2 || word.size() >= 6;
    const bool is_worth_reading =
        has_a_likely_size || word == spelling.blank || std::ranges::any_of(word, is_digit);
    if (!is_worth_reading) return {};
    // Only a large board's tile, or a large board in letters, can be wide cells and no others.
    const bool may_be_wide = word.size() > compact_cells || std::ranges::any_of(word, is_digit);
    const auto is_past_tiles = [](char c) { return is_letter(c) && to_lower(c) > 'p' && to_lower(c) != 'x'; };
    const bool is_prose =
        word.size() >= 6 && spelling.blank.empty() && std::ranges::any_of(word, is_past_tiles);
    if (is_prose && !may_be_wide) return {};
    const Cells packed = read_cells(word, spelling);
    if (!packed.stray.empty() && !may_be_wide) return {};
    const Cells spaced = read_wide(word, spelling);
    if (!spaced.stray.empty() || spaced.count == 0) {
        return packed.stray.empty() && packed.count > 0 ? CellRun{.width = 1, .largest = 9999, .packed = true}
                                                        : CellRun{};
    }
    const auto [least, largest] = std::ranges::minmax(spaced.all());
    return {.width = spaced.count, .largest = largest, .packed = packed.packed, .has_blank = least == 0};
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

/// The parts of a run: what each outermost pair of brackets holds, each word too long for a cell, and the
/// stretches between them.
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
        const bool is_outermost = (opens && depth == 0) || (closes && depth <= 1);
        if (is_outermost) cut(at, at + 1);
        depth = opens ? depth + 1 : closes ? std::max(depth - 1, 0) : depth;
        if (depth > 0 || separator_size(run.substr(at)) != 0) continue;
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
        const bool is_most_of_run = 2 * inner.width > run.width && inner.width < run.width;
        if (is_most_of_run) return inner;
    }
    return row;
}

/// A comma beside a word only sets that off, and shows no gap.
std::string_view without_outer_commas(std::string_view run, std::string_view line) {
    const bool ends_line = text_end(run) == text_end(line);
    if (run.data() != line.data() && run.starts_with(',')) run.remove_prefix(1);
    return !ends_line && trim(run).ends_with(',') ? run.substr(0, run.rfind(',')) : run;
}

/// The word, and what came before it if only a slash parts them.
std::string_view joined_by_slash(std::string_view before, std::string_view word) {
    const bool is_joined = !before.empty() && text_end(before) + 1 == word.data() && *text_end(before) == '/';
    return is_joined ? from_to(before, word) : word;
}

/// It may stand in a cell's place, as a bullet or a dash would not.
bool is_sign(std::string_view word) {
    return word.size() < 4 && !contains("-.", word[0]) && std::ranges::none_of(word, is_letter);
}

/// The cells in one line of any text, among its words.
///
///     Slide 2:  1 ? 3  <- here       the runs are `2`, `1` and `3`; the widest chain is `1 ? 3`
struct CellLine {
    CellLine(std::string_view line, const Spelling& spelling) : text(line) {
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
            const bool is_break = break_size(word, spelling) == word.size() ||
                                  (run.width == 0 && is_numbering(word, rest, spelling));
            const CellRun cells = is_break ? CellRun{} : run_of_word(word, spelling);
            const bool takes_a_place = cells.width > 0 || (!is_break && is_sign(word));
            in_a_row = takes_a_place ? in_a_row + std::max(cells.width, 1) : 0;
            cells_or_signs = std::max(cells_or_signs, in_a_row);
            if (cells.width == 0) {
                const bool may_link = run.width > 0 && !is_break;
                end_run(word.data());
                words_to = text_end(word);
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
        end_run(text_end(line));
        bare = lettered == 0;
        for (const CellRun& each : runs) {
            const CellRun candidate = row_in(each, spelling);
            if (candidate.width >= row.width + (candidate.packed ? 1 : 0)) row = candidate;
        }
    }

    std::string_view text;
    std::vector<CellRun> runs;
    /// The widest run, or the widest part of it that has brackets of its own.
    CellRun row;
    /// The most words in a row that are cells, but for lone ones between cells.
    int chain = 0;
    int chain_strays = 0;
    /// The most words in a row that are cells, or signs in their place such as `?`.
    int cells_or_signs = 0;
    bool bare = true;  ///< No word outside that chain has a letter.
    /// The longest word that has a digit, with those that slashes join to it.
    std::string_view longest;
};

/// One that has a digit or a cell, in its place in a text.
struct PlacedLine : CellLine {
    std::uint64_t number = 0;
    std::string_view above{};  ///< The last line with a word.
    int after_words = 0;       ///< How many lines of words stand between it and the last.
    bool parted = false;       ///< Does an empty line?
    bool used = false;         ///< It is part of a board.

    /// The words before a run, or else the line above.
    [[nodiscard]] std::string_view label_or_above(std::string_view label) const {
        return std::ranges::any_of(label, is_letter) ? label : above;
    }
};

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

/// Their rows, with this between them.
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
        const bool are_figures = count > 0 && !first_ && !is_mostly_tiles(lines.first(count));
        if (are_figures) count = 0;
        const bool is_word = count == 0 && !is_flat(lines[0]);
        if (is_word && !is_packed(lines[0])) return {};
        lines = lines.first(std::max<std::size_t>(count, 1));
        const std::string_view text = from_to(lines[0].text, lines.back().text);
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
            .is_full_grid = shape_of(cells, spelling_) == shape_ && !legal_board(cells, spelling_)};
        if (shown.is_full_grid) {
            shown.fault =
                explain(shape_.is_compact() ? cells : read_as_large(cells_text, spelling_), spelling_);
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
                    std::ranges::copy(read_wide(run.text, spelling_).all(), std::back_inserter(values));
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

    [[nodiscard]] bool is_near(const PlacedLine& line) const {
        return within_a_cell(width(line), shape_.columns);
    }

    [[nodiscard]] bool is_near_row(const PlacedLine& line) const {
        if (line.used || !has_cells(line.row)) return false;
        const bool may_be_packed = line.bare && model_.packed && model_.in_rows;
        if (line.row.packed && !may_be_packed) return false;
        const bool is_full = line.row.width == shape_.columns || line.cells_or_signs == shape_.columns;
        const bool is_only_cells = line.bare && line.chain_strays < 2;
        return is_full || (is_only_cells && is_near(line));
    }

    /// Two rows with something else between or beside them must be more like a board's: their tiles differ.
    [[nodiscard]] bool could_share_a_board(const PlacedLine& one, const PlacedLine& other) const {
        const auto is_row = [&](const PlacedLine& line) {
            return line.bare && width(line) == shape_.columns && is_near_row(line);
        };
        const bool has_a_row = is_row(one) || is_row(other);
        const bool are_alike = is_near(one) && is_near(other) && one.row.packed == other.row.packed;
        if (!has_a_row || !are_alike) return false;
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
        const bool starts_grid =
            is_near_row(lines[0]) && goes_on(1) && lines[0].row.width + lines[1].row.width > 2;
        const auto is_next_row = [&](std::size_t i) {
            return goes_on(i) && !lines[i].parted && std::cmp_less_equal(i, shape_.rows);
        };
        while (starts_grid && is_next_row(count)) ++count;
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
        const bool is_cells = !row.packed && has_cells(row) && line.chain_strays <= 2;
        const bool are_as_many = within_a_cell(line.chain, cells) || within_a_cell(row.width, cells) ||
                                 line.cells_or_signs == cells;
        if (cells < 6 || !is_cells || !are_as_many) return false;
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
        const bool is_as_model =
            !model_.in_rows && text.data() != model_.label.data() && letters(text) == letters(model_.label);
        return !label.is_figure && (label.has(Meaning::Position) || is_as_model);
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
        if (is_decimal(trim(word)) && !contains(model_.text, '.')) return false;
        const std::string_view label(line.text.data(), word.data());
        const bool tiles_differ = std::ssize(std::set(cells.begin(), cells.end())) >= shape_.cells() - 2;
        const bool model_is_one_word = model_.packed && !model_.in_rows;
        const bool has_other_label = std::ranges::any_of(label, is_letter) && !has_a_boards_label(label);
        return (tiles_differ || model_is_one_word) && !has_other_label;
    }

    Shape shape_;
    const ShownBoard& model_;
    bool first_;
    Spelling spelling_;
    MoveStyle style_;
};

/// Boards that cannot be read: what is left of a text, and nearly has the shape of a legal board beside it.
/// The `legal` boards are in order. Where there are none, boards have the shape `expected`.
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
            rest = text_end(legal[next].text);
        }
        if (rest != line.text.data()) look_up_to(text_end(line.text), next - 1);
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

std::optional<Board> legal_in(std::string_view text, const Spelling& spelling) {
    const Cells cells = read_board(text, spelling);
    return may_be_date(cells, spelling) ? std::nullopt : legal_board(cells, spelling);
}

/// Legal boards are found on one line, then in rows, then in rows with empty lines between them.
class BoardFinder {
public:
    BoardFinder(std::string_view text, const Spelling& spelling, std::vector<Shape> shapes, MoveStyle style)
        : spelling_(spelling),
          shapes_(spelling.shape ? std::vector{*spelling.shape} : std::move(shapes)),
          style_(style),
          lines_(placed_lines(text, spelling)) {}

    std::vector<ShownBoard> find() {
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            if (lines_[i].row.width >= 8) find_grid(i, true);  // A row of a 9x9 may look like a flat 3x3.
            find_flat(i);
        }
        for (const bool may_be_parted : {false, true}) {
            for (std::size_t i = 0; i < lines_.size(); ++i) find_grid(i, may_be_parted);
        }
        put_in_order();
        std::ranges::move(
            spoiled_boards(lines_, found_, shapes_.empty() ? Shape{} : shapes_[0], spelling_, style_),
            std::back_inserter(found_));
        put_in_order();
        return std::move(found_);
    }

private:
    void put_in_order() {
        std::ranges::stable_sort(found_, {}, [](const ShownBoard& shown) { return shown.text.data(); });
    }

    void add_flat(const PlacedLine& line, std::string_view label, std::string_view text, int depth) {
        std::optional<Board> board = legal_in(text, spelling_);
        for (std::size_t i = 0; !board && !spelling_.shape && i < shapes_.size(); ++i) {
            board = legal_in(text, {shapes_[i], spelling_.blank, spelling_.pad_zero});
        }
        if (board) {
            const bool is_figure =
                is_decimal(trim(text)) && (Label(label).is_figure || Label(line.text).is_figure);
            const bool is_new_shape = std::ranges::count(shapes_, board->shape()) == 0;
            // The rows before a spoiled cell of a square may make a board of their own.
            const bool is_part_of_square =
                line.chain_strays > 0 && square_of(line.chain) && !square_of(board->shape().cells());
            if (is_figure || (is_new_shape && is_part_of_square)) return;
            if (is_new_shape && shapes_.size() < 8) shapes_.push_back(board->shape());
            found_.push_back({.text = text,
                              .line = line.number,
                              .board = std::move(board),
                              .label = line.label_or_above(label),
                              .packed = read_cells(text, spelling_).packed});
        } else if (depth < 4) {
            for (const std::string_view part : parts_of(text)) {
                if (part.size() < text.size()) add_flat(line, label, part, depth + 1);
            }
        }
    }

    void find_flat(std::size_t i) {
        PlacedLine& line = lines_[i];
        const std::size_t before = found_.size();
        if (line.used) return;
        for (const CellRun& run : line.runs) {
            if (run.width >= 3 || run.largest > 99) add_flat(line, run.label, run.text, 0);
        }
        line.used = found_.size() > before;
    }

    /// The board of this shape whose first row is on that line. One row may lack a cell, which is then a gap.
    [[nodiscard]] std::optional<Board> grid_at(std::size_t first, Shape shape, bool may_be_parted) const {
        if (!shape.supported() || first + shape.rows > lines_.size()) return std::nullopt;
        int gaps = 0;
        int largest = 0;
        for (std::size_t i = first; i < first + shape.rows; ++i) {
            const PlacedLine& line = lines_[i];
            const bool follows = i == first || (line.after_words == 0 && (may_be_parted || !line.parted));
            gaps += shape.columns - line.row.width;
            largest = std::max(largest, line.row.largest);
            const bool is_filled = line.row.width < shape.columns && line.cells_or_signs == shape.columns;
            const bool is_prose = line.row.packed && !line.bare && i != first;
            const bool fits = !is_filled && line.row.width <= shape.columns && gaps <= 1;
            const bool is_next_row = !line.used && follows && !is_prose;
            if (!is_next_row || !fits) return std::nullopt;
        }
        if (largest < shape.cells() - 2) return std::nullopt;
        // Between slashes, since a row's own brackets or spaces may be anything.
        return legal_in(rows_text(std::span(lines_).subspan(first, shape.rows), gaps == 0 ? '/' : '\n'),
                        {shape, spelling_.blank});
    }

    void find_grid(std::size_t i, bool may_be_parted) {
        const PlacedLine& line = lines_[i];
        if (line.used || line.row.width == 0) return;
        std::optional<Board> board;
        const auto try_shape = [&](Shape shape) {
            if (board && board->shape().cells() >= shape.cells()) return;
            if (auto grid = grid_at(i, shape, may_be_parted)) board = std::move(grid);
        };
        std::ranges::for_each(shapes_, try_shape);
        for (const int side : {line.row.width, line.row.width + 1}) {
            if (!spelling_.shape) try_shape({side, side});
        }
        if (!board) return;
        const std::span rows = std::span(lines_).subspan(i, board->rows());
        for (PlacedLine& row : rows) row.used = true;
        found_.push_back({.text = from_to(line.text, rows.back().text),
                          .line = line.number,
                          .board = std::move(board),
                          .label = line.label_or_above(line.row.label),
                          .packed = line.row.packed,
                          .in_rows = true});
    }

    Spelling spelling_;
    std::vector<Shape> shapes_;
    MoveStyle style_;
    std::vector<PlacedLine> lines_;
    std::vector<ShownBoard> found_;
};

}  // namespace

std::vector<ShownBoard> boards_in(std::string_view text, const Spelling& spelling, std::vector<Shape> shapes,
                                  MoveStyle style) {
    std::vector<ShownBoard> found = BoardFinder(text, spelling, shapes, style).find();
    if (!spelling.blank.empty() ||
        std::ranges::any_of(found, [](const ShownBoard& shown) { return shown.board.has_value(); })) {
        return found;
    }
    // Where nothing else is the blank, it may be a program's empty value.
    const char* const blank = contains(text, "None") ? "None" : "null";
    return contains(text, blank) ? BoardFinder(text, {spelling.shape, blank}, std::move(shapes), style).find()
                                 : found;
}

int bare_row_width(std::string_view line) {
    const CellLine cells(line, {});
    return cells.bare ? cells.row.width : 0;
}

const char* find_board(std::string_view text, MoveStyle style) {
    const Spelling spelling;
    bool has_rows = false;
    bool has_blank = style != MoveStyle::Number;  // It is what tells rows from lists of tiles.
    for (int last_width = 0; !text.empty();) {
        const std::string_view line = take_line_of(text);
        if (std::ranges::none_of(line, is_alphanumeric)) continue;
        const CellLine cells(line, spelling);
        for (const CellRun& run : cells.runs) {
            const bool is_long_enough = run.width > 3 || run.largest > 99;
            if (is_long_enough && legal_in(run.text, spelling)) return line.data();
        }
        const int width = cells.row.packed && !cells.bare ? 0 : cells.row.width;
        const bool is_like_last = std::min(last_width, width) > 1 && within_a_cell(width, last_width);
        has_rows = has_rows || is_like_last;
        has_blank = has_blank || cells.row.has_blank;
        if (has_rows && has_blank) return line.data();
        last_width = width;
    }
    return nullptr;
}

}  // namespace tilebase::detail
