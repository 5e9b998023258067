#include "query/input/table_reader.hpp"

#include "core/text.hpp"
#include "query/input/columns.hpp"
#include "query/input/prose.hpp"

namespace tilebase::detail {
namespace {

class TableReader final : public Reader {
public:
    TableReader(Lines& lines, const Header& header, const ReadOptions& options)
        : lines_(lines), options_(options), delimiter_(header.delimiter), has_header_(!header.names.empty()) {
        if (has_header_) columns_.emplace(header.names, options);
    }

    bool next(Record& record) override {
        while (const auto row = peek_row(lines_, 0, delimiter_, fields_)) {
            const bool is_record = row->line.too_long || !skipped(row->line.text);
            if (is_record) read(*row, record);
            if (row->spans_lines) {
                lines_.advance(row->line.next);
            } else {
                lines_.take(row->line);
            }
            if (is_record) return true;
        }
        return false;
    }

private:
    [[nodiscard]] bool skipped(std::string_view text) const {
        if (!text.empty() && is_digit(text[0])) return false;
        if (is_empty_row(text) || (!has_header_ && trim(text).starts_with('#'))) return true;
        // `-,-` is a row whose values are missing.
        return is_rule(text) &&
               (delimiter_ == '|' ||
                std::ranges::any_of(fields_, [](std::string_view field) { return trim(field).size() > 1; }));
    }

    void read(const Row& row, Record& record) {
        record.start(lines_.number());
        if (row.line.too_long) return record.fail(over_the_limit("line"));
        if (!columns_) {
            // A short first row is one bad record, not a missing column.
            columns_.emplace(std::vector<std::string>(std::max(fields_.size(), options_.last_column())),
                             options_);
        }
        columns_->read(fields_, record);
        // Where such a row ends depends on the text after it.
        if (row.spans_lines) record.repeatable = false;
        if (const auto column = columns_->only_column(); column && record.repeatable && delimiter_ != ' ') {
            offer_field(row.line.text, *column, record);
        }
    }

    void offer_field(std::string_view row, std::size_t column, Record& record) const {
        const std::string_view field = fields_[column];
        const char* start = field.data();
        while (start != row.data() && start[-1] == ' ') --start;
        // Where a bracket before the field or at its start closes, if it does, decides where the field ends.
        const auto opens = [](char c) { return bracket_step(c) == 1; };
        if (!std::any_of(row.data(), start, opens) &&
            (!opens(field[0]) || bracket_end(field, 0) != std::string_view::npos)) {
            record.field = {{start, field.data() + field.size()}, column, delimiter_};
        }
    }

    Lines& lines_;
    const ReadOptions& options_;
    char delimiter_;
    bool has_header_;
    std::optional<Columns> columns_;
    Fields fields_;
};

}  // namespace

std::unique_ptr<Reader> table_reader(Lines& lines, const Header& header, const ReadOptions& options) {
    return std::make_unique<TableReader>(lines, header, options);
}

}  // namespace tilebase::detail
