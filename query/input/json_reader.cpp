#include "query/input/json_reader.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "core/text.hpp"
#include "query/input/columns.hpp"
#include "query/input/json_array.hpp"
#include "query/input/json_syntax.hpp"
#include "query/input/prose.hpp"

namespace tilebase::detail {
namespace {

using Fault = JsonScanner::Fault;

class JsonReader final : public Reader {
public:
    JsonReader(Lines& lines, const ReadOptions& options)
        : lines_(lines), options_(options), spelling_(options.spelling), scanner_(lines.buffer()) {}

    bool next(Record& record) override {
        bool settled = true;
        while (!given_up_) {
            const int c = scanner_.byte(0);
            if (c == JsonScanner::no_byte) break;
            if (c == '#') {
                take_line();
            } else if (contains(" \t\r\n,\x1A", static_cast<char>(c))) {
                step();
            } else if (const int change = list_bracket(c)) {
                depth_ = std::max(0, depth_ + change);
                settled = false;
                step();
            } else {
                read(record);
                record.repeatable = record.repeatable && settled;
                return true;
            }
        }
        if (std::exchange(depth_, 0) == 0 || was_broken_) return false;
        record.start(0);
        record.fail("the JSON ends inside a list, so records may be missing", Record::Kind::Fault);
        return true;
    }

private:
    void step() {
        const int c = scanner_.byte(0);
        indent_ = c == '\n' || c == '\r' ? 0 : std::min(indent_ + 1, record_limit);
        lines_.advance(1);
    }

    /// 1 if a list of records opens here, -1 if one closes, else 0.
    int list_bracket(int c) {
        if (c == ']') return depth_ > 0 || was_broken_ ? -1 : 0;
        if (c != '[' || depth_ == json_depth_limit) return 0;
        array_ = kind_of_array(scanner_, depth_, spelling_);
        return array_ == ArrayKind::List ? 1 : 0;
    }

    void read(Record& record) {
        record.start(lines_.number());
        const int first = scanner_.byte(0);
        const auto [end, fault] = scanner_.value(0, depth_);
        if (fault != Fault::None || !is_json(scanner_.text(0, end))) return recover(fault, record);

        if (first == '{' ||
            (first == '[' && (array_ == ArrayKind::BoardAmongNumbers || options_.asks_for_columns()))) {
            read_fields(record);
        } else {
            record.set_board(read_cells(field(0, end), spelling_), spelling_);
            record.repeatable = record.kind == Record::Kind::Puzzle;
        }
        record.repeatable =
            record.repeatable && texts_.empty() && !packed_in_numbers(record, scanner_.text(0, end));
        lines_.advance(end);
        indent_ = record_limit;
        texts_.clear();
        // The rest of such a line is more likely a board in another dialect than more records.
        if (depth_ == 0 && first != '[' && first != '{' && record.kind == Record::Kind::Invalid) take_line();
    }

    void read_fields(Record& record) {
        fields_.clear();
        names_.clear();
        collect(0, "");
        try {
            if (!columns_ || columns_->names() != names_) columns_.emplace(names_, options_);
            columns_->read(fields_, record);
            if (record.kind == Record::Kind::Invalid && !record.whole) point_at_list(record);
        } catch (const NoSuchColumn& error) {
            record.fail(error.what());
        }
    }

    /// `{"puzzles": [...]}` is one record, but was likely meant as many.
    void point_at_list(Record& record) const {
        for (std::size_t i = 0; i < fields_.size(); ++i) {
            const bool many = count_digits(fields_[i]) >= 2 * spelling_.expected().cells();
            if (fields_[i][0] != '[' || !(many || contains(fields_[i], '{')) || names_[i].empty()) continue;
            record.message +=
                concat("; if ", in_quotes(names_[i]), " is a list of puzzles, unwrap it, as with `jq .",
                       names_[i].substr(0, 40), "`");
            return;
        }
    }

    /// The members of an inner object are fields too, named as in `puzzle.start`.
    void collect(std::size_t at, const std::string& prefix) {
        scanner_.for_each_member(at, [&](std::string_view key, std::size_t begin, std::size_t end) {
            std::string name = key.empty() ? "" : concat(prefix, bare(unescaped(key)));
            if (scanner_.byte(begin) == '{') return collect(begin, name.substr(0, 100) + ".");
            names_.push_back(std::move(name));
            fields_.push_back(field(begin, end));
        });
    }

    std::string_view field(std::size_t begin, std::size_t end) {
        return unescaped(scanner_.text(begin, end));
    }

    /// Is the board packed into numbers? They cannot start with 0, so not every board could take its place.
    static bool packed_in_numbers(const Record& record, std::string_view text) {
        const std::size_t first = record.places.offset(0, text);
        return record.places.offset(1, text) == first + 1 &&
               std::ranges::count(text.substr(0, first), '"') % 2 == 0;
    }

    /// A value as cells read it: brackets and quotes are separators already, and only escapes need undoing.
    std::string_view unescaped(std::string_view value) {
        auto plain = without_escapes(value);
        return plain ? texts_.emplace_back(std::move(*plain)) : value;
    }

    void take_line() {
        if (const auto line = lines_.peek()) lines_.take(*line);
        indent_ = 0;
    }

    /// Fails the record, and goes on at the next line that is not part of it.
    void recover(Fault fault, Record& record) {
        was_broken_ = true;
        if (fault == Fault::TooDeep) {
            given_up_ = true;
            return record.fail(concat("the JSON is nested deeper than the limit of ", json_depth_limit,
                                      "; the rest of the file is passed over"));
        }
        record.fail((fault == Fault::TooLong ? over_the_limit("JSON record") : "the JSON is broken") +
                    "; reading goes on at the next line");
        const std::size_t indent = indent_;
        const auto first = lines_.peek();
        const char last = first && !trim(first->text).empty() ? trim(first->text).back() : ' ';
        const bool spread = contains("{[,", last);
        take_line();
        while (spread) {  // Over several lines, whose indents tell where it ends.
            const auto line = lines_.peek();
            if (!line) break;
            const std::size_t start = std::min(line->text.find_first_not_of(" \t"), line->text.size());
            const bool inside =
                start > indent || start == line->text.size() || (last == '{' && line->text[start] == '"');
            if (!inside && bracket_step(line->text[start]) != -1) break;
            lines_.take(*line);
            if (!inside) break;
        }
    }

    Lines& lines_;
    const ReadOptions& options_;
    const Spelling& spelling_;
    JsonScanner scanner_;
    int depth_ = 0;           // Lists that are open.
    std::size_t indent_ = 0;  // Bytes since the last line end; `record_limit` after a record on this line.
    ArrayKind array_ = ArrayKind::Cells;  // Of the array that `list_bracket` saw last.
    bool was_broken_ = false;             // Then brackets may have been passed over.
    bool given_up_ = false;
    std::optional<Columns> columns_;
    std::vector<std::string> names_;
    Fields fields_;
    std::deque<std::string> texts_;  // Unescaped strings of this record, which `fields_` point to.
};

}  // namespace

bool opens_json(Lines& lines, const Spelling& spelling) {
    const auto line = lines.peek();
    const std::string_view text = line ? trim(line->text).substr(0, record_limit / 16) : "";
    if (!text.starts_with('[') && !text.starts_with('{')) return false;
    const Cells cells = read_cells(text, spelling);
    const bool row = cells.flat() && cells.count >= 2 && cells.count <= widest_row && is_json(text);
    return !row && is_json_so_far(text);
}

std::unique_ptr<Reader> json_reader(Lines& lines, const ReadOptions& options) {
    return std::make_unique<JsonReader>(lines, options);
}

}  // namespace tilebase::detail
