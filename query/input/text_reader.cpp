#include "query/input/text_reader.hpp"

#include <utility>

#include "core/text.hpp"
#include "query/input/grid.hpp"
#include "query/input/labels.hpp"
#include "query/input/prose.hpp"

namespace tilebase::detail {
namespace {

constexpr std::string_view pandas_header = "0,1,2,3,4,5,6,7,8";

class TextReader final : public Reader {
public:
    TextReader(Lines& lines, const ReadOptions& options)
        : lines_(lines), spelling_(options.spelling), pairs_(options.pairs), grids_(lines, spelling_) {}

    bool next(Record& record) override {
        if (std::exchange(at_start_, false) && hint_at_header(record)) return true;
        const bool settled = records_ > 0 && !grids_.passing();
        while (const auto line = lines_.peek()) {
            record.start(lines_.number());
            if (!read(*line, record)) continue;
            ++records_;
            if (record.role == Role::None) record.role = heading_;
            heading_ = Role::None;
            if (record.role == Role::Goal && !pairs_ && record.kind != Record::Kind::Invalid) {
                record.fail("this board is called a goal; pass --pairs to use it as one, or remove it");
            }
            record.after_gap = grids_.take_gap();
            record.repeatable = settled && record.kind == Record::Kind::Puzzle;
            return true;
        }
        return check_count(record);
    }

    void repeated(std::uint64_t count) override { records_ += count; }

private:
    /// Consumes `line`, and the rest of its record. False if it is part of none.
    bool read(const Line& line, Record& record) {
        if (line.too_long) {
            record.fail(over_the_limit("line"));
            lines_.take(line);
            return true;
        }
        const TextLine text(line.text, spelling_);
        if (text.kind == TextLine::Kind::Board) {
            grids_.stop_passing();
            record.set_board(text.cells, spelling_);
            lines_.take(line);
            return true;
        }
        // These look ahead, after which `line` and `text` may point to bytes that have moved.
        const std::uint64_t fills = lines_.buffer().fills();
        const auto size = size_stated_by(text, line.next);
        if (fills != lines_.buffer().fills()) return false;
        const bool count = !size && is_count(text, line.next);
        if (fills != lines_.buffer().fills()) return false;
        const std::size_t label = label_before_grid(text, line.next);
        if (fills != lines_.buffer().fills()) return false;

        if (size) return read_sized(line, *size, record);
        if (count) {
            count_ = text.as_count(spelling_.expected());
            count_line_ = lines_.number();
        } else if (label != 0) {
            record.role = role_named(text.text.substr(0, label));
            grids_.read(record, std::nullopt, label);
            return true;
        } else if (!grids_.passes_over(text) && !text.skipped()) {
            if (text.is_row(spelling_.expected().cols) || text.opens_brackets()) {
                grids_.read(record, std::nullopt);
                return true;
            }
            const bool is_record = read_other(text, record);
            lines_.take(line);
            return is_record;
        }
        lines_.take(line);
        return false;
    }

    /// The line that starts at `from`, or the first after it that is no comment.
    std::optional<TextLine> look_ahead(std::size_t from) {
        while (const auto line = lines_.peek(from)) {
            const TextLine text(line->text, spelling_);
            if (text.kind != TextLine::Kind::Comment) return text;
            from = line->next;
        }
        return std::nullopt;
    }

    /// A line that could be a row of a legal board is a row; a packed one only above another packed row.
    bool fits_as_row(const Cells& cells, const TextLine& below) const {
        const int width = spelling_.expected().cols;
        return cells.count == width && (!cells.packed || (below.is_row(width) && below.cells.packed));
    }

    std::optional<Shape> size_stated_by(const TextLine& text, std::size_t next) {
        const auto size = text.as_size();
        if (!size) return std::nullopt;
        const bool two_numbers = count_digits(text.text) >= 2;
        const auto below = look_ahead(next);
        if (!below || (size->rows != size->cols && fits_as_row(text.cells, *below))) return std::nullopt;
        if (text.cells.packed && text.cells.count == 2 && fits_as_row(text.cells, *below))
            return std::nullopt;
        if (below->is_row(size->cols) && (!below->cells.packed || size->cols <= max_cells / 2)) return size;
        // A drawn grid starts with a rule, and `2x3` may stand above a board on one line.
        if (below->cells.flat() && below->cells.count == size->cells() && two_numbers) return size;
        return std::nullopt;
    }

    bool is_count(const TextLine& text, std::size_t next) {
        if (records_ > 0 || count_ || !text.as_count(spelling_.expected())) return false;
        const auto below = look_ahead(next);
        return !below || !fits_as_row(text.cells, *below);
    }

    /// The size of the label, if the line is a label and then the first row of a grid; or 0.
    std::size_t label_before_grid(const TextLine& text, std::size_t next) {
        const std::size_t size = text.label_size();
        if (size == 0) return 0;
        const TextLine row(text.text.substr(size), spelling_);
        if (!row.opens_brackets() && (!row.is_row(spelling_.expected().cols) || row.cells.packed)) return 0;
        const auto below = look_ahead(next);
        return below && below->is_row(row.cells.count) ? size : 0;
    }

    bool read_sized(const Line& size_line, Shape size, Record& record) {
        lines_.take(size_line);
        grids_.stop_passing();
        while (const auto line = lines_.peek()) {
            TextLine text(line->text, spelling_);
            if (text.is_row(size.cols)) break;
            lines_.take(*line);
            if (text.skipped()) continue;
            text.cells.rows = size.rows;
            record.set_board(text.cells, spelling_);
            return true;
        }
        grids_.read(record, size);
        return true;
    }

    /// A line that is neither a board nor a row: labelled boards, a heading, a title, or a fault.
    bool read_other(const TextLine& text, Record& record) {
        const std::vector<Labelled> boards = boards_in(text.text, spelling_);
        const bool legal = !boards.empty() && legal_board(boards[0].cells, spelling_);
        if (!legal && is_heading(text)) {
            grids_.stop_passing();
            heading_ = role_named(text.text);
            return false;
        }
        if (!boards.empty()) {
            grids_.stop_passing();
            read_labelled(boards, record);
        } else if (text.is_fragment(spelling_) && !is_permutation(text.cells)) {
            grids_.fail_at(text, record, explain(text.cells, spelling_));
        } else if (is_prose(text.text)) {
            record.fail(in_quotes(trim(text.text)) +
                        " is no puzzle; to skip it, start it with # or end it with a colon");
        } else {
            record.fail(explain_line(text));
        }
        return true;
    }

    [[nodiscard]] bool is_heading(const TextLine& text) const {
        if (trim(text.text).ends_with(':'))
            return count_letters(text.text) > 0 || !looks_like_puzzle(text.text);
        if (!is_prose(text.text)) return false;
        // `x o 3` is a garbled row, though it has more letters than digits.
        std::string_view rest = text.text;
        int words = 0;
        while (take_word(rest).size() == 1) ++words;
        if (words == spelling_.expected().cols && text.is_fragment(spelling_)) return false;
        if (records_ == 0) return true;
        const std::string name = lowercase(trim(text.text));
        return role_named(name) != Role::None && (!contains(name, ' ') || name.ends_with(" state"));
    }

    /// The fault in a line that looks like a puzzle: in the part after its label, if it has one.
    [[nodiscard]] std::string explain_line(const TextLine& text) const {
        const std::string_view rest = text.text.substr(text.label_size());
        const Cells cells = looks_like_puzzle(rest) ? read_cells(rest, spelling_) : text.cells;
        std::string cause = explain(cells, spelling_);
        if (!cells.stray.empty() && count_digits(rest) >= spelling_.expected().cells() &&
            count_letters(rest) > 1) {
            cause += ", and no board is set off from the text; to name its place, pass --column";
        }
        return cause;
    }

    void read_labelled(const std::vector<Labelled>& boards, Record& record) {
        const bool pair = boards.size() == 2 && pairs_;
        const std::size_t start = pair && boards[0].role == Role::Goal ? 1 : 0;
        record.set_board(boards[start].cells, spelling_);
        record.role = boards[start].role;
        if (pair) {
            Record goal;
            goal.start(record.line);
            goal.set_board(boards[1 - start].cells, spelling_);
            record.set_goal(goal);
        } else if (boards.size() > 1) {
            record.fail(concat("the line holds ", boards.size(), " boards; choose one with --column",
                               boards.size() == 2 ? ", or pass --pairs for a start and its goal" : ""));
            record.whole = true;
        }
    }

    bool hint_at_header(Record& record) {
        const auto line = lines_.peek();
        if (!line || line->text != pandas_header) return false;
        record.start(lines_.number());
        record.fail(concat(pandas_header, " is read as a puzzle; if it is a data frame's header, remove it"),
                    Record::Kind::Hint);
        return true;
    }

    bool check_count(Record& record) {
        const auto count = std::exchange(count_, std::nullopt);
        if (!count || *count == records_ || (pairs_ && *count * 2 == records_) || records_ == 0) return false;
        record.start(count_line_);
        record.fail(concat("the count says ", *count, ", but the file has ", counted(records_, "board")),
                    Record::Kind::Fault);
        return true;
    }

    Lines& lines_;
    const Spelling& spelling_;
    bool pairs_;
    Grids grids_;
    bool at_start_ = true;
    std::uint64_t records_ = 0;
    std::optional<std::uint64_t> count_;
    std::uint64_t count_line_ = 0;
    Role heading_ = Role::None;  // What the last heading or title called the next board.
};

}  // namespace

std::unique_ptr<Reader> text_reader(Lines& lines, const ReadOptions& options) {
    return std::make_unique<TextReader>(lines, options);
}

}  // namespace tilebase::detail
