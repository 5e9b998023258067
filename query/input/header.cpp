#include "query/input/header.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "query/input/fields.hpp"
#include "query/input/labels.hpp"
#include "query/input/prose.hpp"
#include "query/input/text_line.hpp"

namespace tilebase::detail {
namespace {

/// In the order tried. A comma comes late because it is often part of a board, and a space last.
constexpr std::string_view delimiters = "\t;|, ";

/// How many lines may stand above a header, and how many rows without a puzzle under it.
constexpr int patience = 200;

class HeaderSearch {
public:
    HeaderSearch(Lines& lines, const ReadOptions& options) : lines_(lines), options_(options) {
        for (const auto& spec : {options.column, options.answer_column}) {
            if (spec && spec->named()) wanted_ = spec->text;
        }
    }

    std::optional<Header> run() {
        std::size_t from = 0;
        std::optional<std::size_t> first_record;  // The first line that is no title.
        for (int seen = 0; seen < patience; ++seen) {
            const auto line = lines_.peek(from);
            if (!line || line->too_long) break;
            const TextLine text(line->text, options_.spelling);
            const bool index = is_frame_index(line->text);
            if (!index && holds_puzzle(text)) break;
            const bool heading = text.skipped() || trim(text.text).ends_with(':');
            if (!first_record && !heading && !is_prose(text.text)) first_record = from;
            const bool may_name = text.kind == TextLine::Kind::Comment
                                      ? !wanted_.empty() && contains(line->text, wanted_)
                                      : text.kind == TextLine::Kind::Other && !heading;
            if (index || may_name) {
                if (auto header = take_header_at(from, index)) return header;
            }
            from = line->next;
        }
        if (!wanted_.empty()) throw NoSuchColumn("no header names a column " + in_quotes(wanted_));
        if (!options_.asks_for_columns()) return std::nullopt;
        Header none{delimiter_at(from), {}};
        lines_.advance(std::min(first_record.value_or(from), lines_.buffer().view().size()));
        return none;
    }

private:
    /// `,0,1,2,3,4,5,6,7,8`: how pandas heads unnamed columns after its index.
    [[nodiscard]] bool is_frame_index(std::string_view line) const {
        std::string index;
        for (int i = 0; i < options_.spelling.expected().cells(); ++i) index += concat(",", i);
        return line.starts_with(index);
    }

    [[nodiscard]] bool holds_puzzle(const TextLine& text) const {
        if (text.skipped()) return false;
        if (text.kind == TextLine::Kind::Board || text.is_row(options_.spelling.expected().cols)) return true;
        return looks_like_puzzle(text.text) || !boards_in(text.text, options_.spelling).empty();
    }

    [[nodiscard]] bool has_wanted_name() const {
        return !wanted_.empty() && std::ranges::any_of(fields_, [&](std::string_view field) {
            return lowercase(bare(field)) == lowercase(wanted_);
        });
    }

    [[nodiscard]] bool has_names() const {
        return std::ranges::count_if(fields_,
                                     [](std::string_view field) { return count_letters(field) > 0; }) >= 2;
    }

    std::optional<Header> take_header_at(std::size_t from, bool index) {
        for (const char delimiter : delimiters) {
            const auto row = peek_row(lines_, from, delimiter, fields_);
            if (!row || !(has_names() || has_wanted_name() || (index && delimiter == ','))) continue;
            Header header{delimiter, {}};
            for (const std::string_view field : fields_) header.names.emplace_back(bare(field));
            const bool certain = has_wanted_name() && fields_.size() > 1 && delimiter != ' ';
            if (!certain && !rows_fit(*row, delimiter)) continue;
            lines_.advance(row->line.next);
            return header;
        }
        return std::nullopt;
    }

    /// Do the rows from `header`, whose fields are in `fields_`, to the first puzzle make a table?
    bool rows_fit(const Row& header, char delimiter) {
        const std::size_t least = filled_size(fields_);
        const std::size_t most = fields_.size();
        // What reads like a sentence, as `Results, autumn` does, gets no benefit of the doubt.
        const std::string spaced_delimiter{delimiter, ' '};
        const bool sentence = delimiter == ' ' || contains(header.line.text, spaced_delimiter);
        // Nor does a line that a spreadsheet has padded with empty fields.
        const bool padded = std::ranges::count(fields_, "", bare) >= 2;
        bool gap = false;
        bool rival = false;  // A row that might be the real header.
        int rows = 0;
        std::size_t from = header.line.next;
        for (int seen = 0; seen < patience; ++seen) {
            const auto row = peek_row(lines_, from, delimiter, fields_);
            if (!row || row->line.too_long) break;
            from = row->line.next;
            const TextLine text(row->line.text, options_.spelling);
            const bool fits = fields_.size() >= least && filled_size(fields_) <= most;
            if (text.skipped()) {
                // `#1,103425786` is a row.
                if (fits && delimiter != ' ' && looks_like_puzzle(row->line.text)) return true;
                gap = true;
                continue;
            }
            const bool cut_short = !sentence && fields_.size() >= 2 && fields_.size() < least;
            if (holds_puzzle(text)) return (fits || (cut_short && !rival)) && is_table_row(text, delimiter);
            if (delimiter == ' ' || (!fits && !cut_short)) return false;
            if (padded && has_names() && std::ranges::count(fields_, "", bare) == 0) return false;
            if (has_names() && (gap || (sentence && !contains(text.text, spaced_delimiter)))) return false;
            rival = rival || (has_names() && !fits);
            rows += fits ? 1 : 0;
        }
        return rows > 0;
    }

    /// A title may by chance have as many words as the line under it. So spaces make a table only of
    /// lines that free text could not read.
    [[nodiscard]] bool is_table_row(const TextLine& text, char delimiter) const {
        if (text.is_row(options_.spelling.expected().cols)) return false;
        if (delimiter != ' ' || options_.asks_for_columns()) return true;
        return text.kind != TextLine::Kind::Board && boards_in(text.text, options_.spelling).size() != 1 &&
               text.text.find_first_of(":,;|\t") == std::string_view::npos;
    }

    /// For a table without a header: the first that gives this row the columns asked for, or else any.
    char delimiter_at(std::size_t from) {
        for (const std::size_t needed : {options_.last_column(), std::size_t{2}}) {
            for (const char delimiter : delimiters) {
                if (peek_row(lines_, from, delimiter, fields_) &&
                    fields_.size() >= std::max<std::size_t>(needed, 2)) {
                    return delimiter;
                }
            }
        }
        return ' ';
    }

    Lines& lines_;
    const ReadOptions& options_;
    std::string wanted_;  // A name that the header must have.
    Fields fields_;
};

}  // namespace

std::optional<Header> take_header(Lines& lines, const ReadOptions& options) {
    return HeaderSearch(lines, options).run();
}

}  // namespace tilebase::detail
