#include "query/cli/report.hpp"

#include "core/text.hpp"
#include "query/batch/answer_text.hpp"

namespace tilebase::detail {
namespace {

/// With U+FFFD in place of bytes that are no UTF-8.
std::string valid_utf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        const std::size_t size = utf8_size(text);
        valid += size == 0 ? "\uFFFD" : text.substr(0, size);
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return valid;
}

std::string csv_cell(std::string_view text) {
    const bool formula = !text.empty() && contains("=+-@\t\r", text[0]);
    std::string cell = concat(formula ? "'" : "", valid_utf8(text));
    if (cell.find_first_of(",;\"\r\n\t") == std::string::npos) return cell;
    std::string quoted;
    for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
    return concat('"', quoted, '"');
}

std::string json_string(std::string_view text) {
    std::string escaped;
    for (const char c : valid_utf8(text)) {
        if (c == '"' || c == '\\') escaped += '\\';
        if (is_ascii(c) && (c < ' ' || c == '\x7F')) {
            escaped += concat("\\u00", c / 16, "0123456789abcdef"[c % 16]);
        } else {
            escaped += c;
        }
    }
    return concat('"', escaped, '"');
}

}  // namespace

Report::Report(Session& session, bool with_moves)
    : session_(session), format_(session.settings().format), with_moves_(with_moves) {
    if (format_ == Format::Csv) {
        session.out().write(concat("file,line,puzzle,goal,distance,", with_moves ? "moves," : "", "error\n"));
    }
}

void Report::begin_input(const Input& input) {
    switch (format_) {
        case Format::Text:
            prefix_ = session_.settings().name_files ? printable(input.name()) + ":" : "";
            break;
        case Format::Csv: prefix_ = csv_cell(input.name()) + ","; break;
        case Format::Jsonl: prefix_ = concat(R"({"file":)", json_string(input.name()), R"(,"line":)"); break;
    }
}

void Report::write_fault(const Record& record) {
    const bool grid = record.kind == Record::Kind::BadTiles;
    Output& out = session_.out();
    if (format_ == Format::Text) return out.write(concat(prefix_, grid ? "-1\n" : "invalid\n"));

    const bool csv = format_ == Format::Csv;
    if (grid) {
        const Board goal = record.goal ? *record.goal : session_.goal(record.board.shape);
        out.commit(write_start(out.room(room()), record.line, record.board, goal, Distance::Unsolvable));
    } else {
        out.write(
            concat(prefix_, record.line, csv ? ",,," : R"(,"puzzle":null,"goal":null,"distance":null)"));
    }
    if (with_moves_) out.write(csv ? "," : R"(,"moves":null)");
    const std::string error = printable(record.message);
    out.write(csv ? concat(",", csv_cell(error), "\n") : concat(R"(,"error":)", json_string(error), "}\n"));
}

char* write_fields(char* out, Format format, const Board& board, const Board& goal, Distance distance) {
    if (format == Format::Csv) {
        out = write_text(write_board(write_text(write_board(out, board), ","), goal), ",");
    } else {
        out = write_board(write_text(out, R"("puzzle":")"), board);
        out = write_text(write_board(write_text(out, R"(","goal":")"), goal), R"(","distance":)");
    }
    return write_answer(out, distance) - 1;  // Less its line end.
}

char* Report::write_start(char* out, std::uint64_t line, const Board& board, const Board& goal,
                          Distance distance) const {
    out = write_text(out, prefix_);
    if (format_ == Format::Text) return out;
    return write_fields(write_text(std::to_chars(out, out + 20, line).ptr, ","), format_, board, goal,
                        distance);
}

char* Report::write_end(char* out) const {
    if (format_ == Format::Text) return write_text(out, "\n");
    return format_ == Format::Csv ? write_text(out, ",\n") : write_text(out, ",\"error\":null}\n");
}

}  // namespace tilebase::detail
