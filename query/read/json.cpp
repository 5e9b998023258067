#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <utility>

#include "query/read/syntax.hpp"

namespace tilebase::detail {
namespace {

using Kind = JsonValue::Kind;

constexpr int json_depth_limit = 32;

/// The elements of an array, by what they look like.
struct Elements {
    int boards = 0;
    int spoiled = 0;  // Or records with a board in them.
    int numbers = 0;  // Also, where columns are asked for, any other text: then they are meant as fields.

    // While all are flat and equally wide, they may be the rows of one large board.
    WideTiles cells_of_rows;
    int width = 0;  // -1 once they cannot.

    void add_row(std::string_view text, const Spelling& spelling) {
        if (text.size() <= 8 || width < 0) return void(width = -1);
        const Cells row = read_wide(text, spelling);
        const bool whole = row.stray.empty();
        const int size = whole ? row.count : count_words(text);
        const bool is_row = row.rows == 0 && (whole || text[0] == '[') && size > 3 && size <= 2 * max_side;
        const bool about_as_wide = width == 0 || std::abs(size - width) <= 1;
        const bool fits = is_row && about_as_wide && std::ssize(cells_of_rows) < 4 * max_side * max_side;
        width = fits ? std::max(width, size) : -1;
        if (fits && whole) std::ranges::copy(row.all(), std::back_inserter(cells_of_rows));
    }
    [[nodiscard]] bool are_rows() const {
        return width > 0 && std::ssize(cells_of_rows) > std::max(width, compact_cells) &&
               mostly_differ(cells_of_rows);
    }

    void count(std::string_view text, const ReadOptions& options) {
        add_row(text, options.spelling);
        const bool number = is_digit(text[0]) || text[0] == '-';
        if (number && text.size() < 4) return void(++numbers);
        Spelling spelling{options.spelling.shape, options.spelling.blank, number};
        const Cells cells = read_cells(text, spelling);
        const bool lost_zero = number && std::ssize(text) < cells.count;
        const int widest_row = cells.packed ? compact_side - 2 : compact_side;
        const bool board = lost_zero ? legal_board(cells, spelling).has_value()
                                     : shape_of(cells, spelling) ||
                                           (!number && cells.stray.empty() && cells.count > widest_row);
        const bool column = text[0] != '[' && options.asks_for_elements();
        const bool is_figure = !board && (number || (text[0] == '"' && is_small_number(text)));
        if (column || is_figure) {
            ++numbers;
        } else if (board) {
            ++boards;
        } else if (!cells.stray.empty() && looks_like_puzzle(text)) {
            ++spoiled;
        }
    }

    [[nodiscard]] bool make_list(bool all_seen) const {
        const bool only_boards = numbers == 0 && boards + spoiled >= (all_seen ? 1 : 2);
        return (boards >= 2 || only_boards) && !are_rows();
    }
};

/// RapidJSON refuses half a surrogate pair and a number past a double's range, though both are valid. This is
/// the value at the start of `text` with others of the same length in their places.
std::string mended(std::string_view text) {
    const auto surrogate = [&](std::size_t at, std::string_view third) {
        const std::string escape = lowercase(text.substr(std::min(at, text.size()), 6));
        return escape.size() == 6 && escape.starts_with("\\ud") && contains(third, escape[3]);
    };
    std::string copy;
    bool in_string = false;
    for (int depth = 0; copy.size() < text.size() && (copy.empty() || depth > 0 || in_string);) {
        const std::size_t at = copy.size();
        const std::size_t end =
            in_string ? at : std::min(text.find_first_not_of("0123456789.eE+-", at), text.size());
        if (end - at > 4) {
            copy.append("0.").append(end - at - 2, '0');
        } else if (surrogate(at, "89abcdef")) {
            copy += surrogate(at, "89ab") && surrogate(at + 6, "cdef") ? text.substr(at, 12) : "\\ufffd";
        } else {
            copy += text.substr(at, text[at] == '\\' ? 2 : 1);
            in_string = in_string != (text[at] == '"');
            depth += in_string ? 0 : bracket_step(text[at]);
        }
    }
    return copy;
}

/// Hears RapidJSON's events, and writes each field's value again as text that cells can be read from.
class Gatherer : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Gatherer> {
public:
    Gatherer(std::string_view text, int depth, bool may_be_list, const ReadOptions& options, Record& record)
        : text_(text), lists_(depth), may_be_list_(may_be_list), options_(options), record_(record) {}

    JsonValue read() {
        constexpr unsigned flags = rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNanAndInfFlag;
        out_.clear();
        record_.spans.clear();
        alignas(8) std::array<char, 512> room;  // For its strings, unless they are long.
        rapidjson::CrtAllocator heap;
        rapidjson::MemoryPoolAllocator<> pool(room.data(), room.size(), 4096, &heap);
        rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, rapidjson::MemoryPoolAllocator<>>
            reader(&pool);
        const rapidjson::ParseErrorCode error = reader.Parse<flags>(stream_, *this).Code();
        const bool may_be_valid = error == rapidjson::kParseErrorStringUnicodeSurrogateInvalid ||
                                  error == rapidjson::kParseErrorNumberTooBig;
        if (may_be_valid && stream_.begin_ == text_.data()) return read_mended();
        const bool parsed = error == rapidjson::kParseErrorNone;
        if (verdict_ != Kind::Record) return {verdict_};
        if (!parsed && stream_.Tell() == text_.size()) return {Kind::Cut};
        if (may_be_list_ && is_array() && elements_.make_list(true)) return {Kind::List};
        if (!parsed) return {Kind::Broken};

        record_.json = text_.substr(0, stream_.Tell());
        const bool has_board = elements_.boards + elements_.spoiled > 0 && !elements_.are_rows();
        const bool is_row = is_array() && (has_board || options_.asks_for_elements());
        if (text_[0] == '{' || is_row) {
            for (const auto& [begin, end] : record_.spans) {
                record_.fields().texts.push_back(std::string_view(out_).substr(begin, end - begin));
            }
        } else {
            record_.set_board(out_, read_cells(out_, options_.spelling));
            if (is_array()) record_.source = std::string_view(out_).substr(1, out_.size() - 2);
        }
        return {Kind::Record, stream_.Tell()};
    }

    /// The text of each member of the outermost object that is an array.
    Texts* arrays = nullptr;

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
    bool Null() { return scalar(in_text_ > 0 ? "_" : "null"); }
    bool Bool(bool value) { return scalar(value ? "true" : "false"); }
    bool Uint(unsigned value) { return value < 10 ? scalar({&text_[stream_.Tell() - 1], 1}) : Default(); }
    /// A number of any type. Its text is what has just been passed.
    bool Default() {
        const std::size_t end = stream_.Tell();
        std::size_t start = end - 1;
        const auto is_part = [](char c) {
            return is_digit(c) || is_letter(c) || c == '.' || c == '-' || c == '+';
        };
        while (start > 0 && is_part(text_[start - 1])) --start;
        return scalar({text_.data() + start, end - start});
    }
    bool String(const char* text, rapidjson::SizeType size, bool) {
        if (in_text_ > 0 && trim({text, size}).empty()) return scalar("_");
        begin_value();
        if (in_text_ > 0) out_ += '"';
        out_.append(text, size);
        if (in_text_ > 0) out_ += '"';
        return end_value();
    }
    bool Key(const char* text, rapidjson::SizeType size, bool) {
        if (in_text_ > 0) return true;
        name_.resize(prefixes_[depth_ - 1]);
        name_.append(text, size);
        return true;
    }
    bool StartObject() {
        if (may_be_list_ && is_array() && elements_.numbers == 0) return stop(Kind::List);
        if (in_text_ > 0) return open('{');
        if (lists_ + depth_ == json_depth_limit) return stop(Kind::TooDeep);
        if (depth_ > 0) name_ = name_.substr(0, 100) + '.';
        prefixes_[depth_++] = name_.size();
        return true;
    }
    bool EndObject(rapidjson::SizeType members) {
        if (in_text_ > 0) return close('}');
        if (--depth_ == 0 || members > 0) return true;
        name_.pop_back();
        return scalar("{}");
    }
    bool StartArray() {
        if (at_field()) array_at_ = stream_.Tell() - 1;
        return open('[');
    }
    bool EndArray(rapidjson::SizeType) {
        if (arrays != nullptr && in_text_ == 1 && depth_ == 2) {
            arrays->push_back(text_.substr(array_at_, stream_.Tell() - array_at_));
        }
        // The turns of a game keep their escapes, which tell where each one ends.
        if (options_.extract && in_text_ == (is_array() ? 2 : 1) &&
            options_.is_answer(name_, record_.spans.size())) {
            out_.replace(begin_, npos, text_.substr(array_at_, stream_.Tell() - 1 - array_at_));
        }
        return close(']');
    }
    // NOLINTEND(readability-identifier-naming)

private:
    [[gnu::noinline]] JsonValue read_mended() {
        const std::string copy = mended(text_);
        record_.fields().names.clear();
        Gatherer again(text_, lists_, may_be_list_, options_, record_);
        again.stream_ = {copy.data(), copy.size()};
        again.arrays = arrays;
        if (arrays != nullptr) arrays->clear();
        return again.read();
    }

    [[nodiscard]] bool is_array() const { return text_[0] == '['; }
    /// Is the value that starts or ends here a field: a member, or an element of the outermost array?
    [[nodiscard]] bool at_field() const { return in_text_ == (is_array() ? 1 : 0); }

    bool stop(Kind verdict) {
        verdict_ = verdict;
        return false;
    }
    void begin_value() {
        if (in_text_ > 0 && out_.back() != '[' && out_.back() != '{') out_ += ',';
        if (at_field()) begin_ = out_.size();
    }
    bool end_value() {
        if (!at_field()) return true;
        record_.spans.emplace_back(begin_, out_.size());
        // NOLINTNEXTLINE(*-redundant-string-cstr): up to any NUL.
        record_.fields().names.append(name_.c_str()) += '\0';
        if (!is_array()) return true;
        elements_.count(std::string_view(out_).substr(begin_), options_);
        return !may_be_list_ || !elements_.make_list(false) || stop(Kind::List);
    }
    bool scalar(std::string_view text) {
        begin_value();
        text.size() == 1 ? out_ += text[0] : out_ += text;
        return end_value();
    }
    bool open(char bracket) {
        if (lists_ + depth_ == json_depth_limit) return stop(Kind::TooDeep);
        begin_value();
        out_ += bracket;
        ++depth_;
        ++in_text_;
        return true;
    }
    bool close(char bracket) {
        out_ += bracket;
        --depth_;
        --in_text_;
        return end_value();
    }

    std::string_view text_;
    rapidjson::MemoryStream stream_{text_.data(), text_.size()};
    int lists_;  // That it lies in.
    bool may_be_list_;
    const ReadOptions& options_;
    Record& record_;
    std::string& out_ = record_.spare;

    Kind verdict_ = Kind::Record;
    int depth_ = 0;
    int in_text_ = 0;  // How many of those levels are an array or lie in one. All of that is written as text.
    std::size_t begin_ = 0;
    std::size_t array_at_ = 0;
    std::string name_;
    std::array<std::size_t, json_depth_limit> prefixes_;  // The size of each open object's prefix of names.
    Elements elements_;
};

/// The one list of records that the object wraps, if it has no board and no goal; else nothing.
std::string_view wrapped_list(std::string_view object, const ReadOptions& options, Stated& stated) {
    Record record;
    Texts arrays;
    Gatherer gatherer(object, 0, false, options, record);
    gatherer.arrays = &arrays;
    gatherer.read();
    const Texts names = split_names(record.names());
    stated.add_fields(record.fields());
    for (std::size_t i = 0; i < record.texts().size(); ++i) {
        const std::string_view text = record.texts()[i];
        const Name said(names[i]);
        if (Stated().add_field(said.side, text) || is_small_number(text)) continue;
        const Cells cells = read_cells(text, options.spelling);
        const Shape shape = shape_of(cells, options.spelling).value_or(Shape{1, 1});
        // Its rows may be whole boards of the stated shape.
        const bool is_list = shape.columns == stated.shape().cells() || contains(text, '{');
        const bool is_grid = shape.is_compact() || (cells.large && (said.has_board_word || cells.rows != 0));
        const bool is_board = (is_grid && !is_list) || (said.is_board && !text.starts_with('['));
        const bool is_inner_list = contains(names[i], '.') && lists_boards(text, options.spelling);
        const bool may_be_figure = is_list || cells.packed || cells.large;
        const bool is_spoiled = !may_be_figure && is_nearly_board(text, options.spelling);
        if (is_board || is_inner_list || is_spoiled || said.role == Role::Goal) return {};
    }
    ReadOptions sized = options;
    if (stated.shape().supported() && !options.spelling.shape) sized.spelling.shape = stated.shape();
    std::erase_if(arrays, [&](std::string_view array) {
        Record unused;
        return read_json_value(array, 1, sized, unused).kind != Kind::List;
    });
    return arrays.size() == 1 ? arrays[0] : std::string_view();
}

bool is_between(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == ',' || c == '\x1A'; }

void skip_between(Cursor& cursor, JsonState& state) {
    const std::string_view rest = cursor.rest();
    std::size_t size = 0;
    for (; size < rest.size() && is_between(rest[size]); ++size) {
        state.indent =
            rest[size] == '\n' || rest[size] == '\r' ? 0 : std::min(state.indent + 1, record_limit);
    }
    cursor.advance(size);
}

/// Passes over one line of a broken record that is spread over several. Their indents tell where it ends.
void skip_spread(Cursor& cursor, JsonState& state) {
    const std::string_view line = cursor.peek_text();
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    const bool inside = indent > state.spread_indent || indent == line.size() ||
                        (state.spread_after == '{' && line[indent] == '"');
    state.in_bad_line = inside || bracket_step(line[indent]) == -1;
    if (!inside) state.spread_after = 0;
}

void fail(const Cursor& cursor, Kind kind, JsonState& state, Record& record) {
    state.was_broken = true;
    if (kind == Kind::TooDeep) {
        state.given_up = true;
        return record.fail(
            formatted("the JSON is nested deeper than the limit of {}; the rest of the file is passed over",
                      json_depth_limit));
    }
    const bool too_long = kind == Kind::Cut && cursor.rest().size() > cursor.chunk->limit;
    const bool may_wrap = too_long && cursor.rest()[0] == '{';
    record.fail(
        (too_long ? over_the_limit("JSON record", cursor.chunk->limit) : "the JSON is broken") +
        "; reading goes on at the next line" +
        (may_wrap ? "; to read a list that is in it, unwrap that, as with `jq -c '.[] | arrays[]'`" : ""));
    const std::string_view first = trim(cursor.peek_text());
    state.in_bad_line = true;
    state.spread_after = !first.empty() && contains("{[,", first.back()) ? first.back() : '\0';
    state.spread_indent = state.indent;
}

/// A file's only value may be a wrapper. One among others is a record whose board is spoiled.
bool unwrap(Cursor& cursor, std::size_t size, const ReadOptions& options, JsonState& state, Stated& stated) {
    const std::string_view object = cursor.rest().substr(0, size);
    Stated own;
    const std::string_view list = wrapped_list(object, options, own);
    const std::string_view after = cursor.rest().substr(size, record_limit);
    if (list.empty() || !std::ranges::all_of(after, is_between)) return false;
    if (after.size() < record_limit) cursor.starve();
    const std::size_t at = list.data() - object.data();
    state.wrapper_tail = size - at - list.size();
    stated = own.over(stated);
    state.depth = 1;
    cursor.advance(at + 1);
    return true;
}

void close_list(Cursor& cursor, JsonState& state) {
    ++cursor.at;
    state.depth = std::max(0, state.depth - 1);
    if (state.depth > 0) return;
    const std::size_t tail = std::exchange(state.wrapper_tail, 0);
    if (tail > cursor.rest().size()) cursor.starve();
    cursor.advance(std::min(tail, cursor.rest().size()));
}

bool read_value(Cursor& cursor, const ReadOptions& options, JsonState& state, Stated& stated,
                Record& record) {
    record.in_list = state.depth > 0;
    const std::size_t limit = cursor.chunk->limit;
    const std::string_view text = cursor.rest().substr(0, limit + 1);
    const bool scalar = text[0] != '{' && text[0] != '[';
    auto [kind, size] = read_json_value(text, state.depth, options, record);
    if (size > limit) kind = Kind::Cut;
    const bool ran_out = kind == Kind::Cut || (scalar && size == text.size());
    if (ran_out && text.size() <= limit) cursor.starve();
    const bool runs_on = scalar && size < text.size() && !is_between(text[size]) && text[size] != ']';
    if (kind == Kind::Record && runs_on) kind = Kind::Broken;
    // An array that is cut short after a board, or is too long and starts with another,
    // is a list of what it has.
    if (kind == Kind::Cut && text[0] == '[' && !cursor.chunk->starved) {
        const std::string_view inside = trim(text.substr(1), " \t\r\n");
        Record first;
        const JsonValue value =
            inside.empty() ? JsonValue{} : read_json_value(inside, state.depth + 1, options, first);
        const bool too_long = value.kind == Kind::Cut && inside[0] == '[' && text.size() > limit;
        const bool has_board = first.board() != nullptr && shape_of(first.board()->cells, options.spelling);
        if (too_long || has_board || value.kind == Kind::List) kind = Kind::List;
    }

    const bool first = !std::exchange(state.has_values, true);
    if (kind == Kind::List) {
        ++state.depth;
        ++cursor.at;
        ++state.indent;
        return false;
    }
    if (kind != Kind::Record) {
        fail(cursor, kind, state, record);
        return true;
    }
    if (first && text[0] == '{' && unwrap(cursor, size, options, state, stated)) return false;
    cursor.advance(size);
    state.indent = record_limit;
    // The rest of such a line is more likely a board in another dialect than more records.
    state.in_bad_line = scalar && state.depth == 0 && !shape_of(record.board()->cells, options.spelling);
    return true;
}

}  // namespace

JsonValue read_json_value(std::string_view text, int depth, const ReadOptions& options, Record& record) {
    return Gatherer(text, depth, true, options, record).read();
}

bool read_json_line(std::string_view line, const ReadOptions& options, Record& record) {
    const auto [kind, size] = Gatherer(line, 0, false, options, record).read();
    const bool whole = kind == Kind::Record && trim(line.substr(size), " \t,").empty();
    if (!whole) record.start(record.line, record.stated);
    return whole;
}

[[gnu::noinline]] bool read_json(Cursor& cursor, const ReadOptions& options, JsonState& state, Stated& stated,
                                 Record& record) {
    const char c = cursor.rest()[0];
    if (state.in_bad_line) {
        state.in_bad_line = !cursor.skip_line();
        state.indent = 0;
    } else if (state.spread_after != 0) {
        skip_spread(cursor, state);
    } else if (contains("#/%`", c) && TextLine(cursor.peek_text(), options.spelling).skipped()) {
        // JSON may have the comments of free text between its values, and a code fence around them.
        hear(cursor, options, stated, record.goal);
        state.in_bad_line = true;
    } else if (is_between(c)) {
        skip_between(cursor, state);
    } else if (c == ']' && (state.depth > 0 || state.was_broken)) {
        close_list(cursor, state);
    } else {
        return read_value(cursor, options, state, stated, record);
    }
    return false;
}

}  // namespace tilebase::detail
