#include "query/grade/boards.hpp"

#include "core/gaps.hpp"
#include "core/large_notation.hpp"
#include "query/grade/spoiled.hpp"
#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

std::optional<Board> legal_in(std::string_view text, const Spelling& spelling) {
    const Cells cells = read_board(text, spelling);
    const bool may_be_date = cells.packed && cells.count == 4 && !spelling.shape;
    if (may_be_date || !is_legal_board(cells, spelling)) return std::nullopt;
    return parse_board(text, spelling);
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
        if (board && is_decimal_number(text) && (Label(label).is_figure || Label(line.text).is_figure)) {
            return;
        }
        // The rows before a spoiled cell of a square may make a board of their own.
        if (board && line.chain_strays > 0 && square_of(line.chain) && !square_of(board->shape().cells()) &&
            std::ranges::count(shapes_, board->shape()) == 0) {
            return;
        }
        if (board) {
            if (std::ranges::count(shapes_, board->shape()) == 0 && shapes_.size() < 8) {
                shapes_.push_back(board->shape());
            }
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
            if (line.used || !follows || is_prose || is_filled || line.row.width > shape.columns ||
                gaps > 1) {
                return std::nullopt;
            }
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
        found_.push_back({.text = {line.text.data(), rows.back().text.data() + rows.back().text.size()},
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
