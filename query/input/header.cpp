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
        for (int seen = 0; seen < patience; ++seen) {
            const auto line = lines_.peek(from);
            if (!line || line->too_long) break;
            const TextLine text(line->text, options_.spelling);
            const bool index = is_frame_index(line->text);
            if (!index && holds_puzzle(text)) break;
            if (index || text.kind == TextLine::Kind::Other) {
                if (auto header = take_header_at(from, index)) return header;
            }
            from = line->next;
        }
        if (!wanted_.empty()) throw NoSuchColumn("no header names a column " + in_quotes(wanted_));
        if (options_.asks_for_columns()) return take_titles(from);
        return std::nullopt;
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

    /// Are these the names of two or more fields, or of the one that was asked for?
    [[nodiscard]] bool are_names(const Fields& fields) const {
        int names = 0;
        for (const std::string_view field : fields) {
            if (!wanted_.empty() && lowercase(bare(field)) == lowercase(wanted_)) return true;
            if (count_letters(field) > 0) ++names;
        }
        return names >= 2;
    }

    std::optional<Header> take_header_at(std::size_t from, bool index) {
        for (const char delimiter : delimiters) {
            const auto row = peek_row(lines_, from, delimiter, fields_);
            if (!row || !(are_names(fields_) || (index && delimiter == ','))) continue;
            Header header{delimiter, {}};
            for (const std::string_view field : fields_) header.names.emplace_back(bare(field));
            const bool wanted =
                std::ranges::count(header.names, lowercase(wanted_), lowercase) != 0 && !wanted_.empty();
            const bool sentence = contains(row->line.text, concat(delimiter, " "));
            if (!(wanted && fields_.size() > 1 && delimiter != ' ') &&
                !rows_fit(row->line.next, header, sentence))
                continue;
            lines_.advance(row->line.next);
            return header;
        }
        return std::nullopt;
    }

    /// Do the rows from here to the first puzzle have the header's fields?
    bool rows_fit(std::size_t from, const Header& header, bool sentence) {
        const std::size_t named = std::find_if(header.names.rbegin(), header.names.rend(),
                                               [](const std::string& name) { return !name.empty(); })
                                      .base() -
                                  header.names.begin();
        bool gap = false;
        int rows = 0;
        for (int seen = 0; seen < patience; ++seen) {
            const auto row = peek_row(lines_, from, header.delimiter, fields_);
            if (!row || row->line.too_long) break;
            from = row->line.next;
            const TextLine text(row->line.text, options_.spelling);
            if (text.kind == TextLine::Kind::Empty || text.kind == TextLine::Kind::Rule) {
                gap = true;
                continue;
            }
            if (fields_.size() < named || filled_size(fields_) > header.names.size()) return false;
            if (holds_puzzle(text)) return is_table_row(text, header.delimiter);
            // `Results, autumn` is a title, if what follows makes a better header.
            if (are_names(fields_) &&
                (gap || (sentence && !contains(text.text, concat(header.delimiter, " ")))))
                return false;
            if (header.delimiter == ' ') return false;
            ++rows;
        }
        return rows > 0;
    }

    /// A title may by chance have as many words as the board under it.
    [[nodiscard]] bool is_table_row(const TextLine& text, char delimiter) const {
        if (text.is_row(options_.spelling.expected().cols)) return false;
        if (delimiter != ' ') return true;
        if (text.kind == TextLine::Kind::Board || contains(text.text, ':'))
            return options_.asks_for_columns();
        return options_.asks_for_columns() ||
               std::ranges::none_of(text.text, [](char c) { return contains(",;|\t", c); });
    }

    /// For a table without a header, whose first row is at `from`.
    Header take_titles(std::size_t from) {
        Header header{' ', {}};
        const std::size_t needed = std::max<std::size_t>(options_.last_column(), 2);
        for (const char delimiter : delimiters) {
            if (!peek_row(lines_, from, delimiter, fields_) || fields_.size() < needed) continue;
            header.delimiter = delimiter;
            break;
        }
        lines_.advance(std::min(from, lines_.buffer().view().size()));
        return header;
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
