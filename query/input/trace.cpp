#include "query/input/trace.hpp"

#include <deque>
#include <utility>

#include "core/large_notation.hpp"
#include "platform/text.hpp"
#include "query/input/syntax/text/text_line.hpp"

namespace tilebase::detail {
namespace {

class TraceReader {
public:
    /// Pairs, so that a list of boards is split.
    explicit TraceReader(const Spelling& spelling) : options_{.spelling = spelling, .pairs = true} {}

    void read(std::string_view text, std::uint64_t number) {
        const TextLine line(text, options_.spelling);
        if (line.kind == TextLine::Kind::Empty && !rows_.empty() && rows_.back().width > 4) rows_.clear();
        if (line.kind == TextLine::Kind::Rule || line.kind == TextLine::Kind::Empty) return;
        if (first_row_) take_back_first_row(*std::exchange(first_row_, std::nullopt), line);
        if (line.kind == TextLine::Kind::Other) {
            const std::string_view name = text.substr(0, text.find_first_of(":="));
            under_goal_ = count_words(name) <= 2 && Name(name).role == Role::Goal;
        }
        if (!rows_.empty() && rows_.back().width == line.cells.count && line.cells.count > 4 &&
            line.cells.flat()) {
            return add_row(line, number);
        }
        if (line.kind == TextLine::Kind::Board) {
            if (!options_.spelling.shape && line.cells.flat()) {
                first_row_ = Row{formatted("{}/", line.text), line.cells.count, number};
            }
            if (add(line.text, number) || first_row_) return;
        }
        if (!line.skipped() && add_fields(line.text, number)) return;
        const std::size_t label = line.label_size();
        add_row(label == 0 ? line : TextLine(line.text.substr(label), options_.spelling), number);
    }

    Trace trace;

private:
    struct Row {
        std::string text;
        int width;
        std::uint64_t line;
    };

    /// The first line passed for a board. If the next has other tiles, the two are rows of a larger one.
    void take_back_first_row(Row first, const TextLine& next) {
        const LargeCells both = read_large_cells(first.text + std::string(next.text), options_.spelling);
        if (both.rows != 2 || both.ragged || !both.stray.empty() || !mostly_differ(both.values)) return;
        if (trace.line == first.line) trace = {};
        options_.spelling.shape.reset();
        rows_ = {std::move(first)};
    }

    /// Is it a full grid with one wrong tile?
    [[nodiscard]] bool is_spoiled(const Cells& cells) const {
        if (cells.count > max_cells) return large_shape(cells, options_.spelling).has_value();
        unsigned seen = 0;
        for (int cell = 0; cell < std::min(cells.count, max_cells); ++cell) {
            seen |= tile_bits[cells.values[cell]];
        }
        return grid_shape(cells, options_.spelling) &&
               std::popcount(seen & ((1U << cells.count) - 1)) == cells.count - 1;
    }

    bool add(std::string_view text, std::uint64_t line) {
        const Cells cells = read_cells(text, options_.spelling);
        if (may_be_date(cells, options_.spelling)) return false;
        const auto board = is_legal_board(cells, options_.spelling)
                               ? std::optional(parse_large_board(text, options_.spelling))
                               : std::nullopt;
        if (trace.boards.empty()) {
            // Rows that a board shares with a line of numbers above it were no spoiled grid.
            if (board && line <= spoiled_until_) trace.fault.clear();
            if (board && std::exchange(under_goal_, false)) {
                rows_.clear();
                return true;
            }
            if (trace.fault.empty() && (board || is_spoiled(cells))) trace.line = line;
            if (trace.fault.empty() && !board && is_spoiled(cells)) {
                trace.fault = cells.count > max_cells ? read_large_board(text, options_.spelling).fault
                                                      : explain(cells, options_.spelling);
                spoiled_until_ = rows_.empty() || rows_.front().line != line ? line : rows_.back().line;
            }
        }
        if (!board) return false;
        trace.boards.push_back(*board);
        options_.spelling.shape = board->shape();
        rows_.clear();
        return true;
    }

    /// A goal that stands beside a board is no step.
    bool add_fields(std::string_view text, std::uint64_t line) {
        Record record;
        split_labelled(text, options_, record);
        const Texts names = split_names(record.names());
        const bool timed = Name(text).is_time;
        const std::size_t before = trace.boards.size();
        for (const bool goals : {false, true}) {
            for (std::size_t i = 0; i < names.size(); ++i) {
                if (timed && is_decimal(trim(record.texts()[i]))) continue;
                // A list of many numbers is a board only if it is called one, or a step.
                const bool called = trim(names[i]).empty() || Name(names[i]).has_board_word ||
                                    contains(lowercase(names[i]), "step");
                if (!called && !options_.spelling.shape && count_words(record.texts()[i]) > max_cells) {
                    continue;
                }
                if ((Name(names[i]).role == Role::Goal) == goals) {
                    add(record.texts()[i], line);
                }
            }
            if (trace.boards.size() > before) return true;
        }
        return false;
    }

    void add_row(const TextLine& row, std::uint64_t line) {
        const LargeCells wide = row.kind == TextLine::Kind::Numbers
                                    ? LargeCells{}
                                    : read_large_cells(row.text, options_.spelling);
        const bool is_wide = wide.stray.empty() && wide.rows == 0 &&
                             (wide.count > 4 || !options_.spelling.expected().supported());
        const int width = row.kind == TextLine::Kind::Numbers ? row.cells.count : is_wide ? wide.count : 0;
        const Shape shape = options_.spelling.shape.value_or(Shape{width, width});
        if (!rows_.empty() && rows_.back().width != width) rows_.clear();
        if (width != shape.columns || !within_limits(shape)) return rows_.clear();
        // Between slashes, since a row's own brackets or spaces may be anything.
        rows_.push_back({formatted("{}/", row.text), width, line});
        if (std::ssize(rows_) < shape.rows) return;
        std::string grid;
        for (const Row& each : rows_) grid += each.text;
        if (!add(grid, rows_.front().line)) rows_.pop_front();
    }

    ReadOptions options_;
    std::deque<Row> rows_;
    std::optional<Row> first_row_;  // The last line, if it may be one.
    bool under_goal_ = false;
    std::uint64_t spoiled_until_ = 0;  // The last line of the grid that `trace.fault` is about.
};

}  // namespace

Trace read_trace(Source& source, const Spelling& spelling) {
    TraceReader reader(spelling);
    Buffer buffer(source);
    Cursor cursor = buffer.cursor();
    for (bool in_long_line = false; !cursor.chunk->ended || !cursor.rest().empty();) {
        cursor.begin_step();
        const std::uint64_t number = cursor.line;
        if (in_long_line && !cursor.rest().empty()) {
            in_long_line = !cursor.skip_line();
        } else if (const auto line = cursor.take_line()) {
            in_long_line = line->too_long;
            reader.read(in_long_line ? "" : line->text, number);
        } else {
            buffer.refill(cursor);
        }
    }
    if (reader.trace.boards.empty() && reader.trace.fault.empty()) {
        reader.trace.fault =
            "there is no puzzle in this text; a blank must be written, as 0, _ or what --blank says";
    }
    return std::move(reader.trace);
}

}  // namespace tilebase::detail
