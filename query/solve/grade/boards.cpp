#include "query/solve/grade/boards.hpp"

#include <set>

#include "core/gaps.hpp"
#include "core/large_notation.hpp"
#include "query/solve/grade/rows.hpp"
#include "query/solve/grade/words.hpp"

namespace tilebase::detail {
namespace {

std::optional<LargeBoard> legal_in(std::string_view text, const Spelling& spelling) {
    const Cells cells = read_board(text, spelling);
    const bool may_be_date = cells.packed && cells.count == 4 && !spelling.shape;
    if (may_be_date || !is_legal_board(cells, spelling)) return std::nullopt;
    return parse_large_board(text, spelling);
}

bool is_decimal_number(std::string_view text) {
    text = trim(text);
    return contains(text, '.') && text.find_first_not_of("0123456789.") == npos;
}

bool within_a_cell(std::int64_t count, int wanted) { return std::abs(count - wanted) <= 1; }

/// Legal boards are found first: on one line, then in rows, then in rows with empty lines between them.
/// What is left is a spoiled board if it nearly has the shape of the one before or after it.
class BoardFinder {
public:
    BoardFinder(std::string_view text, const Spelling& spelling, std::vector<Shape> shapes, MoveStyle style)
        : spelling_(spelling), shapes_(std::move(shapes)), style_(style) {
        if (spelling.shape) shapes_ = {*spelling.shape};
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
                lines_.push_back(
                    {std::move(cells), number, above, std::exchange(wordy, 0), std::exchange(parted, false)});
            } else {
                ++wordy;
            }
            above = line;
        }
    }

    std::vector<ShownBoard> find() {
        for (std::size_t i = 0; i < lines_.size(); ++i) find_flat(i);
        for (const bool may_be_parted : {false, true}) {
            for (std::size_t i = 0; i < lines_.size(); ++i) find_grid(i, may_be_parted);
        }
        put_in_order();
        const std::size_t legal = found_.size();
        for (std::size_t i = 0, next = 0; i < lines_.size(); ++i) {
            while (next < legal && found_[next].line <= lines_[i].number) ++next;
            if (legal == 0) find_spoiled(i, shapes_.empty() ? Shape{} : shapes_[0], false, true);
            if (next < legal) find_spoiled(i, found_[next].board->shape(), found_[next].packed, next == 0);
            if (next > 0) find_spoiled(i, found_[next - 1].board->shape(), found_[next - 1].packed, false);
        }
        put_in_order();
        return std::move(found_);
    }

private:
    /// One that has a digit or a cell.
    struct Line : CellLine {
        std::uint64_t number;
        std::string_view above;  // The last line with a word.
        int after_words;         // How many lines of words stand between it and the last.
        bool parted;             // Does an empty line?
        bool used = false;
    };

    void put_in_order() {
        std::ranges::stable_sort(found_, {}, [](const ShownBoard& shown) { return shown.text.data(); });
    }

    static bool is_called_goal(const Line& line, std::string_view label) {
        return Label(std::ranges::any_of(label, is_letter) ? label : line.above).calls_goal;
    }

    void add_flat(const Line& line, std::string_view label, std::string_view text, int depth) {
        std::optional<LargeBoard> board = legal_in(text, spelling_);
        for (std::size_t i = 0; !board && !spelling_.shape && i < shapes_.size(); ++i) {
            board = legal_in(text, {shapes_[i], spelling_.blank, spelling_.pad_zero});
        }
        if (board && is_decimal_number(text) && (Label(label).is_figure || Label(line.text).is_figure))
            return;
        if (board) {
            if (std::ranges::count(shapes_, board->shape()) == 0 && shapes_.size() < 8)
                shapes_.push_back(board->shape());
            found_.push_back({.text = text,
                              .line = line.number,
                              .board = std::move(board),
                              .called_goal = is_called_goal(line, label),
                              .packed = read_cells(text, spelling_).packed});
        } else if (depth < 4) {
            for (const std::string_view part : parts_of(text)) {
                if (part.size() < text.size()) add_flat(line, label, part, depth + 1);
            }
        }
    }

    /// The first row of a 9x9 may look like a flat 3x3.
    [[nodiscard]] bool is_wide_row(std::size_t i) const {
        const CellRun& row = lines_[i].row;
        const auto goes_on = [&](std::size_t other) {
            return other < lines_.size() && lines_[other].row.width == row.width &&
                   lines_[other].row.largest >= 2 * row.width - 1;
        };
        return !row.packed && row.largest < row.width && (goes_on(i - 1) || goes_on(i + 1));
    }

    void find_flat(std::size_t i) {
        Line& line = lines_[i];
        const std::size_t before = found_.size();
        if (is_wide_row(i) && row_is_flat(line.row)) return;
        for (const CellRun& run : line.runs) {
            if (run.width >= 3 || run.largest > 99) add_flat(line, run.label, run.text, 0);
        }
        line.used = found_.size() > before;
        // A goal that stands beside a board is no step.
        const auto first = found_.begin() + static_cast<std::ptrdiff_t>(before);
        const auto is_goal = [](const ShownBoard& shown) { return shown.called_goal; };
        if (!std::all_of(first, found_.end(), is_goal))
            found_.erase(std::remove_if(first, found_.end(), is_goal), found_.end());
    }

    [[nodiscard]] bool row_is_flat(const CellRun& row) const {
        return read_cells(row.text, spelling_).flat();
    }

    [[nodiscard]] std::string rows_text(std::size_t first, std::size_t count, char between) const {
        std::string text;
        for (std::size_t i = first; i < first + count; ++i) text.append(lines_[i].row.text) += between;
        text.pop_back();
        return text;
    }

    /// The board of this shape whose first row is on that line. One row may lack a cell, which is then a gap.
    [[nodiscard]] std::optional<LargeBoard> grid_at(std::size_t first, Shape shape,
                                                    bool may_be_parted) const {
        if (!within_limits(shape) || first + shape.rows > lines_.size()) return std::nullopt;
        int gaps = 0;
        int largest = 0;
        for (std::size_t i = first; i < first + shape.rows; ++i) {
            const Line& line = lines_[i];
            const bool follows = i == first || (line.after_words == 0 && (may_be_parted || !line.parted));
            gaps += shape.columns - line.row.width;
            largest = std::max(largest, line.row.largest);
            const bool is_filled = line.row.width < shape.columns && line.cells_or_signs == shape.columns;
            if (line.used || !follows || is_filled || line.row.width > shape.columns || gaps > 1)
                return std::nullopt;
        }
        if (largest < shape.cells() - 2) return std::nullopt;
        // Between slashes, since a row's own brackets or spaces may be anything.
        return legal_in(rows_text(first, shape.rows, gaps == 0 ? '/' : '\n'), {shape, spelling_.blank});
    }

    void use(std::size_t first, std::size_t end, ShownBoard shown) {
        shown.text = {lines_[first].text.data(), lines_[end - 1].text.data() + lines_[end - 1].text.size()};
        shown.line = lines_[first].number;
        for (std::size_t i = first; i < end; ++i) lines_[i].used = true;
        found_.push_back(std::move(shown));
    }

    void find_grid(std::size_t i, bool may_be_parted) {
        const Line& line = lines_[i];
        if (line.used || line.row.width == 0) return;
        std::optional<LargeBoard> board;
        const auto try_shape = [&](Shape shape) {
            if (board && board->shape().cells() >= shape.cells()) return;
            if (auto grid = grid_at(i, shape, may_be_parted)) board = std::move(grid);
        };
        std::ranges::for_each(shapes_, try_shape);
        for (const int side : {line.row.width, line.row.width + 1}) {
            if (!spelling_.shape) try_shape({side, side});
        }
        if (!board) return;
        const int rows = board->rows();
        use(i, i + rows,
            {.board = std::move(board),
             .called_goal = is_called_goal(line, line.row.label),
             .packed = line.row.packed});
    }

    /// Numbers with more digits than any tile are figures, and so are words unless the boards are packed.
    static bool is_near_row(const Line& line, Shape shape, bool packed) {
        if (line.row.largest > std::max(99, 2 * shape.cells()) || (line.row.packed && !packed)) return false;
        return line.row.width == shape.columns || line.cells_or_signs == shape.columns ||
               (line.bare && within_a_cell(std::max(line.chain, line.row.width), shape.columns) &&
                line.chain_strays < 2);
    }

    /// Two rows with something else between or beside them must be more like a board's: their tiles differ.
    [[nodiscard]] bool could_share_a_board(const Line& one, const Line& other, Shape shape) const {
        const auto width = [](const Line& line) {
            return std::max(line.row.width, line.bare ? line.chain : 0);
        };
        const auto is_row = [&](const Line& line) { return line.bare && width(line) == shape.columns; };
        if (!(is_row(one) || is_row(other)) || one.row.packed != other.row.packed) return false;
        std::set<int> tiles;
        for (const Line* line : {&one, &other}) {
            if (!within_a_cell(width(*line), shape.columns)) return false;
            for (const CellRun& run : line->bare ? std::span<const CellRun>(line->runs)
                                                 : std::span<const CellRun>(&line->row, 1)) {
                const Cells packed = read_cells(run.text, spelling_);
                const std::vector<LargeTile> spaced = read_large_cells(run.text, spelling_).values;
                run.packed ? tiles.insert(packed.values.begin(),
                                          packed.values.begin() + std::min(packed.count, max_cells))
                           : tiles.insert(spaced.begin(), spaced.end());
            }
        }
        const auto differing = std::ranges::count_if(tiles, [&](int tile) { return tile < shape.cells(); });
        return differing >= std::max(2 * shape.columns - 1, 3 + (one.bare && other.bare ? 0 : 1));
    }

    /// Where the spoiled rows end that start on that line.
    [[nodiscard]] std::size_t spoiled_rows_end(std::size_t first, Shape shape, bool packed) const {
        const auto is_free = [&](std::size_t i) { return i < lines_.size() && !lines_[i].used; };
        std::size_t end = first;
        bool has_cells = false;
        for (; is_free(end) && is_near_row(lines_[end], shape, packed) &&
               (end == first || (lines_[end].after_words == 0 && !lines_[end].parted));
             ++end) {
            has_cells = has_cells || lines_[end].row.width > 1;
            if (!has_cells && end > first) return first;
        }
        if (end >= first + 2) return end;
        int between = 0;
        for (end = first + 1; is_free(end) && (between += lines_[end].after_words) < 2; ++end, ++between) {
            if (could_share_a_board(lines_[first], lines_[end], shape)) return end + 1;
        }
        return first;
    }

    /// A list of tiles to push has no blank. Before the first board, only its label can tell it from one.
    [[nodiscard]] bool is_spoiled_flat(const Line& line, Shape shape, bool is_first) const {
        const CellRun& row = line.row;
        if (row.packed || row.largest > std::max(99, 2 * shape.cells()) || line.chain_strays > 2)
            return false;
        if (shape.cells() < 6 ||
            !(within_a_cell(line.chain, shape.cells()) || within_a_cell(row.width, shape.cells())))
            return false;
        if (std::ranges::any_of(line.runs, &CellRun::has_blank) || line.chain_strays > 0) return true;
        const bool is_list =
            style_ == MoveStyle::Number || !mostly_differ(read_large_cells(row.text, spelling_).values);
        return !Label(std::ranges::any_of(row.label, is_letter) ? row.label : line.above).marks &&
               (is_first || !is_list);
    }

    /// A long number must be the more like a board, the less its place is.
    static bool is_spoiled_word(const Line& line, Shape shape, bool packed) {
        const bool in_pieces =
            packed && line.chain == shape.rows && std::ssize(line.longest) == shape.columns;
        const std::string_view word =
            in_pieces ? line.text.substr(line.text.find_last_of(":=") + 1) : line.longest;
        std::string cells;
        std::ranges::copy_if(word, std::back_inserter(cells), [](char c) {
            return separator_size({&c, 1}) == 0;
        });
        if (shape.cells() < 6 || !within_a_cell(std::ssize(cells), shape.cells())) return false;
        const Label label(line.text.substr(0, word.data() - line.text.data()));
        const bool alone = trim(line.text).size() == trim(word).size() || (line.bare && !line.runs.empty());
        const bool tiles_differ = std::ssize(std::set(cells.begin(), cells.end())) >= shape.cells() - 2;
        const bool digits = std::ranges::count_if(cells, is_digit) >= std::min(shape.cells(), 10) - 2;
        const bool is_fraction = is_decimal_number(word) && (word[0] == '0' || !packed);
        if (label.is_figure || !digits || is_fraction) return false;
        return packed ? alone || tiles_differ : tiles_differ && (alone || label.says_board);
    }

    void find_spoiled(std::size_t i, Shape shape, bool packed, bool is_first) {
        const Line& line = lines_[i];
        if (line.used) return;
        std::size_t end = spoiled_rows_end(i, shape, packed);
        const bool is_word = end == i && !is_spoiled_flat(line, shape, is_first);
        if (is_word && !is_spoiled_word(line, shape, packed)) return;
        end = std::max(end, i + 1);

        const std::string text = is_word ? std::string(line.longest) : rows_text(i, end - i, '/');
        const Spelling sized{shape, spelling_.blank};
        const Cells cells = read_cells(text, sized);
        ShownBoard shown{.is_full_grid = shape_of(cells, sized) == shape && !is_legal_board(cells, sized)};
        shown.fault =
            !shown.is_full_grid
                ? formatted("it is not one of {}, with its blank written as 0, _ or what --blank says",
                            to_string(shape))
            : shape.supported() ? explain(cells, sized)
                                : read_large_board(text, sized).fault;
        use(i, end, std::move(shown));
    }

    const Spelling& spelling_;
    std::vector<Shape> shapes_;
    MoveStyle style_;
    std::vector<Line> lines_;
    std::vector<ShownBoard> found_;
};

}  // namespace

std::vector<ShownBoard> boards_in(std::string_view text, const Spelling& spelling, std::vector<Shape> shapes,
                                  MoveStyle style) {
    return BoardFinder(text, spelling, std::move(shapes), style).find();
}

bool holds_board(std::string_view text, MoveStyle style) {
    const Spelling spelling;
    bool has_rows = false;
    bool has_blank = style != MoveStyle::Number;  // It is what tells rows from lists of tiles.
    for (int last_width = 0; !text.empty() && !(has_rows && has_blank);) {
        const std::string_view line = take_line_of(text);
        if (std::ranges::none_of(line, is_alphanumeric)) continue;
        const CellLine cells(line, spelling);
        for (const CellRun& run : cells.runs) {
            if ((run.width > 3 || run.largest > 99) && legal_in(run.text, spelling)) return true;
        }
        const int width = cells.row.packed && !cells.bare ? 0 : cells.row.width;
        has_rows = has_rows || (last_width > 1 && width > 1 && within_a_cell(width, last_width));
        has_blank = has_blank || cells.row.has_blank;
        last_width = width;
    }
    return has_rows && has_blank;
}

}  // namespace tilebase::detail
