// Boards that take several lines, and what is left of them after a fault.
#pragma once

#include "query/input/lines.hpp"
#include "query/input/text_line.hpp"

namespace tilebase::detail {

class Grids {
public:
    Grids(Lines& lines, const Spelling& spelling) : lines_(lines), spelling_(spelling) {}

    /// Reads the grid whose first row is the next line, less `label_size` bytes.
    /// Its shape is `stated`, else that of its brackets, else the expected one.
    void read(Record& record, std::optional<Shape> stated, std::size_t label_size = 0);

    /// Fails `record` for a line that may be a garbled row. The rows under it cannot be told apart.
    void fail_at(const TextLine& line, Record& record, const std::string& cause);

    /// Is this line part of the remains of a faulty grid? Sees every line outside grids, in order.
    bool passes_over(const TextLine& line);

    [[nodiscard]] bool passing() const { return passing_; }
    void stop_passing() { passing_ = false; }

    /// Were more lines passed over than one grid has? Forgets them.
    bool take_gap();

private:
    /// A drawn grid may have a rule after each of its rows, and that is no break.
    bool is_inner_rule(const TextLine& line);
    /// `3`, `3 3` or `3x3` in a 3x3 grid starts the next one.
    [[nodiscard]] bool repeats_size(const TextLine& line) const;
    void note_row(const TextLine& line);
    void fail_inside(Record& record, const std::optional<Line>& line, bool sized);

    Lines& lines_;
    const Spelling& spelling_;
    int width_ = 0;
    int height_ = 0;
    int rows_ = 0;  // Of the last grid, with those passed over.
    int rows_since_rule_ = 0;
    bool drawn_ = false;
    bool passing_ = false;
    bool gap_ = false;
    bool lone_words_ = false;  // All that was passed over may be one-line boards, cut short.
};

}  // namespace tilebase::detail
