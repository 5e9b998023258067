// Stage 3: lines to records. docs/input.md has the rules.
#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "query/input/lines.hpp"
#include "query/input/record.hpp"

namespace tilebase::detail {

/// A column by name, or the columns `first` to `last`, from 1.
struct ColumnSpec {
    std::string text;  ///< As it was typed.
    std::size_t first = 0;
    std::size_t last = 0;

    [[nodiscard]] bool named() const { return first == 0; }
};

struct ReadOptions {
    Spelling spelling;
    bool pairs = false;
    std::optional<ColumnSpec> column;
    std::optional<ColumnSpec> answer_column;
    bool goal_given = false;  ///< Then a goal column that has held no board yet may be empty.

    [[nodiscard]] bool asks_for_columns() const { return column || answer_column; }
    /// The highest column that is asked for by number, or 0.
    [[nodiscard]] std::size_t last_column() const {
        return std::max(column ? column->last : 0, answer_column ? answer_column->last : 0);
    }
};

/// A table lacks a column that was asked for.
class NoSuchColumn : public Error {
public:
    using Error::Error;
};

class Reader {
public:
    virtual ~Reader() = default;

    /// Reads the next record into `record`; false at the end.
    virtual bool next(Record& record) = 0;

    /// Hears that the last record was followed by `count` repeats, which were consumed without it.
    virtual void repeated(std::uint64_t /*count*/) {}
};

/// Chooses among JSON, a table and free text; null if the input is empty. `lines` and `options` must outlive
/// the reader. This and the reader throw FileError, NotText and NoSuchColumn.
std::unique_ptr<Reader> open_reader(Lines& lines, const ReadOptions& options);

/// One record for each text, numbered as lines.
std::unique_ptr<Reader> open_reader(std::span<const std::string> boards, const ReadOptions& options);

}  // namespace tilebase::detail
