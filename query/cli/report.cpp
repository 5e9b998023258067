#include "query/cli/report.hpp"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
#include <utf8.h>

#include "core/console/terminal.hpp"
#include "core/text.hpp"
#include "query/cli/distance_text.hpp"

namespace tilebase::detail {
namespace {

std::string csv_cell(const std::string& text) {
    const bool formula = !text.empty() && contains("=+-@\t\r", text[0]);
    std::string cell = formula ? "'" + text : text;
    if (cell.find_first_of(",;\"\r\n\t") == std::string::npos) return cell;
    std::string quoted;
    for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
    return formatted("\"{}\"", quoted);
}

std::string json_string(const std::string& text) {
    rapidjson::StringBuffer quoted;
    rapidjson::Writer<rapidjson::StringBuffer>(quoted).String(text.data(),
                                                              static_cast<rapidjson::SizeType>(text.size()));
    // JSON allows the controls from U+007F up as they are, but a terminal would act on them.
    std::string value;
    for (const char* at = quoted.GetString(); *at != 0;) {
        const char* const start = at;
        const char32_t code = utf8::unchecked::next(at);
        value += is_control(code) ? formatted("\\u{:04X}", std::uint32_t{code}) : std::string(start, at);
    }
    return value;
}

}  // namespace

std::string text_value(Format format, std::string_view text) {
    return format == Format::Csv ? csv_cell(printable(valid_utf8(text), true))
                                 : json_string(valid_utf8(text));
}

std::string Report::header(Format format, std::span<const std::string_view> keys,
                           std::string_view distance_key, std::span<const std::string_view> last_keys) {
    if (format != Format::Csv) return "";
    std::string line = formatted("file,line,puzzle,goal,{},", distance_key);
    for (const std::string_view key : keys) line += formatted("{},", key);
    line += "error";
    for (const std::string_view key : last_keys) line += formatted(",{}", key);
    return line + "\n";
}

Report::Report(Format format, std::string_view input, bool named, std::string_view distance_key)
    : format_(format), distance_key_(distance_key) {
    switch (format) {
        case Format::Text: prefix_ = named ? printable(input) + ":" : ""; break;
        case Format::Csv: prefix_ = text_value(format, input) + ","; break;
        case Format::Jsonl: prefix_ = formatted(R"({{"file":{},"line":)", text_value(format, input)); break;
    }
}

void Report::write_fault(Output& out, const Puzzle& puzzle, std::span<const std::string_view> keys) {
    if (format_ == Format::Text) {
        return out.write(prefix_ + (puzzle.kind == Puzzle::Kind::BadTiles ? "-1\n" : "invalid\n"));
    }
    start_fault(out, puzzle);
    end_row(out, keys, puzzle.fault);
}

void Report::start_row(Output& out, std::uint64_t line, const LargeBoard& board, const LargeBoard& goal,
                       int distance) {
    out.write(format_ == Format::Text
                  ? prefix_
                  : formatted("{}{},{}", prefix_, line, fields_.text(board, goal, distance, distance_key_)));
}

void Report::start_fault(Output& out, const Puzzle& puzzle) {
    if (puzzle.kind == Puzzle::Kind::BadTiles) {
        if (puzzle.large_board) {
            return start_row(out, puzzle.line, *puzzle.large_board, *puzzle.large_goal, unsolvable);
        }
        return start_row(out, puzzle.line, LargeBoard(puzzle.board), LargeBoard(puzzle.goal), unsolvable);
    }
    out.write(format_ == Format::Csv ? formatted("{}{},,,", prefix_, puzzle.line)
                                     : formatted(R"({}{},"puzzle":null,"goal":null,"{}":null)", prefix_,
                                                 puzzle.line, distance_key_));
}

void Report::end_row(Output& out, std::span<const std::string_view> keys, std::string_view error,
                     std::string_view last) const {
    const bool csv = format_ == Format::Csv;
    for (const std::string_view key : keys) out.write(csv ? "," : formatted(R"(,"{}":null)", key));
    if (error.empty() && last.empty()) return out.commit(write_end(out.room(room())));
    const std::string value = !error.empty() ? text_value(format_, printable(error)) : csv ? "" : "null";
    out.write(csv ? formatted(",{}{}\n", value, last) : formatted(",\"error\":{}{}}}\n", value, last));
}

char* PuzzleColumns::write(char* out, const Board& board, const Board& goal, Distance distance) {
    const bool csv = format_ == Format::Csv;
    if (goal_size_ == 0 || goal != goal_) {
        goal_ = goal;
        char* const end = write_board(write_text(goal_text_.data(), csv ? "," : R"(","goal":")"), goal);
        goal_size_ = write_text(end, csv ? "," : R"(","distance":)") - goal_text_.data();
    }
    out = write_board(csv ? out : write_text(out, R"("puzzle":")"), board);
    std::memcpy(out, goal_text_.data(), goal_text_.size());
    out += goal_size_;
    if (distance == distance_not_known) return write_text(out, csv ? "" : "null");
    return write_distance(out, distance) - 1;  // Less its line end.
}

std::string PuzzleColumns::text(const LargeBoard& board, const LargeBoard& goal, int distance,
                                std::string_view key) const {
    const bool csv = format_ == Format::Csv;
    const std::string number = distance != distance_not_known ? std::to_string(distance) : csv ? "" : "null";
    return csv ? formatted("{},{},{}", to_string(board), to_string(goal), number)
               : formatted(R"("puzzle":"{}","goal":"{}","{}":{})", to_string(board), to_string(goal), key,
                           number);
}

char* Report::write_start(char* out, std::uint64_t line, const Board& board, const Board& goal,
                          Distance distance) {
    out = write_text(out, prefix_);
    if (format_ == Format::Text) return out;
    return fields_.write(write_text(std::to_chars(out, out + 20, line).ptr, ","), board, goal, distance);
}

char* Report::write_end(char* out) const {
    if (format_ == Format::Text) return write_text(out, "\n");
    return format_ == Format::Csv ? write_text(out, ",\n") : write_text(out, ",\"error\":null}\n");
}

}  // namespace tilebase::detail
