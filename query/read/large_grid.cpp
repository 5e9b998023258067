#include "query/read/large_grid.hpp"

#include <set>

#include "core/large_notation.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// The rows so far of what may be a large grid.
class LargeRows {
public:
    LargeRows(std::optional<Shape> shape, std::size_t label_size, const Spelling& spelling)
        : shape_(shape), spelling_(spelling), text_(label_size, ' ') {}

    /// False if the line is no row of it. It may have spoiled cells, or some too many or too few.
    bool add(const TextLine& line, std::uint64_t number) {
        LargeCells cells = read_large_cells(line.text, spelling_);
        const bool garbled = !cells.stray.empty() || cells.packed;
        if (garbled) cells = numbers_in(line.text);
        const int width = garbled ? count_words(line.text) : cells.count;
        if (widths_.empty()) {
            bracketed_ = line.bracket_balance() > 0;
            may_repeat_ =
                shape_ && width == shape_->columns && width > 4 && line.kind != TextLine::Kind::Board;
        }
        const bool mostly_cells = cells.count > 0 && width - cells.count <= std::max(1, width / 4);
        const bool is_record = line.text.find_first_of(":=") != npos || line.has_long_number() ||
                               (cells.rows != 0 && !bracketed_);
        if (!mostly_cells || is_record || !is_about_right(width)) return false;
        if (garbled && spoiled_line_ == 0) spoiled_line_ = number;
        widths_.emplace_back(width, number);
        values_.insert(values_.end(), cells.values.begin(), cells.values.end());
        open_ += line.bracket_balance();
        text_.append(line.text) += '\n';
        return true;
    }

    /// Is the one line so far more likely a board, if a spoiled one? Then it is due its answer.
    [[nodiscard]] bool may_stand_alone() const {
        if (rows() != 1 || bracketed_ || may_repeat_) return false;
        const int cells = widths_[0].first;
        const bool fills_a_board = cells >= 9 && square_of(cells) && std::ranges::max(values_) <= cells;
        const bool repeats = std::set(values_.begin(), values_.end()).size() < values_.size();
        return fills_a_board || repeats || legal_board(read_board(trim(text_, " \n"), spelling_), spelling_);
    }

    /// Takes a line of nothing but brackets.
    bool add_brackets(const TextLine& line) {
        if (!bracketed_ || line.bracket_balance() == 0) return false;
        open_ += line.bracket_balance();
        text_.append(line.text);
        return true;
    }

    [[nodiscard]] int rows() const { return static_cast<int>(widths_.size()); }
    /// Of the first three rows the middle one, since any may be spoiled.
    [[nodiscard]] int width() const {
        if (shape_) return shape_->columns;
        if (rows() < 3) return std::ranges::max(widths_).first;
        return std::clamp(widths_[2].first, std::min(widths_[0], widths_[1]).first,
                          std::max(widths_[0], widths_[1]).first);
    }
    [[nodiscard]] int height() const { return shape_ ? shape_->rows : std::max(width(), 3); }
    [[nodiscard]] bool is_whole() const {
        return rows() > 0 && (bracketed_ ? open_ <= 0 : rows() >= height());
    }

    /// It is asked after each row, so that lines that are something else are not waited for.
    [[nodiscard]] bool may_be_large() const {
        const bool narrow = !shape_ && !bracketed_ && rows() >= 3 && width() <= 4;
        return !narrow && (rows() < 2 || rows() > 3 || mostly_fit()) &&
               (rows() > 3 || values_.size() < 8 || differ());
    }
    [[nodiscard]] bool is_large() const {
        const bool stated = shape_ && (rows() > 1 || !shape_of(read_cells(text_, spelling_), spelling_));
        return rows() > 0 && may_be_large() && mostly_fit() && differ() &&
               (stated || (rows() > 1 && std::ssize(values_) > compact_cells));
    }

    void finish(Record& record) {
        const auto odd = std::ranges::find_if(widths_, [&](const auto& row) { return row.first != width(); });
        const Shape shape{height(), width()};
        record.spare = std::move(text_);
        Cells cells = read_board(record.spare, spelling_);
        if (!bracketed_ && rows() < shape.rows) {
            const bool other_shape = !shape_ && is_legal_board(cells, spelling_);
            return record.fail(formatted(
                "the grid stops after {}, but a {} board needs {}{}", counted(rows(), "row"),
                to_string(shape), shape.rows,
                other_shape ? formatted("; for that shape, pass --size {}x{}", rows(), width()) : ""));
        }
        if (spoiled_line_ != 0) record.fault_line = spoiled_line_;
        if (!bracketed_ && spoiled_line_ == 0 && odd != widths_.end() && !is_legal_board(cells, spelling_)) {
            record.fault_line = odd->second;
            return record.fail(formatted("the row has {}, but a {} board needs {}",
                                         counted(odd->first, "cell"), to_string(shape), shape.columns));
        }
        if (cells.large == Cells::Large::No) cells.large = Cells::Large::Spoiled;
        record.set_board(record.spare, cells);
    }

private:
    [[nodiscard]] bool differ() const { return may_repeat_ || mostly_differ(values_); }
    [[nodiscard]] bool mostly_fit() const {
        return bracketed_ ||
               2 * std::ranges::count(widths_, width(), &std::pair<int, std::uint64_t>::first) >= rows();
    }

    [[nodiscard]] LargeCells numbers_in(std::string_view text) const {
        LargeCells all;
        for (std::string_view word; !(word = take_word(text)).empty();) {
            const LargeCells cell = read_large_cells(word, spelling_);
            if (cell.stray.empty() && cell.count == 1) all.push(cell.values[0]);
        }
        return all;
    }

    [[nodiscard]] bool is_about_right(int cells) const {
        if (bracketed_ || (!shape_ && widths_.empty())) return cells <= 10 * max_side;
        // A narrow grid's first row must be right, or a count would pass for it.
        const int slack = !widths_.empty() ? std::max(1, width() / 2) : width() < 4 ? 0 : 1;
        return std::abs(cells - width()) <= slack;
    }

    std::optional<Shape> shape_;
    const Spelling& spelling_;
    std::string text_;
    std::vector<std::pair<int, std::uint64_t>> widths_;  // And each one's line.
    WideTiles values_;
    bool bracketed_ = false;
    bool may_repeat_ = false;  // Its size is stated, and its rows could be nothing else.
    int open_ = 0;
    std::uint64_t spoiled_line_ = 0;
};

}  // namespace

bool read_large_grid(Cursor& cursor, std::optional<Shape> shape, std::size_t label_size,
                     const Spelling& spelling, Record& record) {
    if (shape && shape->is_compact()) return false;
    LargeRows rows(shape, label_size, spelling);
    Cursor end = cursor;
    bool drawn = false;
    for (Cursor next = cursor; !rows.is_whole() && rows.may_be_large();) {
        const auto line = next.take_line();
        if (!line || line->too_long) break;
        const TextLine text(line->text.substr(std::exchange(label_size, 0)), spelling);
        if (std::exchange(drawn, false) && text.kind == TextLine::Kind::Rule) continue;
        if (text.skipped() ? !rows.add_brackets(text)
                           : !rows.add(text, end.line + (next.line - end.line > 1 ? 1 : 0))) {
            break;
        }
        drawn = text.is_drawn();
        end = next;
        next.patient = cursor.patient && !rows.may_stand_alone();
    }
    if (!rows.is_large()) return false;
    rows.finish(record);
    cursor.at = end.at;
    cursor.line = end.line;
    return true;
}

bool at_legal_large_grid(const Cursor& cursor, const Spelling& spelling) {
    Record grid;
    Cursor rows = cursor.glance();
    return read_large_grid(rows, spelling.shape, 0, spelling, grid) && grid.board() != nullptr &&
           is_legal_board(grid.board()->cells, spelling);
}

}  // namespace tilebase::detail
