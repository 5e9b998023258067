#include "query/cli/output.hpp"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
#include <utf8.h>

#include "core/console/program.hpp"
#include "core/text.hpp"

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

Rows::Rows(Output& out, Format format, Keys keys) : out_(out), format_(format), keys_(std::move(keys)) {
    if (format == Format::Text) return;
    const bool csv = format == Format::Csv;
    leads_.resize(keys_.size());
    ends_.resize(keys_.size() + 1, Piece(csv ? "\n" : "}\n"));
    for (std::size_t i = keys_.size(); i-- > 0;) {
        const std::string lead =
            csv ? std::string(i == 0 ? 0 : 1, ',') : formatted("{}\"{}\":", i == 0 ? '{' : ',', keys_[i]);
        leads_[i] = Piece(lead);
        ends_[i] = Piece(lead + std::string(null_) + ends_[i + 1].text());
    }
}

void Rows::head() {
    if (format_ != Format::Csv) return;
    for (const std::string_view key : keys_) raw(key);
    end();
}

void Rows::fix_first(std::string_view text) {
    leads_[1] = Piece(leads_[0].text() + text_value(format_, text) + leads_[1].text());
    next_ = first_ = 1;
}

[[gnu::noinline]] void Rows::keep_goal(const Board& goal) {
    const std::string quote = format_ == Format::Jsonl ? "\"" : "";
    goal_ = goal;
    goal_text_ =
        Piece(quote + leads_[next_ + 1].text() + quote + goal.to_string() + quote + leads_[next_ + 2].text());
}

Rows& Rows::skip_to(std::string_view key) {
    while (keys_[next_] != key) none();
    return *this;
}

Rows& Rows::error(std::string_view message) {
    skip_to("error");
    return message.empty() ? none() : text(printable(message));
}

}  // namespace tilebase::detail
