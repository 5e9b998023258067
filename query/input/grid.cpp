#include "query/input/grid.hpp"

#include <utility>

#include "core/text.hpp"
#include "query/input/labels.hpp"

namespace tilebase::detail {
namespace {

/// Brackets that never close must not swallow the file.
constexpr int most_rows = 99;

constexpr const char* passed_over = "; any rows right under it are passed over, up to the next empty line";

bool is_one_word(std::string_view text) {
    take_word(text);
    return take_word(text).empty();
}

}  // namespace

void Grids::note_row(const TextLine& line) {
    ++rows_;
    ++rows_since_rule_;
    if (rows_ == 1) drawn_ = line.has_bars();
}

bool Grids::is_inner_rule(const TextLine& line) {
    return line.kind == TextLine::Kind::Rule && drawn_ && std::exchange(rows_since_rule_, 0) == 1;
}

bool Grids::repeats_size(const TextLine& line) const {
    return width_ == height_ && width_ > 2 && line.as_size() == Shape{height_, width_};
}

void Grids::read(Record& record, std::optional<Shape> stated, std::size_t label_size) {
    const Shape shape = stated.value_or(spelling_.expected());
    width_ = shape.cols;
    height_ = shape.rows;
    rows_ = rows_since_rule_ = 0;
    passing_ = false;
    bool bracketed = false;
    Cells cells;
    while (rows_ < (bracketed ? most_rows : height_)) {
        const auto line = lines_.peek();
        if (!line || line->too_long) return fail_inside(record, line, stated.has_value());
        const TextLine text(line->text.substr(std::exchange(label_size, 0)), spelling_);
        if (rows_ == 0 && !stated && text.opens_brackets()) {
            bracketed = true;
            width_ = text.cells.count;
        }
        const bool closes = bracketed && text.bracket_balance() < 0;
        if (text.is_row(width_) && !(rows_ > 0 && !cells.packed && repeats_size(text))) {
            note_row(text);
            cells.append(text.cells);
            // A packed `2x3` above a row that is not packed would be a size line.
            if (rows_ > 1 && cells.packed != text.cells.packed) cells.places.known = false;
            cells.packed = text.cells.packed;
        } else if (!is_inner_rule(text) && !(closes && text.skipped())) {
            return fail_inside(record, line, stated.has_value());
        }
        lines_.take(*line);
        if (closes) break;
    }
    cells.rows = rows_ > 1 ? rows_ : 0;
    record.set_board(cells, spelling_);
}

/// `line` is where a row should have been. It is consumed, unless it can stand on its own.
void Grids::fail_inside(Record& record, const std::optional<Line>& line, bool sized) {
    const Shape shape{height_, width_};
    record.fail(concat("the grid stops after ", counted(rows_, "row"), ", but a ", to_string(shape),
                       " board needs ", height_,
                       sized || spelling_.shape ? "" : "; for another shape, pass --size"));
    if (!line) return;
    passing_ = true;
    lone_words_ = false;
    if (line->too_long) return;
    const TextLine text(line->text, spelling_);
    const bool heading = trim(text.text).ends_with(':');
    if (text.skipped() || heading || !text.is_short(shape) || (sized && text.as_size()) ||
        repeats_size(text) || !boards_in(text.text, spelling_).empty()) {
        return;
    }
    record.message_line = lines_.number();
    record.message = text.kind == TextLine::Kind::Numbers
                         ? concat("the row has ", counted(text.cells.count, "cell"), ", but a ",
                                  to_string(shape), " board needs ", width_)
                         : explain(text.cells, spelling_);
    record.message += passed_over;
    note_row(text);
    lines_.take(*line);
}

void Grids::fail_at(const TextLine& line, Record& record, const std::string& cause) {
    width_ = spelling_.expected().cols;
    height_ = spelling_.expected().rows;
    rows_ = rows_since_rule_ = 0;
    note_row(line);
    passing_ = true;
    lone_words_ = is_one_word(line.text);
    record.fail(cause + passed_over);
}

bool Grids::passes_over(const TextLine& line) {
    if (!passing_) return false;
    if (line.skipped()) {
        passing_ = is_inner_rule(line);
        return false;
    }
    const bool row = line.is_row(width_) || line.is_row(spelling_.expected().cols);
    if (!row && (!line.is_fragment(spelling_) || is_permutation(line.cells) ||
                 (lone_words_ && is_one_word(line.text)))) {
        return false;
    }
    lone_words_ = false;
    note_row(line);
    gap_ = gap_ || rows_ > height_ + 1;
    return true;
}

bool Grids::take_gap() { return std::exchange(gap_, false); }

}  // namespace tilebase::detail
