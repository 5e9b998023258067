#include "query/input/trace.hpp"

#include <deque>
#include <utility>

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
        if (line.kind == TextLine::Kind::Rule || line.kind == TextLine::Kind::Empty) return;
        if (line.kind == TextLine::Kind::Other) {
            const std::string_view name = text.substr(0, text.find_first_of(":="));
            under_goal_ = count_words(name) <= 2 && Name(name).role == Role::Goal;
        }
        if (line.kind == TextLine::Kind::Board && add(line.cells, number)) return;
        if (!line.skipped() && add_fields(line.text, number)) return;
        const std::size_t label = line.label_size();
        add_row(label == 0 ? line : TextLine(line.text.substr(label), options_.spelling), number);
    }

    Trace trace;

private:
    struct Row {
        Cells cells;
        std::uint64_t line;
    };

    /// Is it a full grid with one wrong tile?
    [[nodiscard]] bool is_spoiled(const Cells& cells) const {
        unsigned seen = 0;
        for (int cell = 0; cell < std::min(cells.count, max_cells); ++cell) {
            seen |= tile_bits[cells.values[cell]];
        }
        return grid_shape(cells, options_.spelling) &&
               std::popcount(seen & ((1U << cells.count) - 1)) == cells.count - 1;
    }

    bool add(const Cells& cells, std::uint64_t line) {
        if (may_be_date(cells, options_.spelling)) return false;
        const auto board = legal_board(cells, options_.spelling);
        if (trace.boards.empty()) {
            // Rows that a board shares with a line of numbers above it were no spoiled grid.
            if (board && line <= spoiled_until_) trace.fault.clear();
            if (board && std::exchange(under_goal_, false)) {
                rows_.clear();
                return true;
            }
            if (trace.fault.empty() && (board || is_spoiled(cells))) trace.line = line;
            if (trace.fault.empty() && !board && is_spoiled(cells)) {
                trace.fault = explain(cells, options_.spelling);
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
                if ((Name(names[i]).role == Role::Goal) == goals) {
                    add(read_cells(record.texts()[i], options_.spelling), line);
                }
            }
            if (trace.boards.size() > before) return true;
        }
        return false;
    }

    void add_row(const TextLine& row, std::uint64_t line) {
        const int width = row.cells.count;
        const Shape shape = options_.spelling.shape.value_or(Shape{width, width});
        if (!rows_.empty() && rows_.back().cells.count != width) rows_.clear();
        if (!row.is_row(shape.columns) || !shape.supported()) return rows_.clear();
        rows_.push_back({row.cells, line});
        if (std::ssize(rows_) < shape.rows) return;
        Cells grid{.rows = shape.rows};
        for (const Row& each : rows_) grid.append(each.cells);
        if (!add(grid, rows_.front().line)) rows_.pop_front();
    }

    ReadOptions options_;
    std::deque<Row> rows_;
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
