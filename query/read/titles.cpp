#include "query/read/titles.hpp"

#include "core/text.hpp"
#include "query/read/table_syntax.hpp"

namespace tilebase::detail {
namespace {

/// Does it have a spreadsheet's error or rounded number in it, or only missing values and small numbers?
bool has_lost_value(std::string_view line) {
    bool missing = false;
    bool other = false;
    for (std::string_view rest = line; !trim(rest).empty();) {
        while (const std::size_t gap = separator_size(rest)) rest.remove_prefix(gap);
        const bool error = starts_with_error(rest);
        const std::string_view word = take_word(rest);
        if (error || (contains(word, '+') && whole_number(word))) return true;
        missing = missing || (word.size() > 1 && is_empty_value(word));
        other = other || !(is_empty_value(word) || is_small_number(word));
    }
    return missing && !other;
}

}  // namespace

bool has_legal_board(const Record& record, const Spelling& spelling) {
    const Stated stated = stated_in(record);
    return std::ranges::any_of(record.texts(), [&](std::string_view text) {
        return legal_board(stated.shaped(stated.read(text, spelling), spelling), spelling).has_value();
    });
}

bool add_heading(std::string_view line, const ReadOptions& options, Stated& stated) {
    if (count_digits(line) == 0) return false;
    Record record;
    split_labelled(line, options, record);
    Stated said = stated;
    std::size_t saying = 0;
    for (std::size_t i = 0; const std::string_view name : split_names(record.names())) {
        saying += said.add_field(Name(name).side, record.texts()[i++]) ? 1 : 0;
    }
    // Among other fields, one side alone may be of something else: `solver: beam, width: 2`.
    if (saying == 0 || (saying < record.texts().size() && (said.rows == 0 || said.columns == 0))) {
        return stated.add_label(line);
    }
    stated = said;
    return true;
}

bool is_title(std::string_view line, const ReadOptions& options) {
    if (!is_prose(line) || is_missing(line) || is_empty_group(line) || has_lost_value(line)) return false;
    Record record;
    split_labelled(line, options, record);
    if (!record.fields().has_names() && starts_with_row_number(record.texts())) return false;
    if (has_legal_board(record, options.spelling)) return false;
    const Texts names = split_names(record.names());
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string_view text = record.texts()[i];
        const Name said(names[i]);
        const bool for_board = trim(names[i]).empty() || said.is_board || said.role != Role::None;
        const bool missing =
            trim(text).size() > 1 && is_missing(text) && (names[i] != " " || starts_with_error(text));
        const Cells cells = read_cells(text, options.spelling);
        const bool nearly = said.is_board && cells.flat() && !cells.packed &&
                            cells.count >= options.spelling.expected().cells() - 1;
        if ((for_board && missing) || nearly || (said.is_board && is_empty_group(text))) return false;
    }
    return true;
}

}  // namespace tilebase::detail
