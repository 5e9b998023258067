#include "query/input/text_reader.hpp"

#include <utility>

#include "core/text.hpp"
#include "query/input/context.hpp"
#include "query/input/grid.hpp"
#include "query/input/labels.hpp"
#include "query/input/prose.hpp"

namespace tilebase::detail {
namespace {

constexpr std::string_view pandas_header = "0,1,2,3,4,5,6,7,8";

class TextReader final : public Reader {
public:
    TextReader(Lines& lines, const ReadOptions& options)
        : lines_(lines), options_(options), spelling_(options.spelling), grids_(lines, spelling_) {}

    bool next(Record& record) override {
        if (std::exchange(at_start_, false) && hint_at_header(record)) return true;
        const bool settled = records_ > 0 && !grids_.passing();
        while (const auto line = lines_.peek()) {
            record.start(lines_.number());
            if (!read(*line, record)) continue;
            ++records_;
            if (record.role == Role::None) record.role = heading_;
            heading_ = Role::None;
            if (record.role == Role::Goal && !options_.pairs && record.kind != Record::Kind::Invalid) {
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
        const bool may_be_count = records_ == 0 && !count_ && text.as_count(spelling_.expected());
        if (!may_be_count && !may_start_grid(text, spelling_)) return read_alone(line, text, record);
        const TextLine below = look_ahead(line.next);
        return read_above(below, may_be_count, record);
    }

    /// The line is peeked at again, since looking ahead may have moved it.
    bool read_above(const TextLine& below, bool may_be_count, Record& record) {
        const Line line = lines_.peek().value_or(Line{});
        const TextLine text(line.text, spelling_);
        if (const auto size = size_stated(text, below, spelling_)) return read_sized(line, *size, record);
        if (const std::size_t label = label_before_grid(text, below, spelling_)) {
            record.role = role_named(text.text.substr(0, label));
            grids_.read(record, std::nullopt, label);
            return true;
        }
        if (!may_be_count || fits_as_row(text, below, spelling_)) return read_alone(line, text, record);
        count_ = text.as_count(spelling_.expected());
        count_line_ = lines_.number();
        lines_.take(line);
        return false;
    }

    bool read_alone(const Line& line, const TextLine& text, Record& record) {
        const bool skipped = grids_.passes_over(text) || text.skipped();
        if (!skipped && (text.is_row(spelling_.expected().cols) || text.opens_brackets())) {
            grids_.read(record, std::nullopt);
            return true;
        }
        const bool is_record = !skipped && read_other(text, record);
        lines_.take(line);
        return is_record;
    }

    /// The first line from `from` on that is no comment; an empty one at the end.
    TextLine look_ahead(std::size_t from) {
        while (const auto line = lines_.peek(from)) {
            const TextLine text(line->text, spelling_);
            if (text.kind != TextLine::Kind::Comment) return text;
            from = line->next;
        }
        return {"", spelling_};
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
            if (const Role role = role_named(text.text); role != Role::None) heading_ = role;
            return false;
        }
        if (!boards.empty()) {
            grids_.stop_passing();
            read_labelled(text.text, boards, options_, record);
            return true;
        }
        if (looks_like_puzzle(text.text)) record.role = role_named(text.text);
        if (text.is_fragment(spelling_) && !is_permutation(text.cells)) {
            grids_.fail_at(text, record, explain_line(text));
        } else if (is_prose(text.text)) {
            record.fail(in_quotes(trim(text.text)) +
                        " is no puzzle; to skip it, start it with # or end it with a colon");
        } else {
            record.fail(explain_line(text));
        }
        return true;
    }

    [[nodiscard]] bool is_heading(const TextLine& text) const {
        if (trim(text.text).ends_with(':')) {
            return count_letters(text.text) > 0 || !looks_like_puzzle(text.text);
        }
        if (!is_prose(text.text)) return false;
        return records_ == 0 ? !text.is_garbled_row(spelling_) : names_only_a_role(text.text);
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
        if (!count || *count == records_ || (options_.pairs && *count * 2 == records_) || records_ == 0) {
            return false;
        }
        record.start(count_line_);
        record.fail(concat("the count says ", *count, ", but the file has ", counted(records_, "board")),
                    Record::Kind::Fault);
        return true;
    }

    Lines& lines_;
    const ReadOptions& options_;
    const Spelling& spelling_;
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
